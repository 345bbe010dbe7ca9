/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Running a program: at full speed, or one traced instruction at a time. */
#include <stdlib.h>

#include "dataflow.h"
#include "execute.h"
#include "shortcut.h"

bool engine_code_changed(machine *m) {
    cpu *c = m->cpu;
    uint32_t words = m->code_size / 2;
    free(c->code);
    c->code = aligned_alloc(_Alignof(instruction), (words + 1) * sizeof(instruction));
    /* The last instruction's extension words lie in the host's bytes at worst. */
    for (uint32_t i = 0; c->code && i < words; i++) {
        instruction *in = &c->code[i];
        *in = decode(m->flash + 2 * i, (uint16_t)(m->flash_start + 2 * i));
        in->cycles = (uint8_t)instruction_cycles(in);
        in->shortcut = shortcut_of(m, in);
    }
    return c->code;
}

/* The instruction at PC, or NULL when the one at `previous` has left the code. */
ALWAYS_INLINE const instruction *fetch(machine *m, const cpu *c, uint32_t previous) {
    if (LIKELY(machine_in_code(m, c->r[PC]))) {
        return &c->code[(c->r[PC] - m->flash_start) / 2];
    }
    machine_stop(m, STOP_LEFT_CODE, previous, c->r[PC]);
    return NULL;
}

/* Executes and counts any instruction. Returns the next, or NULL if the run has stopped. */
ALWAYS_INLINE const instruction *advance(machine *m, const instruction *in, step_event *event) {
    cpu *c = m->cpu;
    c->r[PC] = next_address(in);
    machine_note_executed(m, in->address);
    if (!execute((context){m, c, in, m->call.instructions, event})) {
        c->r[PC] = in->address;
        return NULL;
    }
    m->call.cycles += in->cycles;
    m->call.instructions++;
    return fetch(m, c, in->address);
}

void engine_step(machine *m, step_event *event) {
    const cpu *c = m->cpu;
    const instruction *in = fetch(m, c, m->call.pc);
    if (!in) {
        return;
    }
    event->pc = in->address;
    event->size = 2 * in->words;
    event->cycles = in->cycles;
    describe_dataflow(in, event);
    advance(m, in, event);
    event->next_pc = c->r[PC];
    event->sp = c->r[SP];
}

#define OPERATION_CASE(op, is_byte, source, destination)                                           \
    case SHORTCUT(op, is_byte, source, destination):                                               \
        if (!LIKELY(operate(x, (form){op, is_byte, source, destination}))) {                       \
            goto leave;                                                                            \
        }                                                                                          \
        x.in += x.in->words;                                                                       \
        break;

#define JUMP_CASE(op)                                                                              \
    case JUMP_SHORTCUT(op):                                                                        \
        x.in += jump_is_taken(&x.c->sr, op) ? x.in->jump_words : 1;                                \
        break;

/* Returns the first instruction that it has not completed: at a fault, the limit or a rare form. */
static const instruction *run_shortcuts(machine *m, const instruction *in, uint64_t cycle_limit) {
    context x = {m, m->cpu, in, m->call.instructions, NULL};
    uint64_t cycles = m->call.cycles;
    while (cycles < cycle_limit) {
        unsigned cost = x.in->cycles;
        const instruction *current = x.in;
        switch (x.in->shortcut) {
            EACH_SHORTCUT(OPERATION_CASE)
            EACH_JUMP(JUMP_CASE)
        default:
            goto leave;
        }
        machine_note_executed(m, current->address);
        cycles += cost;
        x.number++;
    }
leave:
    m->call.cycles = cycles;
    m->call.instructions = x.number;
    return x.in;
}

void engine_run(machine *m, uint64_t cycle_limit) {
    cpu *c = m->cpu;
    for (const instruction *in = fetch(m, c, m->call.pc); in; in = advance(m, in, NULL)) {
        in = run_shortcuts(m, in, cycle_limit);
        c->r[PC] = in->address;
        if (m->call.stop != STOP_NONE) {
            return;
        }
        if (m->call.cycles >= cycle_limit) {
            machine_stop(m, STOP_CYCLE_LIMIT, in->address, 0);
            return;
        }
    }
}
