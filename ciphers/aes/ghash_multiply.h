/* SPDX-License-Identifier: MIT */
/* The part of the constant-time GHASH that each core does in its own way. */
#ifndef GHASH_MULTIPLY_H
#define GHASH_MULTIPLY_H

#include "ghash.h"

/* sum *= key * x, since a carry-less product of integers has an extra x in GHASH's bit order. */
void ghash_multiply(ghash_state *ghash);

/* The nine words whose products two levels of Karatsuba's method need. */
AEAD_INLINE void spread(uint32_t *factors, const uint32_t *words) {
    UNROLL_ON_WIDE_CORE
    for (unsigned i = 0; i < 3; i++) {
        const uint32_t high = i < 2 ? words[2 * i] : words[0] ^ words[2];
        const uint32_t low = i < 2 ? words[2 * i + 1] : words[1] ^ words[3];
        factors[3 * i] = high;
        factors[3 * i + 1] = low;
        factors[3 * i + 2] = high ^ low;
    }
}

#endif
