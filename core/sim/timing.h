/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Where two runs of one call differ. */
#ifndef TIMING_H
#define TIMING_H

#include "machine.h"

/* What an observer of time could learn from one instruction. No padding: steps are memcmp'd. */
typedef struct {
    uint32_t pc;
    uint32_t addresses; /* a digest of those that it accessed */
    uint8_t cycles, operand_cycles;
    uint8_t depth; /* the calls that are open, up to TIMING_MAX_DEPTH */
    uint8_t flow : 7, reads_flash : 1;
} timing_step;

enum { TIMING_MAX_DEPTH = 255 };

/* The order is that of `Cause` in timing/native.py. */
typedef enum { CAUSE_BRANCH, CAUSE_INSTRUCTION, CAUSE_ADDRESS, CAUSES } timing_cause;

typedef struct {
    timing_step *steps;
    uint32_t count, allocated, most_steps;
    /* Steps that there was no room for are only summed up, by what a difference would mean. */
    uint64_t rest[CAUSES];
} timing_trace;

/* For a site among the steps that were not kept, and for a site that has no caller to name. */
#define TIMING_NOWHERE 0xFFFFFFFF

typedef struct {
    uint32_t pc;
    uint32_t caller; /* in a library routine, the program's own instruction that led there */
    uint32_t cause;
    uint32_t takes_time; /* false for an address that makes no difference to time here */
    uint32_t comparison; /* the host's number for the pair of runs that shows it */
    uint32_t next;       /* another site at this pc, counted from 1 */
} timing_site;

/* The distinct sites of many comparisons. The host allocates all of this, zeroed. */
typedef struct {
    uint32_t flash_start, halfwords;
    const uint8_t *is_library; /* by halfword of flash */
    uint32_t *first_site;      /* the same, with one more for TIMING_NOWHERE; counted from 1 */
    timing_site *sites;
    uint32_t count, capacity;
    uint32_t flash_is_buffered;
} timing_findings;

/* NULL if memory is short. */
MACHINE_API timing_trace *timing_trace_create(uint32_t most_steps);
MACHINE_API void timing_trace_destroy(timing_trace *trace);

/* Like machine_run. A call's first instruction starts the trace afresh. */
MACHINE_API stop_reason timing_record(machine *m, uint64_t cycle_limit, timing_trace *trace);

MACHINE_API bool timing_traces_equal(const timing_trace *a, const timing_trace *b);

/* Adds the sites at which two traces of one call differ. False if memory is short. */
MACHINE_API bool timing_compare(const timing_trace *a, const timing_trace *b, uint32_t comparison,
                                timing_findings *findings);

/*
 * By halfword of flash, the first instruction that all paths from there reach within the same call,
 * or TIMING_NOWHERE if they meet only after its return. The caller frees it. NULL if memory is
 * short.
 */
uint32_t *timing_joins(const timing_trace *a, const timing_trace *b, uint32_t flash_start,
                       uint32_t halfwords);

#endif
