/* SPDX-License-Identifier: MIT */
/*
 * Poly1305's blocks for the Cortex-M4, whose long multiplications always take one cycle. The
 * product of poly1305_packed.h is added up one word of h at a time.
 *
 * r0-r4  h, the sum with the block added      r10-r12, lr  the words of r, each later its s
 * r5-r9  a, the product and next sum          stack        the arguments
 */
#include "poly1305_packed.h"
#ifdef POLY1305_UMAAL

#define h0 r0
#define h1 r1
#define h2 r2
#define h3 r3
#define h4 r4
#define a0 r5
#define a1 r6
#define a2 r7
#define a3 r8
#define a4 r9
#define f3 r10
#define f2 r11
#define f1 r12
#define f0 lr
#define carry h0

#define DATA 4

    .syntax unified
    .thumb

/* a += h * (w, x, y, z), where w wraps around and so first turns from r into s. */
.macro add_row h, w, x, y, z
    add     \w, \w, \w, lsr #2
    movs    carry, #0
    umaal   a0, carry, \h, \w
    umaal   a1, carry, \h, \x
    umaal   a2, carry, \h, \y
    umaal   a3, carry, \h, \z
    add     a4, carry
.endm

    .section .text.poly1305_blocks, "ax", %progbits
    .global poly1305_blocks
    .type   poly1305_blocks, %function
    .balign 4
poly1305_blocks:
    push    {r0-r2, r4-r11, lr}
    ldm     r0, {a0-a4}
    add     f0, r0, #POLY1305_FACTORS
    mov     r4, r1
.Lblock:
    ldm     f0, {f3, f2, f1, f0}
    ldr     h0, [r4]
    ldr     h1, [r4, #4]
    ldr     h2, [r4, #8]
    ldr     h3, [r4, #12]
    adds    r4, #16
    str     r4, [sp, #DATA]
    adds    h0, a0
    adcs    h1, a1
    adcs    h2, a2
    adcs    h3, a3
    adc     h4, a4, #1

    umull   a0, a1, h0, f0
    movs    a2, #0
    mov     a3, a2
    mov     a4, a2
    umlal   a1, a2, h0, f1
    umlal   a2, a3, h0, f2
    umlal   a3, a4, h0, f3
    add_row h1, f3, f0, f1, f2
    add_row h2, f2, f3, f0, f1
    add_row h3, f1, f2, f3, f0

    /* h4's products fit in a word, and are added together with what lies above 2^130. */
    mla     a4, h4, f0, a4
    mul     h1, h4, f1
    mul     h2, h4, f2
    mul     h3, h4, f3
    bic     carry, a4, #3
    add     carry, carry, a4, lsr #2
    and     a4, a4, #3
    adds    a0, carry
    adcs    a1, h1
    adcs    a2, h2
    adcs    a3, h3
    adc     a4, a4, #0

    ldr     r0, [sp]
    ldr     r4, [sp, #DATA]
    ldr     r2, [sp, #DATA + 4]
    add     f0, r0, #POLY1305_FACTORS
    cmp     r4, r2
    bne     .Lblock
    stm     r0, {a0-a4}
    add     sp, #12
    pop     {r4-r11, pc}
    .size   poly1305_blocks, . - poly1305_blocks
#endif
