/* SPDX-License-Identifier: MIT */
#ifndef AES_GCM_H
#define AES_GCM_H

#include "ctr.h"
#include "ghash.h"

typedef struct {
    aes_block nonce; /* Followed by a counter of 0. */
    size_t data_length, message_length;
    ghash_state ghash;
    aes_key key;
} gcm_state;

#endif
