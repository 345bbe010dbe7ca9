/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Steps through a call, and keeps what bears on its time. */
#include <stdlib.h>
#include <string.h>

#include "engine.h"
#include "timing.h"

enum { FIRST_ALLOCATION = 4096 };

_Static_assert(sizeof(timing_step) == 12, "padding would make equal steps differ");

timing_trace *timing_trace_create(uint32_t most_steps) {
    timing_trace *trace = calloc(1, sizeof *trace);
    if (trace) {
        trace->most_steps = most_steps;
    }
    return trace;
}

void timing_trace_destroy(timing_trace *trace) {
    free(trace->steps);
    free(trace);
}

/* Once it has failed, it fails for good, so that a trace has no holes. */
static bool make_room(timing_trace *trace) {
    uint64_t wanted = trace->allocated ? 2 * (uint64_t)trace->allocated : FIRST_ALLOCATION;
    wanted = wanted < trace->most_steps ? wanted : trace->most_steps;
    timing_step *steps =
        wanted > trace->allocated ? realloc(trace->steps, wanted * sizeof *steps) : NULL;
    if (!steps) {
        trace->most_steps = trace->allocated;
        return false;
    }
    trace->steps = steps;
    trace->allocated = (uint32_t)wanted;
    return true;
}

/* One to one in each argument, so that a single difference always shows, in the low half too. */
static uint64_t digest(uint64_t so_far, uint32_t value) {
    return (so_far + value + 1) * 0x9E3779B97F4A7C15u;
}

/* A multiplication alone would let differences in the top bits cancel. */
static void sum_up(uint64_t *rest, uint32_t value) { *rest = digest(*rest ^ *rest >> 32, value); }

static void keep(const machine *m, timing_trace *trace, const step_event *event) {
    timing_step step = {.pc = event->pc,
                        .cycles = (uint8_t)event->cycles,
                        .operand_cycles = event->stalls[STALL_OPERANDS],
                        .depth = event->depth < TIMING_MAX_DEPTH ? event->depth : TIMING_MAX_DEPTH,
                        .flow = event->flow};
    for (unsigned i = 0; i < event->access_count; i++) {
        step.addresses = (uint32_t)digest(step.addresses, event->accesses[i].address);
        step.reads_flash |= machine_in_flash(m, event->accesses[i].address, 1);
    }
    if (trace->count < trace->allocated || make_room(trace)) {
        trace->steps[trace->count++] = step;
    } else {
        sum_up(&trace->rest[CAUSE_BRANCH], step.pc);
        sum_up(&trace->rest[CAUSE_INSTRUCTION], step.cycles);
        sum_up(&trace->rest[CAUSE_ADDRESS], step.addresses);
    }
}

stop_reason timing_record(machine *m, uint64_t cycle_limit, timing_trace *trace) {
    if (m->call.instructions == 0) {
        trace->count = 0;
        memset(trace->rest, 0, sizeof trace->rest);
    }
    while (m->call.cycles < cycle_limit) {
        step_event event;
        stop_reason stop = machine_step(m, &event);
        if (stop != STOP_NONE && stop != STOP_RETURNED) {
            return stop;
        }
        keep(m, trace, &event);
        if (stop == STOP_RETURNED) {
            return stop;
        }
    }
    machine_stop(m, STOP_CYCLE_LIMIT, machine_register(m, engine_cpu.pc_register), 0);
    return STOP_CYCLE_LIMIT;
}
