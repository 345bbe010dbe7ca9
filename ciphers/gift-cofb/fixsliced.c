/* SPDX-License-Identifier: MIT */
/*
 * Fixsliced GIFT-128 (Adomnicai, Najm and Peyrin, 2020). S3 never moves, so after round r every
 * slice lags r + 1 applications of pi3 behind the specification. pi3 has order 5, and what is left
 * of the other slices' permutations is five kinds of cheap rotation in turn.
 */
#include "../common/halves.h"
#include "constants.h"
#include "gift.h"
#include "sbox.h"

static const uint32_t round_constants[GIFT_ROUNDS] AEAD_ROM = {GIFT_FIXSLICED_CONSTANTS};

/* Swaps neighbouring bits in the low half. */
AEAD_INLINE uint32_t swap_low_neighbours(uint32_t slice) {
    unsigned difference = ((unsigned)slice ^ (unsigned)slice >> 1) & 0x5555;
    return slice ^ difference ^ difference << 1;
}

#define ADD_ROUND_KEY(s3, step)                                                                    \
    do {                                                                                           \
        s1 ^= keys[step][0];                                                                       \
        s2 ^= keys[step][1];                                                                       \
        s3 ^= aead_rom32(&constants[step]);                                                        \
    } while (0)

void gift_encrypt(uint32_t block[4], const gift_key *key) {
    uint32_t s0 = block[0], s1 = block[1], s2 = block[2], s3 = block[3];
    const uint32_t(*keys)[2] = key->round_keys;
    const uint32_t *constants = round_constants;
    do {
        /* After an odd number of S-boxes, s0 holds S3 and s3 holds S0. */
        GIFT_SBOX(s0, s1, s2, s3);
        s3 = rotate_fields(s3, 4, 1);
        s1 = rotate_fields(s1, 4, 2);
        s2 = rotate_fields(s2, 4, 3);
        ADD_ROUND_KEY(s0, 0);

        GIFT_SBOX(s3, s1, s2, s0);
        s0 = rotate_fields(s0, 16, 4);
        s1 = rotate_fields(s1, 16, 8);
        s2 = rotate_fields(s2, 16, 12);
        ADD_ROUND_KEY(s3, 1);

        GIFT_SBOX(s0, s1, s2, s3);
        s3 = rotate_right(swap_low_neighbours(s3), 16);
        s1 = rotate_fields(s1, 2, 1);
        s2 = swap_low_neighbours(rotate_right(s2, 16));
        ADD_ROUND_KEY(s0, 2);

        GIFT_SBOX(s3, s1, s2, s0);
        s0 = rotate_fields(s0, 8, 6);
        s1 = rotate_fields(s1, 8, 4);
        s2 = rotate_fields(s2, 8, 2);
        ADD_ROUND_KEY(s3, 3);

        GIFT_SBOX(s0, s1, s2, s3);
        uint32_t next_s0 = rotate_right(s3, 24);
        s3 = s0;
        s0 = next_s0;
        s1 = rotate_right(s1, 16);
        s2 = rotate_right(s2, 8);
        ADD_ROUND_KEY(s3, 4);

        keys += 5;
        constants += 5;
    } while (constants != round_constants + GIFT_ROUNDS);
    block[0] = s0;
    block[1] = s1;
    block[2] = s2;
    block[3] = s3;
}
