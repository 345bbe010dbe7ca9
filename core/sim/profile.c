/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Charges each step to a function, and to those that called it or jumped to it. */
#include "profile.h"

#include <string.h>

#include "engine.h"

static uint32_t function_at(const machine *m, const profile *p, uint32_t pc) {
    uint32_t index = (pc - m->flash_start) / 2;
    return index < p->halfwords ? p->function_of[index] : 0;
}

static profile_frame *top(profile *p) { return &p->frames[p->depth - 1]; }

static uint32_t larger(uint32_t a, uint32_t b) { return a > b ? a : b; }

static uint32_t bytes_below(uint32_t base, uint32_t sp) { return sp < base ? base - sp : 0; }

/* A recursive function's cycles count once, for its outermost frame. */
static void leave_to(const machine *m, profile *p, uint32_t depth) {
    while (p->depth > depth) {
        const profile_frame *frame = &p->frames[--p->depth];
        function_profile *function = &p->functions[frame->function];
        function->stack = larger(function->stack, bytes_below(frame->base, frame->lowest));
        if (--function->active == 0) {
            function->inclusive_cycles += m->call.cycles - frame->entry_cycles;
        }
        if (p->depth && frame->lowest < top(p)->lowest) {
            top(p)->lowest = frame->lowest;
        }
    }
}

static void enter(const machine *m, profile *p, uint32_t pc, uint32_t base) {
    uint32_t index = function_at(m, p, pc);
    function_profile *function = &p->functions[index];
    /* Assembly may call a label of its own, which only deepens the function's frame. */
    if (p->depth && top(p)->function == index && pc != function->entry) {
        base = top(p)->base;
    } else {
        function->calls++;
    }
    leave_to(m, p, MAX_OPEN_CALLS - 1);
    function->active++;
    p->frames[p->depth++] = (profile_frame){m->call.cycles, index, pc, m->calls.depth, base, base};
}

/* Charges the stack down to `sp` to the running function. */
static void note_stack(const machine *m, profile *p, uint32_t sp) {
    profile_frame *frame = top(p);
    function_profile *function = &p->functions[frame->function];
    function->frame = larger(function->frame, bytes_below(frame->base, sp));
    if (sp < frame->lowest) {
        frame->lowest = sp;
    }
    if (!p->deepest_depth || bytes_below(m->call.call_sp, sp) > p->deepest_bytes) {
        p->deepest_bytes = bytes_below(m->call.call_sp, sp);
        p->deepest_sp = sp;
        p->deepest_depth = p->depth;
        memcpy(p->deepest, p->frames, p->depth * sizeof *p->frames);
    }
}

/* A jump that is neither a call nor a return to the caller. */
static void follow_jump(const machine *m, profile *p, uint32_t pc, uint32_t sp, bool is_return) {
    uint32_t function = function_at(m, p, pc);
    if (function == top(p)->function) {
        return;
    }
    /* Back from a helper that was jumped to, or, as longjmp does it, out of several calls. */
    for (uint32_t depth = p->depth; depth > 0; depth--) {
        const profile_frame *frame = &p->frames[depth - 1];
        if (frame->function == function) {
            p->functions[function].calls += pc == p->functions[function].entry;
            leave_to(m, p, depth);
            return;
        }
        bool was_called = depth == 1 || frame[-1].call_depth < frame->call_depth;
        if (was_called && sp <= frame->base && !is_return) {
            break;
        }
    }
    /* A tail call takes over its caller's return address. */
    bool is_tail_call = sp + m->calls.return_bytes == top(p)->base;
    enter(m, p, pc, is_tail_call ? top(p)->base : sp);
}

static void follow(const machine *m, profile *p, const step_event *event) {
    const call_stack *calls = &m->calls;
    if (calls->depth > event->depth) {
        enter(m, p, calls->pc, calls->open[event->depth].sp);
    } else {
        note_stack(m, p, event->sp);
        while (top(p)->call_depth > calls->depth) {
            leave_to(m, p, p->depth - 1);
        }
        if (calls->depth == event->depth || calls->open[calls->depth].return_address != calls->pc) {
            follow_jump(m, p, calls->pc, calls->sp, event->flow == FLOW_RETURN);
        }
    }
    note_stack(m, p, calls->sp);
}

static void charge(const machine *m, profile *p, const step_event *event) {
    uint32_t index = (event->pc - m->flash_start) / 2;
    p->functions[function_at(m, p, event->pc)].own_cycles += event->cycles;
    if (index < p->halfwords) {
        instruction_profile *instruction = &p->instructions[index];
        instruction->count++;
        instruction->cycles += event->cycles;
        for (int kind = 0; kind < STALL_KINDS; kind++) {
            instruction->stalls[kind] += event->stalls[kind];
        }
    }
}

stop_reason machine_profile(machine *m, uint64_t cycle_limit, profile *p) {
    if (m->call.instructions == 0) {
        leave_to(m, p, 0);
        enter(m, p, m->call.pc, m->call.call_sp);
        note_stack(m, p, m->calls.sp);
    }
    while (m->call.cycles < cycle_limit) {
        step_event event;
        uint32_t lowest_before = m->call.lowest_sp;
        stop_reason stop = machine_step(m, &event);
        if (stop != STOP_NONE && stop != STOP_RETURNED) {
            return stop;
        }
        charge(m, p, &event);
        top(p)->pc = event.pc;
        /* A depth that only this instruction confirmed, as with AVR's half-written pointer. */
        if (m->call.lowest_sp < lowest_before && m->call.lowest_sp < event.sp) {
            note_stack(m, p, m->call.lowest_sp);
        }
        if (stop == STOP_RETURNED) {
            note_stack(m, p, event.sp);
            leave_to(m, p, 0);
            return stop;
        }
        follow(m, p, &event);
    }
    machine_stop(m, STOP_CYCLE_LIMIT, engine_register(m, engine_cpu.pc_register), 0);
    return STOP_CYCLE_LIMIT;
}
