/* SPDX-License-Identifier: MIT */
/* What the assembly for the bit-interleaved state shares. */

/* F0, E1, D2 ... 4B, each with its even bits in the high digit and its odd bits in the low one. */
#define CONSTANTS 0xCC, 0x9C, 0xC9, 0x99, 0x6C, 0x3C, 0x69, 0x39, 0xC6, 0x96, 0xC3, 0x93

/* to = x ^ (y >>> n), by the processor's xor_rotated. The odd half is written first. */
.macro add_rotated to_even, to_odd, x_even, x_odd, y_even, y_odd, n
    .if \n & 1
    xor_rotated \to_odd, \x_odd, \y_even, (\n/2+1)
    xor_rotated \to_even, \x_even, \y_odd, (\n/2)
    .else
    xor_rotated \to_odd, \x_odd, \y_odd, (\n/2)
    xor_rotated \to_even, \x_even, \y_even, (\n/2)
    .endif
.endm
