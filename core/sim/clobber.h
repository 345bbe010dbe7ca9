/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finding the routines inside a call that do not restore the callee-saved registers. */
#ifndef CLOBBER_H
#define CLOBBER_H

#include "machine.h"

typedef struct {
    uint64_t changed;  /* by index, the stack pointer included */
    uint32_t pc, site; /* the routine's return, and the instruction that called it */
    uint32_t at_entry[MAX_OPEN_CALLS][MAX_REGISTERS];
} clobber_watch;

/*
 * Steps until a routine returns with such registers changed, which gives true, or until the call
 * stops or the limit is reached. One watch must follow a call from its start.
 */
MACHINE_API bool machine_run_to_clobber(machine *m, uint64_t cycle_limit, clobber_watch *watch);

#endif
