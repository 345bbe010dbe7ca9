/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Where the cycles and the stack of a call go. */
#ifndef PROFILE_H
#define PROFILE_H

#include "machine.h"

typedef struct {
    uint64_t count, cycles, stalls[STALL_KINDS];
} instruction_profile;

typedef struct {
    uint64_t calls, own_cycles, inclusive_cycles;
    uint32_t frame, stack; /* bytes, without and with its callees' */
    uint32_t entry;        /* given by the host */
    uint32_t active;       /* how many of its frames are open */
} function_profile;

/* A function at work. One open call has several if it jumps from function to function. */
typedef struct {
    uint64_t entry_cycles;
    uint32_t function;
    uint32_t pc;           /* its latest instruction: in a caller, the call */
    uint32_t call_depth;   /* the calls that were open once it was entered */
    uint32_t base, lowest; /* the stack's end before the call, and its lowest since */
} profile_frame;

/* The host allocates all of this, zeroed. Figures add up over the calls that are profiled. */
typedef struct {
    uint32_t halfwords;          /* the length of the next two, from the start of flash */
    const uint32_t *function_of; /* indexes `functions`; 0 is for code that has no name */
    instruction_profile *instructions;
    function_profile *functions;
    uint32_t depth, deepest_depth;
    uint32_t deepest_bytes, deepest_sp;
    profile_frame frames[MAX_OPEN_CALLS];
    profile_frame deepest[MAX_OPEN_CALLS]; /* the frames when the stack was deepest */
} profile;

/* Like machine_run, for a call that is profiled from its first instruction on. */
MACHINE_API stop_reason machine_profile(machine *m, uint64_t cycle_limit, profile *p);

#endif
