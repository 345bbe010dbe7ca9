/* SPDX-License-Identifier: MIT */
/*
 * ISAP-A-128a v2.0.
 *
 * The specification checks the tag before it makes any keystream, as part of its side-channel
 * protection. The seven calls decrypt first: the bytes and the work are the same, but a forged
 * message gets keystream too.
 */
#define ASCON_V1_2 1

#include "isap.h"
#include "../ascon/sponge.h"

enum { KEY_BYTES = 16, NONCE_BYTES = 16, TAG_BYTES = 16, SEED_BYTES = 16, RATE = 8 };
enum { HASH_ROUNDS = 12, BIT_ROUNDS = 1, STREAM_ROUNDS = 6, KEY_ROUNDS = 12 };

/* The first byte of the initial value; the other seven list the parameters. */
typedef enum { MAC = 1, MAC_KEY = 2, STREAM_KEY = 3 } purpose;

/* The permutation of 16 bytes, the initial value and zeros. Hashing and keying have 12 rounds. */
static void start(ascon_word *s, const uint8_t *bytes, purpose use) {
    ascon_clear(s, ASCON_WORDS);
    ascon_set(&s[2], 0x00804001, 0x0C01060C);
    ascon_flip(&s[2], 56, use & 1);
    ascon_flip(&s[2], 57, use >> 1);
    ascon_add(s, bytes, KEY_BYTES);
    ascon_permute(s, KEY_ROUNDS);
}

/* Derives a session key, absorbing the seed one bit at a time. */
static void rekey(ascon_word *s, const uint8_t *key, purpose use, const uint8_t *seed) {
    start(s, key, use);
    uint8_t bits = 0;
    for (uint_fast8_t i = 0; i < 8 * SEED_BYTES; i++) {
        if (i % 8 == 0) {
            bits = *seed++;
        }
        ascon_flip(&s[0], 63, bits >> 7);
        bits = (uint8_t)(bits << 1);
        ascon_permute(s, i == 8 * SEED_BYTES - 1 ? KEY_ROUNDS : BIT_ROUNDS);
    }
}

AEAD_INLINE void apply_stream(const isap_stream *stream, uint8_t *message, size_t length) {
    if (!length) {
        return;
    }
    ascon_word s[ASCON_WORDS];
    rekey(s, stream->key, STREAM_KEY, stream->nonce);
    ascon_clear(&s[3], 2);
    ascon_add(&s[3], stream->nonce, NONCE_BYTES);
    do {
        size_t piece = length < RATE ? length : RATE;
        ascon_permute(s, STREAM_ROUNDS);
        ascon_apply(s, message, piece, ASCON_KEYSTREAM);
        message += piece;
        length -= piece;
    } while (length);
}

static void apply_keystream(const isap_state *isap, uint8_t *message, size_t length) {
    apply_stream(&isap->stream, message, length);
}

static void authenticate(isap_state *isap, const uint8_t *data, size_t length) {
    ascon_absorb(isap->mac, data, length, RATE, HASH_ROUNDS);
}

void Initialize(uint8_t *state, const uint8_t *key, const uint8_t *nonce) {
    isap_state *isap = (isap_state *)state;
    isap->stream.key = key;
    isap->stream.nonce = nonce;
    start(isap->mac, nonce, MAC);
}

void ProcessAssocData(uint8_t *state, uint8_t *assocData, size_t assocDataLen) {
    isap_state *isap = (isap_state *)state;
    authenticate(isap, assocData, assocDataLen);
    ascon_flip(&isap->mac[4], 0, 1);
}

void ProcessPlaintext(uint8_t *state, uint8_t *message, size_t messageLen) {
    apply_keystream((isap_state *)state, message, messageLen);
    authenticate((isap_state *)state, message, messageLen);
}

void ProcessCiphertext(uint8_t *state, uint8_t *message, size_t messageLen) {
    authenticate((isap_state *)state, message, messageLen);
    apply_keystream((isap_state *)state, message, messageLen);
}

void Finalize(uint8_t *state, uint8_t *key) {
    ascon_word *mac = ((isap_state *)state)->mac, session[ASCON_WORDS];
    uint8_t seed[SEED_BYTES];
    ascon_extract(seed, mac, SEED_BYTES);
    rekey(session, key, MAC_KEY, seed);
    mac[0] = session[0];
    mac[1] = session[1];
    ascon_permute(mac, HASH_ROUNDS);
}

void GenerateTag(uint8_t *state, uint8_t *tag) {
    ascon_extract(tag, ((isap_state *)state)->mac, TAG_BYTES);
}

int VerifyTag(uint8_t *state, uint8_t *tag) {
    uint8_t expected[TAG_BYTES];
    GenerateTag(state, expected);
    return aead_equal(expected, tag, TAG_BYTES);
}

/* Without a tag: IsapEnc alone. */
void StartKeystream(uint8_t *state, const uint8_t *key, const uint8_t *nonce) {
    *(isap_stream *)state = (isap_stream){key, nonce};
}

void SkipAssocData(uint8_t *state, uint8_t *assocData, size_t assocDataLen) {
    (void)state, (void)assocData, (void)assocDataLen;
}

void AddKeystream(uint8_t *state, uint8_t *message, size_t messageLen) {
    apply_stream((isap_stream *)state, message, messageLen);
}
