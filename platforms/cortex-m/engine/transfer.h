/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What execution tells a core's timing, whichever pipeline it has. */
#ifndef TRANSFER_H
#define TRANSFER_H

#include <stdint.h>

typedef int64_t cycle;

/* Flash, SRAM, and the core's own registers, such as the cycle counter. */
typedef enum { BUS_SYSTEM, BUS_CODE, BUS_PRIVATE } data_bus;

/* The data accesses of one instruction: `beats` of them, from `first` to `last`. */
typedef struct {
    uint32_t first, last;
    unsigned beats;
    data_bus bus;
} transfer;

#endif
