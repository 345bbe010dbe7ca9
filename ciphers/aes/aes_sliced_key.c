/* SPDX-License-Identifier: MIT */
/* The key schedule of FIPS 197, stored in the form that aes_sliced.h describes. */
#include "aes_sliced.h"

#define LOW_BITS UINT32_C(0x01010101)
#define SBOX_CONSTANT (0x63 * LOW_BITS)

/* Only the low bit of each byte of a plane is used. */
AEAD_INLINE uint32_t substitute_word(uint32_t column) {
    aes_planes planes;
    UNROLL_ON_WIDE_CORE
    for (unsigned bit = 0; bit < 8; bit++) {
        planes.bits[bit] = column >> bit;
    }
    aes_substitute_planes(&planes);
    column = SBOX_CONSTANT;
    UNROLL_ON_WIDE_CORE
    for (unsigned bit = 0; bit < 8; bit++) {
        column ^= (planes.bits[bit] & LOW_BITS) << bit;
    }
    return column;
}

AEAD_INLINE void store_round_key(aes_planes *planes, const uint32_t *columns, unsigned round) {
    const uint32_t constant = round ? SBOX_CONSTANT : 0;
    uint32_t k[4] = {columns[0] ^ constant, columns[1] ^ constant, columns[2] ^ constant,
                     columns[3] ^ constant};
    /* The drift. Two rounds move rows 1 and 3 by two columns; one moves row r by r. */
    if (round & 1) {
        exchange_bits(&k[2], &k[3], 0, 0xFF00FF00);
        exchange_bits(&k[1], &k[2], 0, 0xFF00FF00);
        exchange_bits(&k[0], &k[1], 0, 0xFF00FF00);
    }
    const uint32_t far_rows = (round & 1 ? 0xFFFF0000 : 0) ^ (round & 2 ? 0xFF00FF00 : 0);
    exchange_bits(&k[0], &k[2], 0, far_rows);
    exchange_bits(&k[1], &k[3], 0, far_rows);

    /* A transposition of four words leaves two planes in each, which both blocks then get. */
    exchange_bits(&k[0], &k[1], 2, 0x33333333);
    exchange_bits(&k[2], &k[3], 2, 0x33333333);
    exchange_bits(&k[0], &k[2], 4, 0x0F0F0F0F);
    exchange_bits(&k[1], &k[3], 4, 0x0F0F0F0F);
    UNROLL_ON_WIDE_CORE
    for (unsigned i = 0; i < 4; i++) {
        planes->bits[2 * i] = planes->bits[2 * i + 1] = k[i];
        exchange_bits(&planes->bits[2 * i], &planes->bits[2 * i + 1], 1, 0x55555555);
    }
}

void aes_set_key(aes_key *key, const uint8_t *bytes) {
    uint32_t columns[4] = {aead_load32_le(bytes), aead_load32_le(bytes + 4),
                           aead_load32_le(bytes + 8), aead_load32_le(bytes + 12)};
    uint32_t constant = 1;
    for (unsigned round = 0;; round++) {
        store_round_key(&key->round_keys[round], columns, round);
        if (round == AES_ROUNDS) {
            break;
        }
        columns[0] ^= rotate_right(substitute_word(columns[3]), 8) ^ constant;
        columns[1] ^= columns[0];
        columns[2] ^= columns[1];
        columns[3] ^= columns[2];
        constant = constant == 0x80 ? 0x1B : constant << 1;
    }
}
