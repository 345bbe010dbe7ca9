/* SPDX-License-Identifier: MIT */
/*
 * ghash_multiply for the Cortex-M4, whose long multiplications always take one cycle. The method
 * is that of ghash_multiply.c, with combs of every fourth bit.
 *
 * r0-r3   the combs of one factor    r8, r9    their product
 * r4-r7   those of the other         r10, r11  one comb of the product
 * r12, lr temporaries                stack     a cursor, then nine pairs of factors
 *
 * Each product, high word first, takes the place of its factors.
 */
#include "cortex_m3.inc"

#define COMB 0x11111111
#define KEY_FACTORS 16 /* The offset in ghash_state. */
#define PAIRS 4        /* The offset on the stack. */

/* Pushes the factors of two words of the sum, last first, each with its factor of the key. */
.macro push_factors first, high, low
    ldr     r10, [r0, #KEY_FACTORS + 4 * (\first + 2)]
    ldr     r8, [r0, #KEY_FACTORS + 4 * (\first + 1)]
    ldr     r6, [r0, #KEY_FACTORS + 4 * \first]
    mov     r5, \high
    mov     r7, \low
    eor     r9, r5, r7
    push    {r5-r10}
.endm

.macro split c0, c1, c2, c3
    and     \c3, \c0, #COMB << 3
    and     \c2, \c0, #COMB << 2
    and     \c1, \c0, #COMB << 1
    and     \c0, \c0, #COMB
.endm

/*
 * A product, or the sum of two. The sum is safe where their places with 8 ones lie 4 bits apart,
 * because no place then has more than 15.
 */
.macro multiply high, low, a, b, other_a, other_b
    umull   \low, \high, \a, \b
    .ifnb   \other_a
    umlal   \low, \high, \other_a, \other_b
    .endif
.endm

.macro add_product high, low, factors:vararg
    multiply r12, lr, \factors
    eor     \high, r12
    eor     \low, lr
.endm

.macro keep_comb place
    and     r10, #COMB << \place
    and     r11, #COMB << \place
    orr     r8, r10
    orr     r9, r11
.endm

/* Four words, from the products of two high words, two low words and their sums. */
.macro gather w0, w1, w2, w3
    pop     {\w0, \w1, \w2, \w3, r12, lr}
    eors    \w1, \w2
    eor     \w2, \w1, lr
    eors    \w2, \w3
    eors    \w1, \w0
    eor     \w1, r12
.endm

.macro add_middle low, high, middle
    eor     \middle, \low
    eor     \middle, \high
.endm

    .section .text.ghash_multiply, "ax", %progbits
    .global ghash_multiply
    .type   ghash_multiply, %function
    .balign 4
ghash_multiply:
    push    {r0, r4-r11, lr}
    ldm     r0, {r1-r4}
    eor     r11, r1, r3
    eor     r12, r2, r4
    push_factors 6, r11, r12
    push_factors 3, r3, r4
    push_factors 0, r1, r2
    add     r1, sp, #9 * 8
    sub     sp, #PAIRS
1:  ldrd    r0, r4, [r1, #-8]!
    str     r1, [sp]
    split   r0, r1, r2, r3
    split   r4, r5, r6, r7

    multiply r8, r9, r0, r4, r1, r7
    add_product r8, r9, r2, r6
    add_product r8, r9, r3, r5
    and     r8, #COMB
    and     r9, #COMB

    multiply r10, r11, r0, r5, r2, r7
    add_product r10, r11, r1, r4, r3, r6
    keep_comb 1

    multiply r10, r11, r0, r6, r3, r7
    add_product r10, r11, r1, r5
    add_product r10, r11, r2, r4
    keep_comb 2

    multiply r10, r11, r0, r7
    add_product r10, r11, r1, r6
    add_product r10, r11, r2, r5
    add_product r10, r11, r3, r4
    ldr     r1, [sp]
    keep_comb 3

    str     r8, [r1]
    str     r9, [r1, #4]
    add     r0, sp, #PAIRS
    cmp     r1, r0
    bne     1b

    add     sp, #PAIRS
    gather  r0, r1, r2, r3
    gather  r4, r5, r6, r7
    gather  r8, r9, r10, r11
    add_middle r0, r4, r8
    add_middle r1, r5, r9
    add_middle r2, r6, r10
    add_middle r3, r7, r11
    eor     r2, r8
    eor     r3, r9
    eor     r4, r10
    eor     r5, r11
    pop     {r12}
    reduce  r0, r1, r2, r3, r4, r5, r6, r7
    stm     r12, {r0-r3}
    pop     {r4-r11, pc}
    .size   ghash_multiply, . - ghash_multiply
