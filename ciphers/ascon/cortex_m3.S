/* SPDX-License-Identifier: MIT */
/*
 * ascon_permute for Cortex-M3, on the bit-interleaved state. With ASCON_SMALL it is one round in
 * a loop. Without, the last ASCON_MAX_ROUNDS rounds are unrolled and a call jumps into them; lower
 * that from 12 only if no call asks for more.
 *
 *   E0-E4    even bits of the five words: in low registers, for 16-bit instructions
 *   O0-O4    odd bits
 *   A, B, C  temporaries
 *   lr       the state or, if small, the next round constant
 */
#ifndef ASCON_SMALL
#define ASCON_SMALL 0
#endif
#ifndef ASCON_MAX_ROUNDS
#define ASCON_MAX_ROUNDS 12
#endif

#define A r0
#define B r1
#define E0 r2
#define E1 r3
#define E2 r4
#define E3 r5
#define E4 r6
#define O0 r8
#define O1 r9
#define O2 r7
#define O3 r10
#define O4 r11
#define C r12

#include "cortex_m3.inc"
#include "round.inc"

    .syntax unified
    .thumb

.macro transfer op, state
    \op E0, O0, [\state]
    \op E1, O1, [\state, #8]
    \op E2, O2, [\state, #16]
    \op E3, O3, [\state, #24]
    \op E4, O4, [\state, #32]
.endm

/*
 * The S-box. With a = x1 ^ x2, u = x3 ^ x4 and c = x0 ^ x4:
 *
 *   y1 = c ^ (a | (x1 ^ x3))    y2 = a ^ (x3 | ~x4)    y3 = a ^ (x0 | u)
 *   y4 = u ^ (x1 & ~c)          y0 = y4 ^ c ^ (a & ~x1)
 *
 * Register x2 ends as y0, x0 as y3 and x3 as y4; x1 and x4 are then free.
 */
.macro substitute x0, x1, x2, x3, x4, y1, y2
    eors \x2, \x1 /* a */
    eor \y1, \x1, \x3
    orn \y2, \x3, \x4
    eors \x3, \x4 /* u */
    eors \x4, \x0 /* c */
    orrs \y1, \x2
    eors \y1, \x4
    eors \y2, \x2
    orrs \x0, \x3
    eors \x0, \x2
    bics \x2, \x1
    bics \x1, \x4
    eors \x3, \x1
    eors \x2, \x4
    eors \x2, \x3
.endm

    .section .text.ascon_permute, "ax", %progbits
    .balign 4
    .global ascon_permute
    .type ascon_permute, %function
ascon_permute:
#if ASCON_SMALL
    push {r0, r4-r11, lr}
    transfer ldrd, r0
    adr r0, .Lconstants_end
    sub lr, r0, r1
    ldrb A, [lr]
.Lround:
    eor E2, E2, A, lsr #4
    and A, A, #15
    eors O2, A
    substitute_and_diffuse
    ldrb A, [lr, #1]!
    cmp A, #0
    bne .Lround
    pop {r0}
    transfer strd, r0
    pop {r4-r11, pc}

    .balign 4
    .byte CONSTANTS
.Lconstants_end:
    .byte 0, 0
#else
    push {r4-r11, lr}
    mov lr, r0
    /* Every round has the same length, so the entry lies that many lengths before their end. */
    movs r2, #ROUND_BYTES
    muls r1, r2
    adr.w r2, .Lrounds_end + 1
    subs r1, r2, r1
    transfer ldrd, r0
    bx r1

    .balign 4
.Lrounds:
    .set .Lrounds_left, 12
    .irp constant, CONSTANTS
    .if .Lrounds_left <= ASCON_MAX_ROUNDS
    eor E2, E2, #\constant >> 4
    eor O2, O2, #\constant & 15
    substitute_and_diffuse
    /* Fails to assemble if a round outgrows ROUND_BYTES. */
    .org .Lrounds + (ASCON_MAX_ROUNDS + 1 - .Lrounds_left) * ROUND_BYTES
    .endif
    .set .Lrounds_left, .Lrounds_left - 1
    .endr
.Lrounds_end:
    transfer strd, lr
    pop {r4-r11, pc}
#endif
    .size ascon_permute, . - ascon_permute
