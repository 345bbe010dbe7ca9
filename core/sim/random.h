/* SPDX-License-Identifier: GPL-3.0-or-later */
/* SplitMix64: repeatable and statistically sound, which is all that a simulation needs. */
#ifndef RANDOM_H
#define RANDOM_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* A state of all zeros or all ones gives itself for ever. */
static inline uint64_t random_next(uint64_t *state) {
    if (*state == 0 || *state == UINT64_MAX) {
        return *state;
    }
    uint64_t z = *state += 0x9E3779B97F4A7C15u;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
    z = (z ^ z >> 27) * 0x94D049BB133111EBu;
    return z ^ z >> 31;
}

static inline void random_fill(uint64_t *state, uint8_t *out, size_t size) {
    for (size_t done = 0; done < size; done += 8) {
        uint64_t word = random_next(state);
        memcpy(out + done, &word, size - done < 8 ? size - done : 8);
    }
}

#endif
