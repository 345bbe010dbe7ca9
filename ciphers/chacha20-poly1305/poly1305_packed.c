/* SPDX-License-Identifier: MIT */
/* What Poly1305 does once for a key or a string. The assembly does the work on blocks. */
#include "poly1305.h"
#include <string.h>

#define BLOCK_BYTES POLY1305_BLOCK_BYTES
#define BLOCK_WORDS (BLOCK_BYTES / sizeof(unsigned))
#define WORD_BITS (8 * sizeof(unsigned))

#if __SIZEOF_INT__ == 2
typedef uint32_t two_words;
#else
typedef uint64_t two_words;
#endif

_Static_assert(offsetof(poly1305_state, factors) == POLY1305_FACTORS, "the assembly's offset");

void poly1305_start(poly1305_state *poly, const uint8_t key[32]) {
    uint32_t *factors = poly->factors;
    factors[3] = aead_load32_le(key) & 0x0FFFFFFF;
    for (uint8_t i = 1; i < 4; i++) {
        uint32_t r = factors[3 - i] = aead_load32_le(key + 4 * i) & 0x0FFFFFFC;
#if POLY1305_FACTOR_WORDS == 8
        factors[7 - i] = r + (r >> 2);
#else
        (void)r;
#endif
    }
#if POLY1305_FACTOR_WORDS == 8
    factors[7] = 0;
#elif defined(POLY1305_SHORT_LIMBS)
    poly1305_expand(poly);
#endif
    memset(poly->sum, 0, sizeof poly->sum);
    memcpy(poly->pad, key + BLOCK_BYTES, BLOCK_BYTES);
}

void poly1305_absorb(poly1305_state *poly, const uint8_t *data, size_t length) {
    size_t rest = length % BLOCK_BYTES, whole = length - rest;
    if (whole) {
        poly1305_blocks(poly, data, data + whole);
    }
    if (rest) {
        uint8_t padded[BLOCK_BYTES] = {0};
        memcpy(padded, data + whole, rest);
        poly1305_blocks(poly, padded, padded + BLOCK_BYTES);
    }
}

void poly1305_finish(poly1305_state *poly) {
    /* The sum is below 2p. It is p or more exactly if adding 5 carries into bit 130. */
    two_words carry = 5;
    for (uint8_t i = 0; i < BLOCK_WORDS; i++) {
        carry = (carry + poly->sum[i]) >> WORD_BITS;
    }
    unsigned too_large = ((unsigned)carry + poly->sum[BLOCK_WORDS]) >> 2;
    /* Modulo 2^128, taking away p is adding 5. */
    carry = too_large << 2 | too_large;
    for (uint8_t i = 0; i < BLOCK_WORDS; i++) {
        carry = carry + poly->sum[i] + poly->pad_words[i];
        poly->pad_words[i] = (unsigned)carry;
        carry >>= WORD_BITS;
    }
}
