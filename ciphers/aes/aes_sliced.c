/* SPDX-License-Identifier: MIT */
/* The rounds of the constant-time AES that aes_sliced.h describes. */
#include "aes_sliced.h"

#define XOR(result, a, b, place) const uint32_t result = a ^ b;
#define AND(result, a, b, place) const uint32_t result = a & b;
#define SAVE(value, slot)
#define RELOAD(value, slot, place)
#define REDO(value, a, b, place)

void aes_substitute_planes(aes_planes *planes) {
    const uint32_t *in = planes->bits;
    const uint32_t u0 = in[7], u1 = in[6], u2 = in[5], u3 = in[4];
    const uint32_t u4 = in[3], u5 = in[2], u6 = in[1], u7 = in[0];
#include "sbox_circuit.inc"
    *planes = (aes_planes){{o7, o6, o5, o4, o3, o2, o1, o0}};
}

/* Gives each place the bit that lies `rows` further down its true column. */
AEAD_INLINE uint32_t from_below(uint32_t plane, unsigned rows, unsigned drift) {
    const unsigned bits = 2 * (rows * drift % 4);
    const uint32_t wrapped = plane & ((1u << bits) - 1) * UINT32_C(0x01010101);
    return rotate_right(plane ^ wrapped ^ rotate_left(wrapped, 8), 8 * rows + bits);
}

/* MixColumns and AddRoundKey. With d[r] = a[r] + a[r + 1], row r is x d[r] + a[r + 1] + d[r + 2].
 */
AEAD_INLINE void mix_and_add(aes_planes *state, const aes_planes *key, unsigned drift) {
    const uint32_t top = state->bits[7] ^ from_below(state->bits[7], 1, drift);
    uint32_t carried = 0;
    UNROLL_ON_WIDE_CORE
    for (unsigned bit = 0; bit < 8; bit++) {
        const uint32_t next = from_below(state->bits[bit], 1, drift);
        const uint32_t d = state->bits[bit] ^ next;
        const uint32_t times_x = 0x1B >> bit & 1 ? carried ^ top : carried;
        state->bits[bit] = times_x ^ next ^ from_below(d, 2, drift) ^ key->bits[bit];
        carried = d;
    }
}

AEAD_INLINE void add_round_key(aes_planes *state, const aes_planes *key) {
    UNROLL_ON_WIDE_CORE
    for (unsigned bit = 0; bit < 8; bit++) {
        state->bits[bit] ^= key->bits[bit];
    }
}

AEAD_INLINE void transpose_step(uint32_t *words, unsigned distance, uint32_t mask) {
    UNROLL_ON_WIDE_CORE
    for (unsigned i = 0; i < 8; i++) {
        if (!(i & distance)) {
            exchange_bits(&words[i], &words[i + distance], distance, mask);
        }
    }
}

/* Turns columns, of the two blocks in turn, into planes, and planes back into columns. */
AEAD_INLINE void transpose(uint32_t *words) {
    transpose_step(words, 1, 0x55555555);
    transpose_step(words, 2, 0x33333333);
    transpose_step(words, 4, 0x0F0F0F0F);
}

void aes_encrypt_pair(const aes_key *key, aes_block *first, aes_block *second) {
    const aes_planes *round_key = key->round_keys;
    aes_planes state;
    uint32_t *words = state.bits;
    UNROLL_ON_WIDE_CORE
    for (unsigned c = 0; c < 4; c++) {
        words[2 * c] = first->columns[c];
        words[2 * c + 1] = second->columns[c];
    }
    transpose(words);
    add_round_key(&state, round_key);
    for (;;) {
        aes_substitute_planes(&state);
        mix_and_add(&state, ++round_key, 1);
        aes_substitute_planes(&state);
        if (++round_key == &key->round_keys[AES_ROUNDS]) {
            break;
        }
        mix_and_add(&state, round_key, 2);
        aes_substitute_planes(&state);
        mix_and_add(&state, ++round_key, 3);
        aes_substitute_planes(&state);
        mix_and_add(&state, ++round_key, 0);
    }
    add_round_key(&state, round_key);
    transpose(words);

    /* Ten rounds leave rows 1 and 3 two columns off. */
    UNROLL_ON_WIDE_CORE
    for (unsigned i = 0; i < 4; i++) {
        exchange_bits(&words[i], &words[i + 4], 0, 0xFF00FF00);
    }
    UNROLL_ON_WIDE_CORE
    for (unsigned c = 0; c < 4; c++) {
        first->columns[c] = words[2 * c];
        second->columns[c] = words[2 * c + 1];
    }
}

void aes_encrypt(const aes_key *key, aes_block *block) { aes_encrypt_pair(key, block, block); }
