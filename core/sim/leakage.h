/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Simulated power traces and their sums. */
#ifndef LEAKAGE_H
#define LEAKAGE_H

#include "machine.h"

typedef enum {
    MODEL_WEIGHT,   /* the bits that are set in all values written to registers and memory */
    MODEL_DISTANCE, /* the bits that change in the registers */
    MODEL_BUS,      /* the bits that change from each value loaded or stored to the next */
    MODELS,
} leakage_model;

enum {
    /* Samples are whole numbers of this part of a bit, so that sums are exact even with noise. */
    LEAKAGE_STEPS_PER_BIT = 256,
    LEAKAGE_NOISE_BITS = 16,
};

typedef struct {
    uint32_t start, size;
} code_range;

/* One sample of each model per instruction. The host allocates all, and zeroes `length` and `bus`
 * before each trace. */
typedef struct {
    const code_range *window; /* functions that count, with their callees; none means all code */
    uint32_t window_ranges;
    uint32_t capacity, length;
    uint32_t *addresses;
    int32_t *samples[MODELS];
    uint32_t bus;
    uint32_t window_depth; /* 1 + the depth at which the window was entered; 0 outside it */
} power_trace;

/*
 * Like machine_run, for a call that is traced from its first instruction on. STOP_NONE means that
 * the trace is full; with more room it can go on.
 */
MACHINE_API stop_reason leakage_trace(machine *m, uint64_t cycle_limit, power_trace *trace);

/* Adds to each sample a random one of the 2^LEAKAGE_NOISE_BITS values in `noise`. */
MACHINE_API void leakage_add_noise(int32_t *samples, uint32_t count, const int32_t *noise,
                                   uint64_t seed);

MACHINE_API void leakage_accumulate(const int32_t *samples, uint32_t count, int64_t *sums,
                                    int64_t *squares);

#endif
