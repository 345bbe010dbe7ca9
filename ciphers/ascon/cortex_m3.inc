/* SPDX-License-Identifier: MIT */
/* What the plain and the masked permutation for Cortex-M3 share. */
#include "interleaved.inc"

#define ROUND_BYTES 180

.macro xor_rotated to, x, y, n
    .if \n
    eor \to, \x, \y, ror #\n
    .else
    eor \to, \x, \y
    .endif
.endm
