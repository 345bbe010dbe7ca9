/* SPDX-License-Identifier: MIT */
/*
 * The state of the implementation `reference`, which follows NIST SP 800-232 and is not tuned.
 * Start at ascon-aead128/reference.c or ascon-hash256/reference.c.
 */
#ifndef ASCON_REFERENCE_H
#define ASCON_REFERENCE_H

#include "aead.h"

/* The state S is five 64-bit words, S[0] to S[4]. */
enum { STATE_WORDS = 5 };

/* Ascon-p[rnd], for 1 to 16 rounds. */
void ascon_p(uint64_t S[STATE_WORDS], unsigned rnd);

/* Words are little-endian: byte i of a string is byte i % 8 of word i / 8. */
static inline void xor_byte(uint64_t *words, size_t i, uint8_t byte) {
    words[i / 8] ^= (uint64_t)byte << 8 * (i % 8);
}

/* words ^= X */
static inline void xor_bytes(uint64_t *words, const uint8_t *X, size_t length) {
    for (size_t i = 0; i < length; i++) {
        xor_byte(words, i, X[i]);
    }
}

/* words ^= pad(X), which is X, a one bit and then zeros. */
static inline void xor_padded(uint64_t *words, const uint8_t *X, size_t length) {
    xor_bytes(words, X, length);
    xor_byte(words, length, 0x01);
}

/* X = the first bytes of the words */
static inline void get_bytes(uint8_t *X, const uint64_t *words, size_t length) {
    for (size_t i = 0; i < length; i++) {
        X[i] = (uint8_t)(words[i / 8] >> 8 * (i % 8));
    }
}

#endif
