/* SPDX-License-Identifier: MIT */
#include "chacha20.h"
#include "../common/halves.h"
#include <string.h>

static const uint32_t constants[4] AEAD_ROM = {CHACHA20_CONSTANTS};

/* Narrow cores cannot hold the state in registers anyway, so unrolling would only add code. */
#if NARROW_CORE
static
#else
AEAD_INLINE
#endif
    void
    quarter_round(uint32_t *pa, uint32_t *pb, uint32_t *pc, uint32_t *pd) {
    uint32_t a = *pa, b = *pb, c = *pc, d = *pd;
    a += b;
    d = rotate_left(d ^ a, 16);
    c += d;
    b = rotate_left(b ^ c, 12);
    *pa = a += b;
    *pd = d = rotate_left(d ^ a, 8);
    *pc = c += d;
    *pb = rotate_left(b ^ c, 7);
}

static void add_bytes(uint32_t *words, const uint8_t *bytes, uint8_t count) {
    for (; count; count--, bytes += 4) {
        *words++ += aead_load32_le(bytes);
    }
}

static void add_input(uint32_t *x, const uint8_t *key, const uint8_t *nonce, uint32_t counter) {
    for (uint8_t i = 0; i < 4; i++) {
        x[i] += aead_rom32(&constants[i]);
    }
    add_bytes(x + 4, key, 8);
    x[12] += counter;
    add_bytes(x + 13, nonce, 3);
}

void chacha20_keystream(chacha20_block *block, const uint8_t *key, const uint8_t *nonce,
                        uint32_t counter) {
    uint32_t *x = block->words;
    memset(block, 0, sizeof *block);
    add_input(x, key, nonce, counter);
    for (uint8_t left = CHACHA20_DOUBLE_ROUNDS; left; left--) {
        quarter_round(x + 0, x + 4, x + 8, x + 12);
        quarter_round(x + 1, x + 5, x + 9, x + 13);
        quarter_round(x + 2, x + 6, x + 10, x + 14);
        quarter_round(x + 3, x + 7, x + 11, x + 15);
        quarter_round(x + 0, x + 5, x + 10, x + 15);
        quarter_round(x + 1, x + 6, x + 11, x + 12);
        quarter_round(x + 2, x + 7, x + 8, x + 13);
        quarter_round(x + 3, x + 4, x + 9, x + 14);
    }
    add_input(x, key, nonce, counter);
    for (uint8_t i = 0; i < 16; i++) {
        aead_store32_le(block->bytes + 4 * i, x[i]);
    }
}
