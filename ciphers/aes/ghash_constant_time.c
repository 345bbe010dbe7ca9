/* SPDX-License-Identifier: MIT */
/*
 * GHASH for 32-bit cores without a table. An integer product is a carry-less one if its factors
 * have enough zeros between their bits to hold the carries, so each factor is split into such
 * combs. Karatsuba's method keeps the number of products down.
 */
#include "ghash.h"

#include <string.h>

/* Only these are known to take a fixed time for a 64-bit product. The Cortex-M3 does not. */
#if defined(__ARM_ARCH_7EM__) || defined(__riscv_mul)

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

/* Four words, from the products of two high words, two low words and their sums. */
AEAD_INLINE void gather(uint32_t *words, const uint64_t *products) {
    const uint64_t middle = products[0] ^ products[1] ^ products[2];
    words[0] = (uint32_t)(products[0] >> 32);
    words[1] = (uint32_t)products[0] ^ (uint32_t)(middle >> 32);
    words[2] = (uint32_t)(products[1] >> 32) ^ (uint32_t)middle;
    words[3] = (uint32_t)products[1];
}

/* sum = (sum + block) * key. */
static void absorb(ghash_state *ghash, const uint8_t *block) {
    uint32_t factors[GHASH_FACTORS], product[2 * GHASH_WORDS], middle[GHASH_WORDS];
    uint64_t products[GHASH_FACTORS];
    uint32_t *sum = ghash->sum.words;
    UNROLL_ON_WIDE_CORE
    for (unsigned i = 0; i < GHASH_WORDS; i++) {
        sum[i] ^= aead_load32_be(block + 4 * i);
    }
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

/* In GHASH's bit order a product comes out one place too low, so the key is divided by x. */
void ghash_start(ghash_state *ghash, const uint8_t *key) {
    uint32_t words[GHASH_WORDS];
    const uint32_t odd = key[0] >> 7;
    uint32_t carry = odd;
    for (int i = GHASH_WORDS - 1; i >= 0; i--) {
        const uint32_t current = aead_load32_be(key + 4 * i);
        words[i] = current << 1 | carry;
        carry = current >> 31;
        ghash->sum.words[i] = 0;
    }
    /* 1 / x = 1 + x + x^6 + x^127, whose last term the rotation above has added. */
    words[0] ^= odd << 31 | odd << 30 | odd << 25;
    spread(ghash->key_factors, words);
}

void ghash_update(ghash_state *ghash, const uint8_t *data, size_t length) {
    for (; length >= GHASH_BYTES; length -= GHASH_BYTES, data += GHASH_BYTES) {
        absorb(ghash, data);
    }
    if (length) {
        uint8_t padded[GHASH_BYTES] = {0};
        memcpy(padded, data, length);
        absorb(ghash, padded);
    }
}

void ghash_result(const ghash_state *ghash, uint8_t *digest) {
    for (unsigned i = 0; i < GHASH_WORDS; i++) {
        aead_store32_be(digest + 4 * i, ghash->sum.words[i]);
    }
}
