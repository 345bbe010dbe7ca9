/* SPDX-License-Identifier: MIT */
/*
 * AES-128-CCM of NIST SP 800-38C, with the 13-byte nonce of IEEE 802.15.4. That leaves two bytes
 * for the message's length: the caller must keep it under 65536 bytes, and the associated data
 * under 4 GB. The tag has CCM_TAG_BYTES; a short one is no prefix of a longer one.
 */
#include "ccm.h"

#include "../common/rate.h"

#ifndef CCM_TAG_BYTES
#define CCM_TAG_BYTES 16
#elif CCM_TAG_BYTES < 4 || CCM_TAG_BYTES > 16 || CCM_TAG_BYTES % 2
#error "CCM_TAG_BYTES must be an even number from 4 to 16"
#endif

enum { NONCE_BYTES = 13, TAG_BYTES = CCM_TAG_BYTES, LENGTH_BYTES = 2 };
enum { FLAG_LENGTH = LENGTH_BYTES - 1, FLAG_TAG = (TAG_BYTES - 2) / 2 << 3, FLAG_DATA = 0x40 };
enum { TAG_COUNTER = 0, MESSAGE_COUNTER = 1 };

/* From this length on, associated data is announced by FF FE and four bytes, not by two. */
#define LONG_DATA 0xFF00u

/* CBC-MAC over the data, padded with zeros to whole blocks. */
static void authenticate(ccm_state *ccm, const uint8_t *data, size_t length) {
    while (length) {
        const size_t taken = length < AES_BLOCK_BYTES ? length : AES_BLOCK_BYTES;
        rate_absorb(ccm->mac.columns, data, taken);
        aes_encrypt(&ccm->key, &ccm->mac);
        data += taken;
        length -= taken;
    }
}

/* Adds the low 16 bits of `number`, big-endian, at byte `position`; returns the next position. */
static uint8_t add_number(ccm_state *ccm, uint8_t position, size_t number) {
    BYTE_OF(ccm->mac.columns, position) ^= (uint8_t)(number >> 8);
    BYTE_OF(ccm->mac.columns, position + 1) ^= (uint8_t)number;
    return position + 2;
}

/* The block B0, then the associated data behind its length. */
static void authenticate_header(ccm_state *ccm, size_t message_length) {
    const uint8_t *data = ccm->data;
    size_t length = ccm->data_length;

    ccm->mac = ccm->nonce;
    BYTE_OF(ccm->mac.columns, 0) |= length ? FLAG_TAG | FLAG_DATA : FLAG_TAG;
    add_number(ccm, AES_BLOCK_BYTES - LENGTH_BYTES, message_length);
    aes_encrypt(&ccm->key, &ccm->mac);
    if (length == 0) {
        return;
    }

    uint8_t position = 0;
    if (length >= LONG_DATA) {
        position = add_number(ccm, position, 0xFFFE);
        position = add_number(ccm, position, (size_t)((uint32_t)length >> 16));
    }
    position = add_number(ccm, position, length);
    for (; position < AES_BLOCK_BYTES && length; position++, length--) {
        BYTE_OF(ccm->mac.columns, position) ^= *data++;
    }
    aes_encrypt(&ccm->key, &ccm->mac);
    authenticate(ccm, data, length);
}

AEAD_INLINE void set_nonce(aes_block *block, const uint8_t *nonce) {
    block->columns[3] = 0;
    BYTE_OF(block->columns, 0) = FLAG_LENGTH;
    for (uint8_t i = 0; i < NONCE_BYTES; i++) {
        BYTE_OF(block->columns, 1 + i) = nonce[i];
    }
}

void Initialize(uint8_t *state, const uint8_t *key, const uint8_t *nonce) {
    ccm_state *ccm = (ccm_state *)state;
    aes_set_key(&ccm->key, key);
    set_nonce(&ccm->nonce, nonce);
}

void ProcessAssocData(uint8_t *state, uint8_t *assocData, size_t assocDataLen) {
    ccm_state *ccm = (ccm_state *)state;
    ccm->data = assocData;
    ccm->data_length = assocDataLen;
}

void ProcessPlaintext(uint8_t *state, uint8_t *message, size_t messageLen) {
    ccm_state *ccm = (ccm_state *)state;
    authenticate_header(ccm, messageLen);
    authenticate(ccm, message, messageLen);
    aes_ctr(&ccm->key, &ccm->nonce, MESSAGE_COUNTER, message, messageLen);
}

void ProcessCiphertext(uint8_t *state, uint8_t *message, size_t messageLen) {
    ccm_state *ccm = (ccm_state *)state;
    authenticate_header(ccm, messageLen);
    aes_ctr(&ccm->key, &ccm->nonce, MESSAGE_COUNTER, message, messageLen);
    authenticate(ccm, message, messageLen);
}

/* The MAC is complete with the message's last block. */
void Finalize(uint8_t *state, uint8_t *key) {
    (void)state;
    (void)key;
}

void GenerateTag(uint8_t *state, uint8_t *tag) {
    ccm_state *ccm = (ccm_state *)state;
    rate_extract(ccm->mac.columns, tag, TAG_BYTES);
    aes_ctr(&ccm->key, &ccm->nonce, TAG_COUNTER, tag, TAG_BYTES);
}

int VerifyTag(uint8_t *state, uint8_t *tag) {
    uint8_t expected[TAG_BYTES];
    GenerateTag(state, expected);
    return aead_equal(expected, tag, TAG_BYTES);
}

/* Without a tag: CCM* of IEEE 802.15.4 at security level 4, which has no CBC-MAC. */
void StartKeystream(uint8_t *state, const uint8_t *key, const uint8_t *nonce) {
    ctr_state *ctr = (ctr_state *)state;
    aes_set_key(&ctr->key, key);
    set_nonce(&ctr->nonce, nonce);
}

void SkipAssocData(uint8_t *state, uint8_t *assocData, size_t assocDataLen) {
    (void)state, (void)assocData, (void)assocDataLen;
}

void AddKeystream(uint8_t *state, uint8_t *message, size_t messageLen) {
    const ctr_state *ctr = (ctr_state *)state;
    aes_ctr(&ctr->key, &ctr->nonce, MESSAGE_COUNTER, message, messageLen);
}
