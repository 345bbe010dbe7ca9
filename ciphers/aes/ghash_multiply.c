/* SPDX-License-Identifier: MIT */
/*
 * GHASH's product without a table. An integer product is a carry-less one if its factors
 * have enough zeros between their bits to hold the carries, so each factor is split into such
 * combs. Karatsuba's method keeps the number of products down.
 */
#include "ghash_multiply.h"

/* A 64-bit product takes a fixed time on our RV32 core, but not on every 32-bit core. */
#ifdef __riscv_mul

/* Every fourth bit: at most 8 ones meet in a place, and their sum fits in 4 bits. */
AEAD_INLINE uint64_t multiply_words(uint32_t a, uint32_t b) {
    const uint32_t comb = 0x11111111;
    uint64_t product = 0;
    UNROLL_ON_WIDE_CORE
    for (unsigned place = 0; place < 4; place++) {
        uint64_t sum = 0;
        UNROLL_ON_WIDE_CORE
        for (unsigned i = 0; i < 4; i++) {
            sum ^= (uint64_t)(a & comb << i) * (b & comb << (place - i) % 4);
        }
        product |= sum & UINT64_C(0x1111111111111111) << place;
    }
    return product;
}

#else

/* Every third bit of 16: at most 6 ones meet in a place, and their sum fits in 3 bits. */
AEAD_INLINE uint32_t multiply_halves(uint32_t a, uint32_t b) {
    const uint32_t a0 = a & 0x9249, a1 = a & 0x2492, a2 = a & 0x4924;
    const uint32_t b0 = b & 0x9249, b1 = b & 0x2492, b2 = b & 0x4924;
    return ((a0 * b0 ^ a1 * b2 ^ a2 * b1) & 0x49249249) |
           ((a0 * b1 ^ a1 * b0 ^ a2 * b2) & 0x92492492) |
           ((a0 * b2 ^ a1 * b1 ^ a2 * b0) & 0x24924924);
}

AEAD_INLINE uint64_t multiply_words(uint32_t a, uint32_t b) {
    const uint32_t low = multiply_halves(a, b), high = multiply_halves(a >> 16, b >> 16);
    const uint32_t middle = multiply_halves(a ^ a >> 16, b ^ b >> 16) ^ low ^ high;
    return (uint64_t)(high ^ middle >> 16) << 32 | (low ^ middle << 16);
}

#endif

/* Four words, from the products of two high words, two low words and their sums. */
AEAD_INLINE void gather(uint32_t *words, const uint64_t *products) {
    const uint64_t middle = products[0] ^ products[1] ^ products[2];
    words[0] = (uint32_t)(products[0] >> 32);
    words[1] = (uint32_t)products[0] ^ (uint32_t)(middle >> 32);
    words[2] = (uint32_t)(products[1] >> 32) ^ (uint32_t)middle;
    words[3] = (uint32_t)products[1];
}

void ghash_multiply(ghash_state *ghash) {
    uint32_t factors[GHASH_FACTORS], product[2 * GHASH_WORDS], middle[GHASH_WORDS];
    uint64_t products[GHASH_FACTORS];
    uint32_t *sum = ghash->sum.words;
    spread(factors, sum);
    for (unsigned i = 0; i < GHASH_FACTORS; i++) {
        products[i] = multiply_words(factors[i], ghash->key_factors[i]);
    }
    gather(product, products);
    gather(product + 4, products + 3);
    gather(middle, products + 6);
    UNROLL_ON_WIDE_CORE
    for (unsigned i = 0; i < GHASH_WORDS; i++) {
        middle[i] ^= product[i] ^ product[i + 4];
    }
    UNROLL_ON_WIDE_CORE
    for (unsigned i = 0; i < GHASH_WORDS; i++) {
        product[i + 2] ^= middle[i];
    }
    UNROLL_ON_WIDE_CORE
    for (int i = GHASH_WORDS - 1; i >= 0; i--) {
        ghash_fold(product + i, product[GHASH_WORDS + i]);
    }
    UNROLL_ON_WIDE_CORE
    for (unsigned i = 0; i < GHASH_WORDS; i++) {
        sum[i] = product[i];
    }
}
