/* SPDX-License-Identifier: MIT */
/*
 * ascon_permute for Cortex-M0+, on the bit-interleaved state. ASCON_SMALL and ASCON_MAX_ROUNDS are
 * as in cortex_m3.S. Only the low registers can compute, so the two halves take turns in them.
 *
 *   E0-E4  even bits of the five words; from the second S-box to the diffusion, odd bits
 *   H0-H4  high registers, where the other half waits
 *   A, B   temporaries
 *   R      amount of a rotation, or the odd bits of the round constant
 *   lr     the number of rounds or, in the loop, the next round constant
 */
#ifndef ASCON_SMALL
#define ASCON_SMALL 0
#endif
#ifndef ASCON_MAX_ROUNDS
#define ASCON_MAX_ROUNDS 12
#endif

/* In this order, two ldm fetch the whole state. */
#define A r0
#define E0 r1
#define E3 r2
#define E1 r3
#define B r4
#define E2 r5
#define E4 r6
#define R r7
#define H0 r8
#define H1 r9
#define H2 r10
#define H3 r11
#define H4 r12

#define ROUND_BYTES 244

#include "interleaved.inc"

    .syntax unified
    .thumb

/* The S-box, by the formulas of cortex_m3.S. Register x2 ends as y0, x0 as y3 and x3 as y4. */
.macro substitute x0, x1, x2, x3, x4, y1, y2
    eors \x2, \x1 /* a */
    movs \y1, \x1
    eors \y1, \x3
    orrs \y1, \x2
    mvns \y2, \x4
    orrs \y2, \x3
    eors \y2, \x2
    eors \x3, \x4 /* u */
    eors \x4, \x0 /* c */
    eors \y1, \x4
    orrs \x0, \x3
    eors \x0, \x2
    bics \x2, \x1
    bics \x1, \x4
    eors \x3, \x1
    eors \x2, \x4
    eors \x2, \x3
.endm

.macro exchange to, high, from
    mov \to, \high
    mov \high, \from
.endm

/* x >>>= n, and then to ^= y. R is loaded unless it holds n already. */
.macro rotate_then_xor x, n, to, y
    .if .Lamount != \n
    .set .Lamount, \n
    movs R, #\n
    .endif
    rors \x, R
    eors \to, \y
.endm

/*
 * x ^= (x >>> a) ^ (x >>> b), for an odd a. The even bits move from `high` to `even`, and the odd
 * bits from `odd` to `high`. The even bits are finished first, so that one copy of each will do.
 */
.macro diffuse even, odd, high, a, b
    movs \even, \odd
    mov A, \high
    .if \b & 1
    rotate_then_xor \even, ((\b-\a)/2), \even, \odd
    rotate_then_xor \even, (\a/2), \even, A
    rotate_then_xor A, (\a/2+1), \odd, A
    rotate_then_xor A, ((\b-\a)/2), \odd, A
    .else
    /* x ^ ((x ^ (x >>> (a - b))) >>> b) */
    rotate_then_xor \even, (((\a-\b)&63)/2), \even, A
    rotate_then_xor \even, (\b/2), \even, A
    rotate_then_xor A, (((\a-\b)&63)/2+1), A, \odd
    rotate_then_xor A, (\b/2), \odd, A
    .endif
    mov \high, \odd
.endm

/* B and R hold the even and odd bits of the constant. Each step frees the next one's register. */
.macro round
    eors E2, B
    substitute E0, E1, E2, E3, E4, A, B
    exchange E1, H2, B
    exchange B, H3, E0
    exchange E0, H0, E2
    exchange E2, H1, A
    exchange A, H4, E3
    eors E1, R
    substitute E0, E2, E1, B, A, E4, E3
    .set .Lamount, 0
    diffuse E2, E3, H2, 1, 6
    diffuse E3, E0, H3, 17, 10
    diffuse E0, E1, H0, 19, 28
    diffuse E1, E4, H1, 39, 61
    diffuse E4, B, H4, 7, 41
.endm

    .section .text.ascon_permute, "ax", %progbits
    .balign 4
    .global ascon_permute
    .type ascon_permute, %function
ascon_permute:
    push {r4-r7, lr}
    mov lr, r1
    mov r4, r8
    mov r5, r9
    mov r6, r10
    mov r7, r11
    push {r0, r4-r7}
    ldm A!, {E0, E3, E1, B, E2, E4}
    mov H0, E3
    mov H1, B
    mov H2, E4
    ldm A!, {E3, B, E4, R}
    mov H3, B
    mov H4, R
    mov B, lr

#if ASCON_SMALL
    adr A, .Lconstants_end
    lsls B, #1
    subs A, B
    ldrb B, [A]
.Lround:
    ldrb R, [A, #1]
    adds A, #2
    mov lr, A
    round
    mov A, lr
    ldrb B, [A]
    cmp B, #0
    bne .Lround
#else
    /* Every round has the same length, so the entry lies a number of lengths after the first. */
    movs A, #ASCON_MAX_ROUNDS
    subs A, B
    movs B, #ROUND_BYTES
    muls A, B
    add pc, A
    nop /* never run: pc reads as the address after it */
.Lrounds:
    .set .Lrounds_left, 12
    .irp constant, CONSTANTS
    .if .Lrounds_left <= ASCON_MAX_ROUNDS
    movs B, #\constant >> 4
    movs R, #\constant & 15
    round
    /* Fails to assemble if a round outgrows ROUND_BYTES. */
    .org .Lrounds + (ASCON_MAX_ROUNDS + 1 - .Lrounds_left) * ROUND_BYTES
    .endif
    .set .Lrounds_left, .Lrounds_left - 1
    .endr
#endif

    /* The last two words go first, to free their registers for the odd bits of the others. */
    ldr A, [sp]
    adds A, #24
    mov B, H3
    mov R, H4
    stm A!, {E3, B, E4, R}
    subs A, #40
    mov E3, H0
    mov B, H1
    mov E4, H2
    stm A!, {E0, E3, E1, B, E2, E4}
    pop {r0, r4-r7}
    mov r8, r4
    mov r9, r5
    mov r10, r6
    mov r11, r7
    pop {r4-r7, pc}

#if ASCON_SMALL
    .balign 4
    .irp constant, CONSTANTS
    .byte \constant >> 4, \constant & 15
    .endr
.Lconstants_end:
    .byte 0, 0
#endif
    .size ascon_permute, . - ascon_permute
