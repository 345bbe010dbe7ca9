/* SPDX-License-Identifier: MIT */
/* SKINNY-128-384+ byte by byte, with tables. Its time is constant only without a cache. */
#include "schedule.h"
#include <string.h>

static const uint8_t sbox[256] AEAD_ROM = {
#include "sbox.inc"
};

#define SUMS_4(x) LFSR_SUM(x, 1), LFSR_SUM(x + 1, 1), LFSR_SUM(x + 2, 1), LFSR_SUM(x + 3, 1)
#define SUMS_16(x) SUMS_4(x), SUMS_4(x + 4), SUMS_4(x + 8), SUMS_4(x + 12)
#define SUMS_64(x) SUMS_16(x), SUMS_16(x + 16), SUMS_16(x + 32), SUMS_16(x + 48)

static const uint8_t lfsr_sums[256] AEAD_ROM = {SUMS_64(0), SUMS_64(64), SUMS_64(128),
                                                SUMS_64(192)};

static void next_turn(skinny_half *next, const skinny_half *last, const skinny_half *before) {
#define RECUR(j, once, twice)                                                                      \
    next->bytes[j] = aead_rom8(&lfsr_sums[last->bytes[once]]) ^ before->bytes[twice]
    FOR_SHUFFLE(RECUR);
}

void skinny_expand(skinny_schedule *schedule, const uint8_t *v, const uint8_t *w) {
    expand_bytes(schedule->rounds, v, w);
}

/* One column of a round's result. Reading row i from i columns further left shifts the rows. */
AEAD_INLINE void round_column(uint8_t *out, const uint8_t *in, const uint8_t *key,
                              const uint8_t *tweak, unsigned column) {
    unsigned second = 4 + (column + 3) % 4;
    uint8_t r0 = aead_rom8(&sbox[in[column]]) ^ key[column];
    uint8_t r1 = aead_rom8(&sbox[in[second]]) ^ key[second];
    uint8_t r2 = aead_rom8(&sbox[in[8 + (column + 2) % 4]]) ^ (column == 2 ? 0x02 : 0);
    uint8_t r3 = aead_rom8(&sbox[in[12 + (column + 1) % 4]]);
    if (tweak) {
        r0 ^= tweak[column];
        r1 ^= tweak[second];
    }
    out[column] = r0 ^ r2 ^ r3;
    out[4 + column] = r0;
    out[8 + column] = r1 ^ r2;
    out[12 + column] = r0 ^ r2;
}

AEAD_INLINE void one_round(uint8_t *out, const uint8_t *in, const uint8_t *key,
                           const uint8_t *tweak) {
    round_column(out, in, key, tweak, 0);
    round_column(out, in, key, tweak, 1);
    round_column(out, in, key, tweak, 2);
    round_column(out, in, key, tweak, 3);
}

void skinny_encrypt(uint8_t *block, const skinny_half *u, const skinny_schedule *schedule) {
    uint8_t even[SKINNY_BYTES], odd[SKINNY_BYTES];
    skinny_half tweaks[TWEAK_TURNS];
    const skinny_half *keys = schedule->rounds;

    expand_tweak(tweaks, u);
    memcpy(even, block, SKINNY_BYTES);
    for (uint8_t turn = 0; turn < SKINNY_ROUNDS / 2; turn++, keys += 2) {
        one_round(odd, even, keys[0].bytes, tweaks[turn % TWEAK_TURNS].bytes);
        one_round(even, odd, keys[1].bytes, NULL);
    }
    memcpy(block, even, SKINNY_BYTES);
}
