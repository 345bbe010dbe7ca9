/* SPDX-License-Identifier: MIT */
/*
 * ghash_multiply for the Cortex-M3, whose long multiplications take a variable time. It adds the
 * key under a condition for each bit of the sum: a skipped EOR takes a cycle, as any other does.
 *
 * r0      a temporary                       r2-r9        the product
 * r1      one byte of each word of the sum  r10-r12, lr  the key
 * stack   the address of the first of those bytes
 */
#include "cortex_m3.inc"

#define bits r1

/* The offset in ghash_state. The key's words are factors 0, 1, 3 and 4. */
#define KEY_FACTORS 16

.macro add_key_if place, w0, w1, w2, w3
    lsls    r0, bits, #\place
    itttt   mi
    eormi   \w0, r10
    eormi   \w1, r11
    eormi   \w2, r12
    eormi   \w3, lr
.endm

    .section .text.ghash_multiply, "ax", %progbits
    .global ghash_multiply
    .type   ghash_multiply, %function
    .balign 4
ghash_multiply:
    push    {r4-r11, lr}
    ldr     lr, [r0, #KEY_FACTORS + 16]
    adds    r0, #3
    .irp    word, r2, r3, r4, r5, r6, r7, r8, r9
    movs    \word, #0
    .endr
1:  push    {r0}
    ldrb    bits, [r0, #12]
    ldrb    r10, [r0, #8]
    ldrb    r11, [r0, #4]
    ldrb    r12, [r0]
    bic     r0, #3
    orr     bits, bits, r10, lsl #8
    orr     bits, bits, r11, lsl #16
    orr     bits, bits, r12, lsl #24
    ldr     r10, [r0, #KEY_FACTORS]
    ldr     r11, [r0, #KEY_FACTORS + 4]
    ldr     r12, [r0, #KEY_FACTORS + 12]
    .irp    bit, 0, 1, 2, 3, 4, 5, 6, 7
    adds    r9, r9, r9
    .irp    word, r8, r7, r6, r5, r4, r3, r2
    adcs    \word, \word
    .endr
    add_key_if \bit, r3, r4, r5, r6
    add_key_if (\bit + 8), r4, r5, r6, r7
    add_key_if (\bit + 16), r5, r6, r7, r8
    add_key_if (\bit + 24), r6, r7, r8, r9
    .endr
    pop     {r0}
    /* The state is aligned, so this ends after the bytes at offset 0. */
    lsls    r1, r0, #30
    sub     r0, #1
    bne     1b
    adds    r0, #1
    reduce  r2, r3, r4, r5, r6, r7, r8, r9
    stm     r0!, {r2-r5}
    pop     {r4-r11, pc}
    .size   ghash_multiply, . - ghash_multiply
