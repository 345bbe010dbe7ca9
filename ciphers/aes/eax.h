/* SPDX-License-Identifier: MIT */
#ifndef AES_EAX_H
#define AES_EAX_H

#include "ctr.h"

typedef struct {
    aes_block tag;    /* The sum of the CMACs so far. */
    aes_block subkey; /* CMAC's K1. */
    ctr_state ctr;
} eax_state;

#endif
