/* SPDX-License-Identifier: MIT */
/* The Ascon permutation, to be read beside NIST SP 800-232. A round is p_C, p_S and then p_L. */
#include "reference.h"

/* The constant-addition layer. */
static void p_C(uint64_t S[STATE_WORDS], uint8_t c) { S[2] ^= c; }

/* The substitution layer: the 5-bit S-box, on all 64 bit positions at once. */
static void p_S(uint64_t S[STATE_WORDS]) {
    const uint64_t x0 = S[0], x1 = S[1], x2 = S[2], x3 = S[3], x4 = S[4];
    S[0] = (x4 & x1) ^ x3 ^ (x2 & x1) ^ x2 ^ (x1 & x0) ^ x1 ^ x0;
    S[1] = x4 ^ (x3 & x2) ^ (x3 & x1) ^ x3 ^ (x2 & x1) ^ x2 ^ x1 ^ x0;
    S[2] = (x4 & x3) ^ x4 ^ x2 ^ x1 ^ UINT64_MAX;
    S[3] = (x4 & x0) ^ x4 ^ (x3 & x0) ^ x3 ^ x2 ^ x1 ^ x0;
    S[4] = (x4 & x1) ^ x4 ^ x3 ^ (x1 & x0) ^ x1;
}

static uint64_t rotate_right(uint64_t x, unsigned n) { return x >> n | x << (64 - n); }

/* The linear diffusion layer. */
static void p_L(uint64_t S[STATE_WORDS]) {
    S[0] ^= rotate_right(S[0], 19) ^ rotate_right(S[0], 28);
    S[1] ^= rotate_right(S[1], 61) ^ rotate_right(S[1], 39);
    S[2] ^= rotate_right(S[2], 1) ^ rotate_right(S[2], 6);
    S[3] ^= rotate_right(S[3], 10) ^ rotate_right(S[3], 17);
    S[4] ^= rotate_right(S[4], 7) ^ rotate_right(S[4], 41);
}

/* Ascon-p[rnd] takes the last rnd of the constants. */
void ascon_p(uint64_t S[STATE_WORDS], unsigned rnd) {
    static const uint8_t constants[16] = {0x3C, 0x2D, 0x1E, 0x0F, 0xF0, 0xE1, 0xD2, 0xC3,
                                          0xB4, 0xA5, 0x96, 0x87, 0x78, 0x69, 0x5A, 0x4B};
    for (unsigned i = 0; i < rnd; i++) {
        p_C(S, constants[16 - rnd + i]);
        p_S(S);
        p_L(S);
    }
}
