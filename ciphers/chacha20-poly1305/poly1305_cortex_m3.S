/* SPDX-License-Identifier: MIT */
/*
 * Poly1305's blocks for the Cortex-M3. Its long multiplications take a time that depends on the
 * operands, so the product is made of ten limbs of 13 bits, whose columns fit in a word.
 *
 * r0-r4  five limbs                           r10-r12  factors
 * r5-r9  the sum, or five limbs or columns    lr       the next factors' address
 *
 * Column i is the sum of h[j] * f(i - j), where f(d) is limb d of r, or for a negative d five times
 * limb d + 10. With h cut into a low and a high half, three products of 5 by 5 do instead of four:
 *
 *     columns 0 to 4 = f(d) * (low + high) + (f(d - 5) - f(d)) * high
 *     columns 5 to 9 = f(d) * (low + high) + (f(d + 5) - f(d)) * low
 *
 * The state holds these three runs of factors, for d from -4 to 4. Parts may wrap around, but a
 * whole column is below 55 * 2^26, since only limb 9 of h has a 14th bit.
 */
#include "poly1305_packed.h"
#ifdef POLY1305_SHORT_LIMBS

#define factors lr
#define RUN_BYTES 36

    .syntax unified
    .thumb

/* A limb that starts at a bit of one word and ends in the next. */
.macro straddling limb, word, bit, next
    lsrs    \limb, \word, #\bit
    bfi     \limb, \next, #32 - \bit, #\bit + 13 - 32
.endm

/* Cuts the number in r5-r9 into limbs in r0-r9. */
.macro cut_into_limbs
    ubfx    r0, r5, #0, #13
    ubfx    r1, r5, #13, #13
    straddling r2, r5, 26, r6
    ubfx    r3, r6, #7, #13
    straddling r4, r6, 20, r7
    ubfx    r5, r7, #1, #13
    ubfx    r6, r7, #14, #13
    straddling r7, r7, 27, r8
    lsl     r9, r9, #11
    orr     r9, r9, r8, lsr #21
    ubfx    r8, r8, #8, #13
.endm

/* The terms of one d. With `fresh`, the first term of a column overwrites it. */
.macro diagonal factor, fresh
    .irp    column, 5, 6, 7, 8, 9
    .irp    limb, 0, 1, 2, 3, 4
    .if \column - 5 - \limb == d
    .if \fresh && \limb == 4
    mul     r\column, r\limb, \factor
    .else
    mla     r\column, r\limb, \factor, r\column
    .endif
    .endif
    .endr
    .endr
    .set    d, d + 1
.endm

/* r5-r9 += the next run of factors * r0-r4. */
.macro add_product fresh=0
    .set    d, -4
    .rept   3
    ldm     factors!, {r10-r12}
    diagonal r10, \fresh
    diagonal r11, \fresh
    diagonal r12, \fresh
    .endr
.endm

.macro carry_columns
    add     r6, r6, r5, lsr #13
    add     r7, r7, r6, lsr #13
    add     r8, r8, r7, lsr #13
    add     r9, r9, r8, lsr #13
.endm

    .section .text.poly1305_blocks, "ax", %progbits
    .global poly1305_blocks
    .type   poly1305_blocks, %function
    .balign 4
poly1305_blocks:
    push    {r0-r2, r4-r11, lr}
    ldm     r0, {r5-r9}
.Lblock:
    add     factors, r0, #POLY1305_FACTORS
    ldr     r0, [r1]
    ldr     r2, [r1, #4]
    ldr     r3, [r1, #8]
    ldr     r4, [r1, #12]
    adds    r1, #16
    str     r1, [sp, #4]
    adds    r5, r0
    adcs    r6, r2
    adcs    r7, r3
    adcs    r8, r4
    adc     r9, r9, #1
    cut_into_limbs

    /* Three words for the product's low half, and below them low and high. */
    sub     sp, #12
    push    {r0-r9}
    add     r0, r5
    add     r1, r6
    add     r2, r7
    add     r3, r8
    add     r4, r9
    add_product fresh=1
    /* The part that both halves share takes the place of high. */
    add     r10, sp, #20
    ldm     r10, {r0-r4}
    stm     r10, {r5-r9}

    add_product
    carry_columns
    bfi     r5, r6, #13, #13
    bfi     r5, r7, #26, #6
    ubfx    r6, r7, #6, #7
    bfi     r6, r8, #7, #13
    bfi     r6, r9, #20, #12
    str     r5, [sp, #40]
    str     r6, [sp, #44]
    str     r9, [sp, #48]

    pop     {r0-r9}
    add_product
    pop     {r0-r2}                     /* words 0 and 1, and column 4 */
    add     r5, r5, r2, lsr #13
    carry_columns
    ubfx    r2, r2, #12, #1
    bfi     r2, r5, #1, #13
    bfi     r2, r6, #14, #13
    bfi     r2, r7, #27, #5
    ubfx    r3, r7, #5, #8
    bfi     r3, r8, #8, #13
    bfi     r3, r9, #21, #11

    /* What lies above 2^130 comes back times 5. */
    lsr     r4, r9, #13
    ubfx    r9, r9, #11, #2
    add     r4, r4, r4, lsl #2
    adds    r5, r0, r4
    adcs    r6, r1, #0
    adcs    r7, r2, #0
    adcs    r8, r3, #0
    adc     r9, r9, #0

    ldm     sp, {r0-r2}
    cmp     r1, r2
    bne     .Lblock
    stm     r0, {r5-r9}
    add     sp, #12
    pop     {r4-r11, pc}
    .size   poly1305_blocks, . - poly1305_blocks

/* The three factors of one d, from f(d) and f(d + 5). f(d - 5) is five times the latter. */
.macro put_factors own, above
    str     \own, [factors, #4 * (d + 4)]
    sub     r10, \above, \own
    str     r10, [factors, #4 * (d + 4) + 2 * RUN_BYTES]
    add     r10, r10, \above, lsl #2
    str     r10, [factors, #4 * (d + 4) + RUN_BYTES]
    .set    d, d + 1
.endm

.macro put_wrapped limb, above
    add     r12, \limb, \limb, lsl #2
    put_factors r12, \above
.endm

    .section .text.poly1305_expand, "ax", %progbits
    .global poly1305_expand
    .type   poly1305_expand, %function
    .balign 4
poly1305_expand:
    push    {r4-r10, lr}
    add     factors, r0, #POLY1305_FACTORS
    ldrd    r8, r7, [factors]
    ldrd    r6, r5, [factors, #8]
    mov     r9, #0
    cut_into_limbs
    .set    d, -4
    put_wrapped r6, r1
    put_wrapped r7, r2
    put_wrapped r8, r3
    put_wrapped r9, r4
    put_factors r0, r5
    put_factors r1, r6
    put_factors r2, r7
    put_factors r3, r8
    put_factors r4, r9
    pop     {r4-r10, pc}
    .size   poly1305_expand, . - poly1305_expand
#endif
