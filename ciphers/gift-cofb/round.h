/* SPDX-License-Identifier: MIT */
/* The bit moves that bitsliced GIFT-128 and the fixsliced key schedule share. */
#ifndef GIFT_ROUND_H
#define GIFT_ROUND_H

#include "../common/halves.h"
#include "../common/planes.h"

/* The bit permutation of S3: bit 4q + j moves to 8(3 - j) + q. */
static uint32_t gift_pi3(uint32_t slice) {
    unsigned low = low_half(slice), high = high_half(slice);
    nibbles_to_planes(&low, &high);
    return join_halves(rotate_half_right(high, 8), rotate_half_right(low, 8));
}

/* What a key word becomes after its use on S1. */
AEAD_INLINE uint32_t gift_update_key_word(uint32_t k3) {
    return join_halves(rotate_half_right(low_half(k3), 12), rotate_half_right(high_half(k3), 2));
}

#endif
