/* SPDX-License-Identifier: MIT */
#ifndef AES_CCM_H
#define AES_CCM_H

#include "ctr.h"

typedef struct {
    aes_block mac;
    aes_block nonce; /* The counter block A0: flags, the nonce and a counter of 0. */
    /* The MAC starts with the message's length, so the associated data has to wait for it. */
    const uint8_t *data;
    size_t data_length;
    aes_key key;
} ccm_state;

#endif
