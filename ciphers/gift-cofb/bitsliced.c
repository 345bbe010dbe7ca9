/* SPDX-License-Identifier: MIT */
/* GIFT-128 as specified, with the key schedule on the fly. */
#include "gift.h"
#include "round.h"
#include "sbox.h"

void gift_set_key(gift_key *key, const uint8_t *bytes) { key->bytes = bytes; }

void gift_encrypt(uint32_t block[4], const gift_key *key) {
    /* A ring: in round r, k3 is at r mod 4 and k1 two places on. */
    uint32_t ring[4];
    for (uint8_t i = 0; i < 4; i++) {
        ring[3 - i] = aead_load32_be(key->bytes + 4 * i);
    }
    uint8_t constant = 0;
    for (uint8_t round = 0; round < GIFT_ROUNDS; round++) {
        uint32_t s0 = block[0], s1 = block[1], s2 = block[2], s3 = block[3];
        GIFT_SBOX(s0, s1, s2, s3);
        constant = (constant << 1 & 0x3E) | (~(constant >> 5 ^ constant >> 4) & 1);

        uint32_t *k3 = &ring[round & 3];
        block[0] = rotate_left(gift_pi3(s3), 8);
        block[1] = rotate_left(gift_pi3(s1), 16) ^ *k3;
        block[2] = rotate_left(gift_pi3(s2), 24) ^ ring[(round + 2) & 3];
        block[3] = gift_pi3(s0) ^ 0x80000000 ^ constant;
        *k3 = gift_update_key_word(*k3);
    }
}
