/* SPDX-License-Identifier: MIT */
/* The AEAD construction of RFC 8439, section 2.8. */
#include "chacha20_poly1305.h"
#include "../common/halves.h"
#include "chacha20.h"
#include <string.h>

#define TAG_BYTES POLY1305_BLOCK_BYTES

AEAD_INLINE void apply_stream(const chacha20_stream *stream, uint8_t *message, size_t left) {
    for (uint32_t counter = 1; left; counter++) {
        chacha20_block block;
        chacha20_keystream(&block, stream->key, stream->nonce, counter);
        const uint8_t *keystream = block.bytes;
        uint8_t length = left < CHACHA20_BLOCK_BYTES ? left : CHACHA20_BLOCK_BYTES;
        left -= length;
#if !NARROW_CORE
        for (; length >= 4; length -= 4, message += 4, keystream += 4) {
            aead_store32_le(message, aead_load32_le(message) ^ aead_load32_le(keystream));
        }
#endif
        while (length--) {
            *message++ ^= *keystream++;
        }
    }
}

static void add_keystream(const chacha20_poly1305_state *aead, uint8_t *message, size_t length) {
    apply_stream(&aead->stream, message, length);
}

void Initialize(uint8_t *state, const uint8_t *key, const uint8_t *nonce) {
    chacha20_poly1305_state *aead = (chacha20_poly1305_state *)state;
    chacha20_block block;
    aead->stream.key = key;
    aead->stream.nonce = nonce;
    chacha20_keystream(&block, key, nonce, 0);
    poly1305_start(&aead->poly, block.bytes);
}

void ProcessAssocData(uint8_t *state, uint8_t *assocData, size_t assocDataLen) {
    chacha20_poly1305_state *aead = (chacha20_poly1305_state *)state;
    aead->data_length = assocDataLen;
    poly1305_absorb(&aead->poly, assocData, assocDataLen);
}

void ProcessPlaintext(uint8_t *state, uint8_t *message, size_t messageLen) {
    chacha20_poly1305_state *aead = (chacha20_poly1305_state *)state;
    aead->message_length = messageLen;
    add_keystream(aead, message, messageLen);
    poly1305_absorb(&aead->poly, message, messageLen);
}

void ProcessCiphertext(uint8_t *state, uint8_t *message, size_t messageLen) {
    chacha20_poly1305_state *aead = (chacha20_poly1305_state *)state;
    aead->message_length = messageLen;
    poly1305_absorb(&aead->poly, message, messageLen);
    add_keystream(aead, message, messageLen);
}

static void store_length(uint8_t bytes[8], size_t length) {
    for (uint8_t i = 0; i < 8; i++, length >>= 8) {
        bytes[i] = (uint8_t)length;
    }
}

void Finalize(uint8_t *state, uint8_t *key) {
    chacha20_poly1305_state *aead = (chacha20_poly1305_state *)state;
    uint8_t lengths[POLY1305_BLOCK_BYTES];
    (void)key;
    store_length(lengths, aead->data_length);
    store_length(lengths + 8, aead->message_length);
    poly1305_absorb(&aead->poly, lengths, sizeof lengths);
    poly1305_finish(&aead->poly);
}

void GenerateTag(uint8_t *state, uint8_t *tag) {
    memcpy(tag, ((chacha20_poly1305_state *)state)->poly.pad, TAG_BYTES);
}

int VerifyTag(uint8_t *state, uint8_t *tag) {
    return aead_equal(((chacha20_poly1305_state *)state)->poly.pad, tag, TAG_BYTES);
}

/* Without a tag: ChaCha20 from block 1 on. Block 0 serves only Poly1305. */
void StartKeystream(uint8_t *state, const uint8_t *key, const uint8_t *nonce) {
    *(chacha20_stream *)state = (chacha20_stream){key, nonce};
}

void SkipAssocData(uint8_t *state, uint8_t *assocData, size_t assocDataLen) {
    (void)state, (void)assocData, (void)assocDataLen;
}

void AddKeystream(uint8_t *state, uint8_t *message, size_t messageLen) {
    apply_stream((chacha20_stream *)state, message, messageLen);
}
