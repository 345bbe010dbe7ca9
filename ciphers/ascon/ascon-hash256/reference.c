/* SPDX-License-Identifier: MIT */
/*
 * Ascon-Hash256, to be read beside NIST SP 800-232. S is the state, M the message and H the
 * digest. Lengths count bytes.
 */
#include "../reference.h"

#define IV UINT64_C(0x0000080100CC0002)

enum { RATE = 8 };

void Hash(uint8_t *H, const uint8_t *M, size_t length) {
    /* Initialization: S = Ascon-p[12](IV || 0...0). */
    uint64_t S[STATE_WORDS] = {IV, 0, 0, 0, 0};
    ascon_p(S, 12);

    /* Absorbing: add each block to S[0]. The last is padded, and may be empty. */
    for (; length >= RATE; M += RATE, length -= RATE) {
        xor_bytes(S, M, RATE);
        ascon_p(S, 12);
    }
    xor_padded(S, M, length);

    /* Squeezing: H = H0 || H1 || H2 || H3, each of them S[0] after a further permutation. */
    for (unsigned i = 0; i < 4; i++) {
        ascon_p(S, 12);
        get_bytes(H + RATE * i, S, RATE);
    }
}
