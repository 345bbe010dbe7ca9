/* SPDX-License-Identifier: MIT */
#ifndef GRAIN_H
#define GRAIN_H

#include "../common/halves.h"

#define GRAIN_WORDS(bits) ((bits) / WORD_BITS)

/*
 * Where s, b and the outputs y lie in the generator. Both registers have room at the top for 32
 * bits that are about to enter. They share an array because AVR has only one pointer to spare.
 */
enum {
    GRAIN_LINEAR = 0,
    GRAIN_NONLINEAR = GRAIN_LINEAR + GRAIN_WORDS(128 + 32),
    GRAIN_OUTPUT = GRAIN_NONLINEAR + GRAIN_WORDS(128 + 32)
};

/* Lowest bits first. taps.inc has the offsets for the assembly. */
typedef struct {
    word generator[GRAIN_OUTPUT + GRAIN_WORDS(32)];
    word accumulator[GRAIN_WORDS(64)]; /* a */
    word window[GRAIN_WORDS(64) + 1];  /* r */
    /* 32 steps serve two bytes: z and w for the second. */
    uint8_t has_spare, spare_keystream, spare_window;
} grain_state;

#endif
