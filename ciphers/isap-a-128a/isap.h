/* SPDX-License-Identifier: MIT */
#ifndef ISAP_H
#define ISAP_H

#include "../ascon/permutation.h"

typedef struct {
    const uint8_t *key, *nonce;
} isap_stream;

typedef struct {
    ascon_word mac[ASCON_WORDS];
    isap_stream stream;
} isap_state;

#endif
