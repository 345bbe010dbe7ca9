/* SPDX-License-Identifier: MIT */
/*
 * GHASH of NIST SP 800-38D, by a comb multiplication over a table of multiples of the key, or with
 * AES_CONSTANT_TIME defined by ghash_constant_time.c, which has none.
 */
#ifndef GHASH_H
#define GHASH_H

#include "../common/words.h"

/* Bits of the multiplier taken at once. The table has 16 << GHASH_WINDOW bytes. */
#ifdef AES_SMALL
#define GHASH_WINDOW 2
#else
#define GHASH_WINDOW 4
#endif

enum { GHASH_BYTES = 16, GHASH_WORDS = GHASH_BYTES / WORD_BYTES, GHASH_FACTORS = 9 };

/* Big-endian words. The top bit of the first is the coefficient of 1, so x shifts right. */
typedef struct {
    word words[GHASH_WORDS];
} ghash_element;

typedef struct {
    ghash_element sum;
#ifdef AES_CONSTANT_TIME
    word key_factors[GHASH_FACTORS];
#else
    ghash_element multiples[1 << GHASH_WINDOW];
#endif
} ghash_state;

/* Adds a word that lies 128 places too high, by x^128 = 1 + x + x^2 + x^7. */
AEAD_INLINE void ghash_fold(word *low, word high) {
    low[0] ^= high ^ high >> 1 ^ high >> 2 ^ high >> 7;
    low[1] ^= (word)((word)(high ^ high << 5 ^ high << 6) << (WORD_BITS - 7));
}

void ghash_start(ghash_state *ghash, const uint8_t *key);

/* Pads the data with zeros to whole blocks. */
void ghash_update(ghash_state *ghash, const uint8_t *data, size_t length);

void ghash_result(const ghash_state *ghash, uint8_t *digest);

#endif
