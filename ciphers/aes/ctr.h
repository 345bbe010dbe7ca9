/* SPDX-License-Identifier: MIT */
/* Counter mode, the half that GCM and CCM have in common. */
#ifndef AES_CTR_H
#define AES_CTR_H

#include "aes.h"

/* All that a mode keeps of a message without a tag. */
typedef struct {
    aes_block nonce; /* The block from which the counters start. */
    aes_key key;
} ctr_state;

/*
 * XORs the data with the encryptions of first + skip, first + skip + 1 and so on, where the last
 * four bytes of a block are a big-endian number.
 */
void aes_ctr(const aes_key *key, const aes_block *first, uint8_t skip, uint8_t *data,
             size_t length);

#endif
