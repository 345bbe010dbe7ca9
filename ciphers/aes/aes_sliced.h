/* SPDX-License-Identifier: MIT */
/*
 * AES-128 in constant time, by the fixslicing of Adomnicai and Peyrin (TCHES 2021).
 *
 * Two blocks lie in eight planes, one for each bit of a byte. Byte r of a plane is row r, and its
 * bit 2c + b belongs to column c of block b. ShiftRows is never executed, so after round i, row r
 * lies i * r columns too far on. MixColumns and the round keys allow for that drift.
 */
#ifndef AES_SLICED_H
#define AES_SLICED_H

#include "aes.h"

/* SubBytes, but for the constant, which passes MixColumns unchanged and is in the round keys. */
void aes_substitute_planes(aes_planes *planes);

/* Exchanges the bits of `low` under the mask with those of `high` that lie `distance` above. */
AEAD_INLINE void exchange_bits(uint32_t *high, uint32_t *low, unsigned distance, uint32_t mask) {
    const uint32_t difference = (*low ^ *high >> distance) & mask;
    *low ^= difference;
    *high ^= difference << distance;
}

#endif
