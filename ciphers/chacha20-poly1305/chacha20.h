/* SPDX-License-Identifier: MIT */
/* The ChaCha20 block function of RFC 8439. */
#ifndef CHACHA20_H
#define CHACHA20_H

#define CHACHA20_BLOCK_BYTES 64
#define CHACHA20_DOUBLE_ROUNDS 10
/* "expand 32-byte k" */
#define CHACHA20_CONSTANTS 0x61707865, 0x3320646E, 0x79622D32, 0x6B206574

#ifndef __ASSEMBLER__
#include "aead.h"

typedef union {
    uint32_t words[16];
    uint8_t bytes[CHACHA20_BLOCK_BYTES];
} chacha20_block;

/* Leaves the keystream in block->bytes. The key has 32 bytes and the nonce 12. */
void chacha20_keystream(chacha20_block *block, const uint8_t *key, const uint8_t *nonce,
                        uint32_t counter);
#endif

#endif
