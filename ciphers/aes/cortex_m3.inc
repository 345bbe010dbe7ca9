/* SPDX-License-Identifier: MIT */
/* What the assembly of AES and GHASH for ARMv7-M has in common. */
    .syntax unified
    .thumb

/* Four loads or stores take no longer than LDM or STM, and allow any address. */
.macro move_block op, address, c0, c1, c2, c3
    \op     \c0, [\address]
    \op     \c1, [\address, #4]
    \op     \c2, [\address, #8]
    \op     \c3, [\address, #12]
.endm

/* Adds a word that lies 128 places too high, by x^128 = 1 + x + x^2 + x^7. */
.macro fold low, next, high
    eor     \low, \high
    .irp    power, 1, 2, 7
    eor     \low, \low, \high, lsr #\power
    eor     \next, \next, \high, lsl #32 - \power
    .endr
.endm

/* GHASH's reduction, which leaves its result in the first four words. */
.macro reduce w0, w1, w2, w3, w4, w5, w6, w7
    fold    \w3, \w4, \w7
    fold    \w2, \w3, \w6
    fold    \w1, \w2, \w5
    fold    \w0, \w1, \w4
.endm
