/* SPDX-License-Identifier: MIT */
#include <stdint.h>

/* Not const, which puts it in RAM: a look-up in flash pays wait states, and may meet a cache. */
uint8_t skinny_sbox[256] = {
#include "sbox.inc"
};
