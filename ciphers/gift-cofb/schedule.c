/* SPDX-License-Identifier: MIT */
/* The round keys of fixsliced GIFT-128, which lag behind as the slices do: see fixsliced.c. */
#include "gift.h"
#include "round.h"

static uint32_t inverse_pi3(uint32_t slice) {
    unsigned low = rotate_half_right(high_half(slice), 8);
    unsigned high = rotate_half_right(low_half(slice), 8);
    planes_to_nibbles(&low, &high);
    return join_halves(low, high);
}

void gift_set_key(gift_key *key, const uint8_t *bytes) {
    uint32_t(*keys)[2] = key->round_keys;
    for (uint8_t i = 0; i < 2; i++) {
        keys[i][0] = aead_load32_be(bytes + 12 - 4 * i);
        keys[i][1] = aead_load32_be(bytes + 4 - 4 * i);
    }
    for (uint8_t left = GIFT_ROUNDS - 2; left; left--, keys++) {
        keys[2][0] = keys[0][1];
        keys[2][1] = gift_update_key_word(keys[0][0]);
    }
    /* Lags of three and four are leads of two and one. */
    for (keys = key->round_keys; keys != key->round_keys + GIFT_ROUNDS; keys += 5) {
        for (uint8_t i = 0; i < 2; i++) {
            keys[0][i] = inverse_pi3(keys[0][i]);
            keys[1][i] = inverse_pi3(inverse_pi3(keys[1][i]));
            keys[2][i] = gift_pi3(gift_pi3(keys[2][i]));
            keys[3][i] = gift_pi3(keys[3][i]);
        }
    }
}
