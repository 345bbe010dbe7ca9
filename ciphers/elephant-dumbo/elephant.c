/* SPDX-License-Identifier: MIT */
/*
 * The Elephant v2 mode with Dumbo's sizes. All calls of the permutation within one pass over the
 * data are independent, so a pass hands them over in batches.
 */
#include "elephant.h"
#include "../common/halves.h"
#include <string.h>

#define BLOCK_BYTES SPONGENT_BYTES
#define KEY_BYTES 16
#define NONCE_BYTES 12
#define TAG_BYTES 8

/* The mask of block i is L_i, plus L_(i+1) for the keystream or L_(i+2) for the ciphertext. */
typedef enum { ASSOC_DATA = 0, KEYSTREAM = 1, CIPHERTEXT = 2 } pass_kind;

/* Successive masks overlap: L_(i+n) starts n bytes after L_i. */
#define WINDOW_BYTES (BLOCK_BYTES + 1 + SPONGENT_LANES)

static void extend_masks(uint8_t *window) {
    for (uint8_t n = WINDOW_BYTES - BLOCK_BYTES; n; n--, window++) {
        window[BLOCK_BYTES] =
            rotate_byte_right(window[0], 5) ^ (uint8_t)(window[3] << 7) ^ window[13] >> 7;
    }
}

static void add_masks(spongent_batch *batch, uint8_t count, const uint8_t *window, pass_kind kind) {
    uint8_t second = kind == ASSOC_DATA ? 0 : 0xFF;
    for (uint8_t lane = 0; lane < count; lane++, window++) {
        for (uint8_t j = 0; j < BLOCK_BYTES; j++) {
            batch->bytes[j][lane] ^= window[j] ^ (window[j + kind] & second);
        }
    }
}

/* Copies at most a block into a lane that holds zeros. */
static void fill_lane(spongent_batch *batch, uint8_t lane, const uint8_t *data, uint8_t length) {
    for (uint8_t j = 0; j < length; j++) {
        batch->bytes[j][lane] = data[j];
    }
}

static void add_lane(uint8_t *data, const spongent_batch *batch, uint8_t lane, uint8_t length) {
    for (uint8_t j = 0; j < length; j++) {
        data[j] ^= batch->bytes[j][lane];
    }
}

static uint8_t block_length(size_t left) { return left < BLOCK_BYTES ? left : BLOCK_BYTES; }

/* Adds the keystream to the data, or the terms of the padded data to S. */
static void run_pass(elephant_state *elephant, uint8_t *data, size_t left, pass_kind kind) {
    spongent_batch batch;
    uint8_t window[WINDOW_BYTES];
    uint8_t more = kind != KEYSTREAM || left;

    memcpy(window, elephant->first_mask, BLOCK_BYTES);
    /* Block 0 of the associated data is not encrypted, so that pass starts at L_1. */
    uint8_t count = kind == ASSOC_DATA;
    extend_masks(window);

    while (more) {
        for (uint8_t j = 0; j < BLOCK_BYTES; j++) {
            window[j] = window[j + count];
        }
        extend_masks(window);

        uint8_t *start = data, length = 0;
        memset(&batch, 0, sizeof batch);
        for (count = 0; more && count < SPONGENT_LANES; count++) {
            length = block_length(left);
            left -= length;
            if (kind == KEYSTREAM) {
                fill_lane(&batch, count, elephant->nonce, NONCE_BYTES);
                more = left != 0;
            } else {
                fill_lane(&batch, count, data, length);
                if (length < BLOCK_BYTES) {
                    batch.bytes[length][count] = 1;
                    more = 0;
                }
            }
            data += length;
        }

        add_masks(&batch, count, window, kind);
        spongent_permute_batch(&batch, count);
        add_masks(&batch, count, window, kind);

        for (uint8_t lane = 0; lane < count; lane++) {
            if (kind == KEYSTREAM) {
                add_lane(start + lane * BLOCK_BYTES, &batch, lane,
                         lane + 1 < count ? BLOCK_BYTES : length);
            } else {
                add_lane(elephant->sum, &batch, lane, BLOCK_BYTES);
            }
        }
    }
}

void Initialize(uint8_t *state, const uint8_t *key, const uint8_t *nonce) {
    elephant_state *elephant = (elephant_state *)state;
    memset(elephant, 0, sizeof *elephant);
    elephant->nonce = nonce;
    memcpy(elephant->sum, nonce, NONCE_BYTES);
    memcpy(elephant->first_mask, key, KEY_BYTES);
    spongent_permute(elephant->first_mask);
}

void ProcessAssocData(uint8_t *state, uint8_t *assocData, size_t assocDataLen) {
    elephant_state *elephant = (elephant_state *)state;
    for (uint8_t j = NONCE_BYTES; j < BLOCK_BYTES; j++, assocDataLen--) {
        if (!assocDataLen) {
            elephant->sum[j] = 1;
            return;
        }
        elephant->sum[j] = *assocData++;
    }
    run_pass(elephant, assocData, assocDataLen, ASSOC_DATA);
}

void ProcessPlaintext(uint8_t *state, uint8_t *message, size_t messageLen) {
    run_pass((elephant_state *)state, message, messageLen, KEYSTREAM);
    run_pass((elephant_state *)state, message, messageLen, CIPHERTEXT);
}

void ProcessCiphertext(uint8_t *state, uint8_t *message, size_t messageLen) {
    run_pass((elephant_state *)state, message, messageLen, CIPHERTEXT);
    run_pass((elephant_state *)state, message, messageLen, KEYSTREAM);
}

static void add_first_mask(elephant_state *elephant) {
    for (uint8_t j = 0; j < BLOCK_BYTES; j++) {
        elephant->sum[j] ^= elephant->first_mask[j];
    }
}

void Finalize(uint8_t *state, uint8_t *key) {
    elephant_state *elephant = (elephant_state *)state;
    (void)key;
    add_first_mask(elephant);
    spongent_permute(elephant->sum);
    add_first_mask(elephant);
}

void GenerateTag(uint8_t *state, uint8_t *tag) {
    memcpy(tag, ((elephant_state *)state)->sum, TAG_BYTES);
}

int VerifyTag(uint8_t *state, uint8_t *tag) {
    return aead_equal(((elephant_state *)state)->sum, tag, TAG_BYTES);
}

/* Without a tag: the pass for the keystream alone. */
void SkipAssocData(uint8_t *state, uint8_t *assocData, size_t assocDataLen) {
    (void)state, (void)assocData, (void)assocDataLen;
}

void AddKeystream(uint8_t *state, uint8_t *message, size_t messageLen) {
    run_pass((elephant_state *)state, message, messageLen, KEYSTREAM);
}
