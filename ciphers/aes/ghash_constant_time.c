/* SPDX-License-Identifier: MIT */
/* GHASH for 32-bit cores, without a table. */
#include "ghash_multiply.h"

#include <string.h>

static void absorb(ghash_state *ghash, const uint8_t *block) {
    UNROLL_ON_WIDE_CORE
    for (unsigned i = 0; i < GHASH_WORDS; i++) {
        ghash->sum.words[i] ^= aead_load32_be(block + 4 * i);
    }
    ghash_multiply(ghash);
}

/* The key is divided by x, to make up for ghash_multiply. */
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
