/* SPDX-License-Identifier: MIT */
#ifndef CHACHA20_POLY1305_H
#define CHACHA20_POLY1305_H

#include "poly1305.h"

typedef struct {
    const uint8_t *key, *nonce; /* the caller's, which outlive the message */
} chacha20_stream;

typedef struct {
    poly1305_state poly;
    chacha20_stream stream;
    size_t data_length, message_length;
} chacha20_poly1305_state;

#endif
