/* SPDX-License-Identifier: MIT */
/* The Romulus-N mode. */
#include "romulus.h"
#include "../common/words.h"
#include <string.h>

/* 1 to work on whole words where possible, which needs a little-endian core. */
#ifndef ROMULUS_WORDS
#define ROMULUS_WORDS 0
#endif

#define BLOCK_BYTES SKINNY_BYTES
#define COUNTER_BYTES 7

enum {
    DOMAIN_DATA = 0x08,
    DOMAIN_DATA_END = 0x18,
    DOMAIN_DATA_END_SHORT = 0x1A,
    DOMAIN_MESSAGE = 0x04,
    DOMAIN_MESSAGE_END = 0x14,
    DOMAIN_MESSAGE_END_SHORT = 0x15
};

static void reset_counter(romulus_state *romulus) { romulus->tweak = (skinny_half){{1}}; }

/* The counter is public, so this may branch on it. */
static void step_counter(romulus_state *romulus) {
#if ROMULUS_WORDS
    /* The top bit moves into the domain, which is set before each use. */
    uint32_t *words = romulus->tweak.words;
    uint32_t feedback = words[1] >> 23 & 1 ? 0x95 : 0;
    words[1] = words[1] << 1 | words[0] >> 31;
    words[0] = words[0] << 1 ^ feedback;
#else
    uint8_t *counter = romulus->tweak.bytes;
    uint8_t carry = counter[COUNTER_BYTES - 1] & 0x80 ? 0x95 : 0;
    for (uint8_t i = 0; i < COUNTER_BYTES; i++) {
        uint8_t byte = counter[i];
        counter[i] = (uint8_t)(byte << 1) ^ carry;
        carry = byte >> 7;
    }
#endif
}

static void encrypt(romulus_state *romulus, uint8_t domain) {
    romulus->tweak.bytes[COUNTER_BYTES] = domain;
    skinny_encrypt(romulus->block, &romulus->tweak, &romulus->schedule);
}

static uint8_t block_length(size_t left) { return left < BLOCK_BYTES ? left : BLOCK_BYTES; }

/* A short block ends in its length, which is 0 mod 16 for a full one. */
static void add_padding(uint8_t *block, uint8_t length) {
    block[BLOCK_BYTES - 1] ^= length % BLOCK_BYTES;
}

/* G, on one byte of S. */
AEAD_INLINE uint8_t output_byte(uint8_t byte) {
    return (uint8_t)(byte >> 1 | byte << 7) ^ (byte & 0x80);
}

/* G, on four bytes. */
AEAD_INLINE uint32_t output_word(uint32_t word) {
    return (word >> 1 & UINT32_C(0x7F7F7F7F)) | ((word << 7 ^ word) & UINT32_C(0x80808080));
}

void Initialize(uint8_t *state, const uint8_t *key, const uint8_t *nonce) {
    romulus_state *romulus = (romulus_state *)state;
    memset(romulus->block, 0, BLOCK_BYTES);
    romulus->key = key;
    romulus->nonce = nonce;
}

void ProcessAssocData(uint8_t *state, uint8_t *assocData, size_t assocDataLen) {
    romulus_state *romulus = (romulus_state *)state;
    uint8_t length, into_tweakey = 0;

    reset_counter(romulus);
    do {
        length = block_length(assocDataLen);
        assocDataLen -= length;
        if (into_tweakey) {
            uint8_t padded[BLOCK_BYTES] = {0};
            memcpy(padded, assocData, length);
            add_padding(padded, length);
            skinny_expand(&romulus->schedule, padded, romulus->key);
            encrypt(romulus, DOMAIN_DATA);
            assocData += length;
        } else {
            for (uint8_t i = 0; i < length; i++) {
                romulus->block[i] ^= *assocData++;
            }
            add_padding(romulus->block, length);
        }
        step_counter(romulus);
        into_tweakey = !into_tweakey;
    } while (assocDataLen);

    /* This schedule serves the whole message too. */
    skinny_expand(&romulus->schedule, romulus->nonce, romulus->key);
    encrypt(romulus, length < BLOCK_BYTES ? DOMAIN_DATA_END_SHORT : DOMAIN_DATA_END);
}

/* `decrypting` is all ones or zero. */
static void process_message(romulus_state *romulus, uint8_t *message, size_t left,
                            uint8_t decrypting) {
    reset_counter(romulus);
    do {
        uint8_t length = block_length(left);
        left -= length;
        if (ROMULUS_WORDS && length == BLOCK_BYTES) {
            UNROLL_ON_WIDE_CORE
            for (uint8_t i = 0; i < BLOCK_BYTES; i += 4, message += 4) {
                uint32_t cells = aead_load32_le(romulus->block + i);
                uint32_t input = aead_load32_le(message), keystream = output_word(cells);
                aead_store32_le(romulus->block + i, cells ^ input ^ (decrypting ? keystream : 0));
                aead_store32_le(message, input ^ keystream);
            }
        } else {
            for (uint8_t *cell = romulus->block; cell != romulus->block + length; cell++) {
                uint8_t input = *message, keystream = output_byte(*cell);
                *cell ^= input ^ (keystream & decrypting);
                *message++ = input ^ keystream;
            }
        }
        add_padding(romulus->block, length);
        step_counter(romulus);
        uint8_t end = length < BLOCK_BYTES ? DOMAIN_MESSAGE_END_SHORT : DOMAIN_MESSAGE_END;
        encrypt(romulus, left ? DOMAIN_MESSAGE : end);
    } while (left);
}

void ProcessPlaintext(uint8_t *state, uint8_t *message, size_t messageLen) {
    process_message((romulus_state *)state, message, messageLen, 0);
}

void ProcessCiphertext(uint8_t *state, uint8_t *message, size_t messageLen) {
    process_message((romulus_state *)state, message, messageLen, 0xFF);
}

void Finalize(uint8_t *state, uint8_t *key) {
    uint8_t *block = ((romulus_state *)state)->block;
    (void)key;
    for (uint8_t i = 0; i < BLOCK_BYTES; i++) {
        block[i] = output_byte(block[i]);
    }
}

void GenerateTag(uint8_t *state, uint8_t *tag) {
    memcpy(tag, ((romulus_state *)state)->block, BLOCK_BYTES);
}

int VerifyTag(uint8_t *state, uint8_t *tag) {
    return aead_equal(((romulus_state *)state)->block, tag, BLOCK_BYTES);
}
