/* SPDX-License-Identifier: GPL-3.0-or-later */
/*
 * A flash controller with wait states: one array that reads a line at a time, two line buffers that
 * follow sequential code, and perhaps a third for data. [ST PM0075 2.2; SAM3X datasheet, EEFC]
 *
 * Accesses come in order of time. Each names the cycle of its address phase and returns the cycle
 * in which its data arrives, which is the next one if it does not wait.
 */
#ifndef FLASH_H
#define FLASH_H

#include <stdbool.h>

#include "machine.h"
#include "transfer.h"

#define FLASH_OPTIONS                                                                              \
    "flash_wait_states", "flash_line_bytes", "flash_buffers_data", "flash_keeps_used_line",        \
        "matrix_connect_cycles"

typedef struct {
    uint32_t line;
    cycle ready;
} line_buffer;

typedef struct {
    uint32_t wait_states, line_shift;
    bool buffers_data;
    bool keeps_used_line; /* a used line can be fetched again until the next one replaces it */
    /* A bus matrix with no default master lets go of an idle memory, and takes this long to connect
     * it again. That holds for RAM as for flash. [SAM datasheets, MATRIX] */
    uint32_t connect_cycles;

    cycle connected_until;
    line_buffer current, ahead;
    uint32_t used_line, data_line;
    cycle last_demand; /* when the last read that the core waited for was complete */
} flash_controller;

/* False for options that cannot be modelled, on a core whose accesses have up to `most_words`. */
bool flash_configure(flash_controller *f, const machine_config *config, unsigned most_words);

/* The state in which the word at `address`, of an unbuffered line, arrives in cycle `arrival`. */
void flash_enter(flash_controller *f, uint32_t address, cycle arrival);

cycle flash_fetch(flash_controller *f, uint32_t address, cycle request);
cycle flash_read(flash_controller *f, uint32_t address, cycle request);

#endif
