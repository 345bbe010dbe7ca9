/* SPDX-License-Identifier: MIT */
/* GIFT-128 as GIFT-COFB uses it: a block is the four slices S0 to S3. */
#ifndef GIFT_H
#define GIFT_H

#include "aead.h"

#define GIFT_ROUNDS 40

#if defined(GIFT_ASSEMBLY) && defined(__arm__)
typedef struct {
    uint32_t round_keys[GIFT_ROUNDS][3]; /* with the round's constant, as flash is slow to read */
} gift_key;
#elif defined(GIFT_ASSEMBLY) || defined(GIFT_FIXSLICED)
typedef struct {
    uint32_t round_keys[GIFT_ROUNDS][2];
} gift_key;
#else
typedef struct {
    const uint8_t *bytes; /* the caller's key, which outlives the message */
} gift_key;
#endif

void gift_set_key(gift_key *key, const uint8_t *bytes);
void gift_encrypt(uint32_t block[4], const gift_key *key);

#endif
