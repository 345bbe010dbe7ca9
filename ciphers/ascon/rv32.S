/* SPDX-License-Identifier: MIT */
/*
 * ascon_permute for RV32, on the bit-interleaved state. It uses the rotation and the inverted
 * operands of Zbb or Zbkb where -march has them. The last ASCON_MAX_ROUNDS rounds are unrolled and
 * a call jumps into them; lower that from 12 only if no call asks for more.
 *
 *   E0-E4    even bits of the five words: in registers that 16-bit instructions reach
 *   O0-O4    odd bits
 *   A, B, C  temporaries of the round
 *   T        temporary of one macro
 *   a0       the state
 */
#ifndef ASCON_MAX_ROUNDS
#define ASCON_MAX_ROUNDS 12
#endif

#define E0 a1
#define E1 a2
#define E2 a3
#define E3 a4
#define E4 a5
#define O0 t0
#define O1 t1
#define O2 t2
#define O3 t3
#define O4 t4
#define A a6
#define B a7
#define C t5
#define T t6

#include "interleaved.inc"
#include "round.inc"

#if !defined(__riscv_zbb) && !defined(__riscv_zbkb)
.macro rori to, x, n
    srli T, \x, \n
    slli \to, \x, 32 - \n
    or \to, \to, T
.endm

.macro andn to, x, y
    not T, \y
    and \to, \x, T
.endm

.macro orn to, x, y
    not T, \y
    or \to, \x, T
.endm
#endif

/* to = x ^ (y >>> n), where `to` is not x. */
.macro xor_rotated to, x, y, n
    .if \n
    rori \to, \y, \n
    xor \to, \to, \x
    .else
    xor \to, \x, \y
    .endif
.endm

/* The S-box, by the formulas of cortex_m3.S. Register x2 ends as y0, x0 as y3 and x3 as y4. */
.macro substitute x0, x1, x2, x3, x4, y1, y2
    xor \x2, \x2, \x1 /* a */
    xor \y1, \x1, \x3
    orn \y2, \x3, \x4
    xor \x3, \x3, \x4 /* u */
    xor \x4, \x4, \x0 /* c */
    or \y1, \y1, \x2
    xor \y1, \y1, \x4
    xor \y2, \y2, \x2
    or \x0, \x0, \x3
    xor \x0, \x0, \x2
    andn \x2, \x2, \x1
    andn \x1, \x1, \x4
    xor \x3, \x3, \x1
    xor \x2, \x2, \x4
    xor \x2, \x2, \x3
.endm

.macro transfer op
    .set .Loffset, 0
    .irp half, E0, O0, E1, O1, E2, O2, E3, O3, E4, O4
    \op \half, .Loffset(a0)
    .set .Loffset, .Loffset + 4
    .endr
.endm

/* The length of a round depends on -march, so a table holds their addresses, in their order. */
    .section .rodata.ascon_permute, "a"
    .balign 4
.Lentries:

    .section .text.ascon_permute, "ax", @progbits
    .balign 4
    .global ascon_permute
    .type ascon_permute, @function
ascon_permute:
    slli a1, a1, 2
    lla T, .Lentries
    sub T, T, a1
    lw T, 4 * ASCON_MAX_ROUNDS(T)
    transfer lw
    jr T

    .set .Lrounds_left, 12
    .irp constant, CONSTANTS
    .if .Lrounds_left <= ASCON_MAX_ROUNDS
    .pushsection .rodata.ascon_permute
    .word 1f
    .popsection
1:  xori E2, E2, \constant >> 4
    xori O2, O2, \constant & 15
    substitute_and_diffuse
    .endif
    .set .Lrounds_left, .Lrounds_left - 1
    .endr

    transfer sw
    ret
    .size ascon_permute, . - ascon_permute
