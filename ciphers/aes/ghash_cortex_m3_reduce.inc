/* SPDX-License-Identifier: MIT */
/* GHASH's reduction for ARMv7-M. */
    .syntax unified
    .thumb

/* Adds a word that lies 128 places too high, by x^128 = 1 + x + x^2 + x^7. */
.macro fold low, next, high
    eor     \low, \high
    .irp    power, 1, 2, 7
    eor     \low, \low, \high, lsr #\power
    eor     \next, \next, \high, lsl #32 - \power
    .endr
.endm

/* Leaves the result in the first four words. */
.macro reduce w0, w1, w2, w3, w4, w5, w6, w7
    fold    \w3, \w4, \w7
    fold    \w2, \w3, \w6
    fold    \w1, \w2, \w5
    fold    \w0, \w1, \w4
.endm
