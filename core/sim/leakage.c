/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What each instruction draws under the three power models, within a window of the program. */
#include "leakage.h"

#include <stdlib.h>

#include "engine.h"
#include "random.h"

static int32_t weight_of(uint32_t x) {
    /* The built-in is a library call wherever the instruction may not be assumed. */
    x -= x >> 1 & 0x55555555;
    x = (x & 0x33333333) + (x >> 2 & 0x33333333);
    return (int32_t)(((x + (x >> 4)) & 0x0F0F0F0F) * 0x01010101 >> 24);
}

static void add_samples(power_trace *trace, const step_event *event) {
    int32_t weight = 0, distance = 0, bus = 0;
    for (uint32_t i = 0; i < event->write_count; i++) {
        weight += weight_of(event->writes[i].after);
        distance += weight_of(event->writes[i].before ^ event->writes[i].after);
    }
    for (uint32_t i = 0; i < event->access_count; i++) {
        const memory_access *access = &event->accesses[i];
        uint32_t value = access->value & UINT32_MAX >> (32 - 8 * access->size);
        weight += access->is_write ? weight_of(value) : 0;
        bus += weight_of(trace->bus ^ value);
        trace->bus = value;
    }
    /* Outside the window the bus must still be followed: it carries its last value in. */
    if (trace->window_depth) {
        uint32_t at = trace->length++;
        trace->addresses[at] = event->pc;
        trace->samples[MODEL_WEIGHT][at] = weight * LEAKAGE_STEPS_PER_BIT;
        trace->samples[MODEL_DISTANCE][at] = distance * LEAKAGE_STEPS_PER_BIT;
        trace->samples[MODEL_BUS][at] = bus * LEAKAGE_STEPS_PER_BIT;
    }
}

/*
 * The window opens at an instruction of one of its functions, and closes when the call that was
 * then innermost returns. That also holds for a function that is entered or left by a tail call.
 */
static void follow_window(power_trace *trace, const step_event *event) {
    if (event->depth + 1 < trace->window_depth) {
        trace->window_depth = 0;
    }
    for (uint32_t i = 0; i < trace->window_ranges && !trace->window_depth; i++) {
        if (event->pc - trace->window[i].start < trace->window[i].size) {
            trace->window_depth = event->depth + 1;
        }
    }
}

stop_reason leakage_trace(machine *m, uint64_t cycle_limit, power_trace *trace) {
    const call_state *call = &m->call;
    if (call->instructions == 0) {
        trace->window_depth = trace->window_ranges == 0;
    }
    while (trace->length < trace->capacity) {
        if (call->cycles >= cycle_limit) {
            machine_stop(m, STOP_CYCLE_LIMIT, engine_register(m, engine_cpu.pc_register), 0);
            return STOP_CYCLE_LIMIT;
        }
        step_event event;
        stop_reason stop = machine_step(m, &event);
        if (stop != STOP_NONE && stop != STOP_RETURNED) {
            return stop;
        }
        follow_window(trace, &event);
        add_samples(trace, &event);
        if (stop == STOP_RETURNED) {
            return stop;
        }
    }
    return STOP_NONE;
}

void leakage_add_noise(int32_t *samples, uint32_t count, const int32_t *noise, uint64_t seed) {
    uint64_t bits = 0;
    for (uint32_t i = 0; i < count; i++, bits >>= LEAKAGE_NOISE_BITS) {
        if (i % (64 / LEAKAGE_NOISE_BITS) == 0) {
            bits = random_next(&seed);
        }
        samples[i] += noise[bits % (1 << LEAKAGE_NOISE_BITS)];
    }
}

void leakage_accumulate(const int32_t *samples, uint32_t count, int64_t *sums, int64_t *squares) {
    for (uint32_t i = 0; i < count; i++) {
        sums[i] += samples[i];
        /* Unsigned, because only that widening product is in every vector unit. */
        uint32_t size = (uint32_t)abs(samples[i]);
        squares[i] += (int64_t)((uint64_t)size * size);
    }
}
