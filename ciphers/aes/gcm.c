/* SPDX-License-Identifier: MIT */
/* AES-128-GCM of NIST SP 800-38D, with a 12-byte nonce and a 16-byte tag. */
#include "gcm.h"

#include "../common/rate.h"

#include <string.h>

enum { NONCE_BYTES = 12, TAG_BYTES = 16 };
enum { TAG_COUNTER = 1, MESSAGE_COUNTER = 2 };

void Initialize(uint8_t *state, const uint8_t *key, const uint8_t *nonce) {
    gcm_state *gcm = (gcm_state *)state;
    uint8_t hash_key[GHASH_BYTES] = {0};
    aes_set_key(&gcm->key, key);

    /* The hash key is the encryption of a block of zeros. */
    memset(&gcm->nonce, 0, sizeof gcm->nonce);
    aes_ctr(&gcm->key, &gcm->nonce, 0, hash_key, GHASH_BYTES);
    ghash_start(&gcm->ghash, hash_key);

    rate_absorb(gcm->nonce.columns, nonce, NONCE_BYTES);
}

void ProcessAssocData(uint8_t *state, uint8_t *assocData, size_t assocDataLen) {
    gcm_state *gcm = (gcm_state *)state;
    gcm->data_length = assocDataLen;
    ghash_update(&gcm->ghash, assocData, assocDataLen);
}

void ProcessPlaintext(uint8_t *state, uint8_t *message, size_t messageLen) {
    gcm_state *gcm = (gcm_state *)state;
    gcm->message_length = messageLen;
    aes_ctr(&gcm->key, &gcm->nonce, MESSAGE_COUNTER, message, messageLen);
    ghash_update(&gcm->ghash, message, messageLen);
}

void ProcessCiphertext(uint8_t *state, uint8_t *message, size_t messageLen) {
    gcm_state *gcm = (gcm_state *)state;
    gcm->message_length = messageLen;
    ghash_update(&gcm->ghash, message, messageLen);
    aes_ctr(&gcm->key, &gcm->nonce, MESSAGE_COUNTER, message, messageLen);
}

/* Eight big-endian bytes, without the 64-bit arithmetic that small processors do badly. */
static void store_bit_count(uint8_t *out, size_t bytes) {
    out[7] = (uint8_t)(bytes << 3);
    bytes >>= 5;
    for (uint8_t i = 7; i--; bytes >>= 8) {
        out[i] = (uint8_t)bytes;
    }
}

void Finalize(uint8_t *state, uint8_t *key) {
    gcm_state *gcm = (gcm_state *)state;
    uint8_t lengths[GHASH_BYTES];
    (void)key;
    store_bit_count(lengths, gcm->data_length);
    store_bit_count(lengths + 8, gcm->message_length);
    ghash_update(&gcm->ghash, lengths, GHASH_BYTES);
}

void GenerateTag(uint8_t *state, uint8_t *tag) {
    gcm_state *gcm = (gcm_state *)state;
    ghash_result(&gcm->ghash, tag);
    aes_ctr(&gcm->key, &gcm->nonce, TAG_COUNTER, tag, TAG_BYTES);
}

int VerifyTag(uint8_t *state, uint8_t *tag) {
    uint8_t expected[TAG_BYTES];
    GenerateTag(state, expected);
    return aead_equal(expected, tag, TAG_BYTES);
}

/* Without a tag: counter mode, with no hash key and no GHASH. */
void StartKeystream(uint8_t *state, const uint8_t *key, const uint8_t *nonce) {
    ctr_state *ctr = (ctr_state *)state;
    aes_set_key(&ctr->key, key);
    ctr->nonce.columns[3] = 0;
    for (uint8_t i = 0; i < NONCE_BYTES; i++) {
        BYTE_OF(ctr->nonce.columns, i) = nonce[i];
    }
}

void SkipAssocData(uint8_t *state, uint8_t *assocData, size_t assocDataLen) {
    (void)state, (void)assocData, (void)assocDataLen;
}

void AddKeystream(uint8_t *state, uint8_t *message, size_t messageLen) {
    const ctr_state *ctr = (ctr_state *)state;
    aes_ctr(&ctr->key, &ctr->nonce, MESSAGE_COUNTER, message, messageLen);
}
