/* SPDX-License-Identifier: MIT */
/*
 * The ChaCha20 block function for ARMv7-M. The state's rows are a, b, c and d.
 *
 * r0-r3  row a      r8, r9        half of row c, which changes twice in a double round
 * r4-r7  row b      r10-r12, lr   row d
 * stack  row c, the double rounds left, the arguments
 *
 * No rotation is executed in a round. Rows b and d owe their last one, which shifted operands make
 * up for.
 */
#include "chacha20.h"

#define B_OWES 7
#define D_OWES 8

#define ROW_C 0
#define ROUNDS_LEFT 16
#define BLOCK 20
#define KEY 24
#define NONCE 28
#define COUNTER 32

    .syntax unified
    .thumb

.macro quarter_round a, b, c, d
    add     \a, \a, \b, ror #32 - B_OWES
    eor     \d, \a, \d, ror #32 - D_OWES
    add     \c, \c, \d, ror #32 - 16
    eor     \b, \c, \b, ror #32 - B_OWES
    add     \a, \a, \b, ror #32 - 12
    eor     \d, \a, \d, ror #32 - 16
    add     \c, \c, \d, ror #32 - D_OWES
    eor     \b, \c, \b, ror #32 - 12
.endm

/* A word at a time: ldm would need an aligned address, and strd is slower. */
.macro words op, base, offset, registers:vararg
    .set    at, \offset
    .irp    register, \registers
    \op     \register, [\base, #at]
    .set    at, at + 4
    .endr
.endm

/* Adds a row to the input words in r0-r3, and writes the sums at r8. */
.macro put_row x0, x1, x2, x3, owes
    add     r0, r0, \x0, ror #32 - \owes
    add     r1, r1, \x1, ror #32 - \owes
    add     r2, r2, \x2, ror #32 - \owes
    add     r3, r3, \x3, ror #32 - \owes
    stm     r8!, {r0-r3}
.endm

    .section .text.chacha20_keystream, "ax", %progbits
    .global chacha20_keystream
    .type   chacha20_keystream, %function
    .balign 4
chacha20_keystream:
    push    {r0-r11, lr}
    sub     sp, #BLOCK
    words   ldr, r1, 0, r4, r5, r6, r7, r8, r9, r10, r11
    words   str, sp, (ROW_C + 8), r10, r11
    words   ldr, r2, 0, r11, r12, lr
    ror     r10, r3, #D_OWES
    .irp    d, r11, r12, lr
    ror     \d, \d, #D_OWES
    .endr
    .irp    b, r4, r5, r6, r7
    ror     \b, \b, #B_OWES
    .endr
    movs    r0, #CHACHA20_DOUBLE_ROUNDS
    str     r0, [sp, #ROUNDS_LEFT]
    adr     r0, .Lconstants
    ldm     r0, {r0-r3}

    .balign 4
.Ldouble_round:
    quarter_round r0, r4, r8, r10
    quarter_round r1, r5, r9, r11
    words   str, sp, ROW_C, r8, r9
    words   ldr, sp, (ROW_C + 8), r8, r9
    quarter_round r2, r6, r8, r12
    quarter_round r3, r7, r9, lr
    quarter_round r0, r5, r8, lr
    quarter_round r1, r6, r9, r10
    words   str, sp, (ROW_C + 8), r8, r9
    ldr     r9, [sp, #ROUNDS_LEFT]
    ldr     r8, [sp, #ROW_C]
    subs    r9, #1                      /* the flags last until the branch */
    str     r9, [sp, #ROUNDS_LEFT]
    ldr     r9, [sp, #ROW_C + 4]
    quarter_round r2, r7, r8, r11
    quarter_round r3, r4, r9, r12
    bne     .Ldouble_round

    words   str, sp, ROW_C, r8, r9
    ldrd    r8, r9, .Lconstants
    add     r0, r8
    add     r1, r9
    ldrd    r8, r9, .Lconstants + 8
    add     r2, r8
    add     r3, r9
    words   ldr, sp, BLOCK, r8, r9
    stm     r8!, {r0-r3}
    words   ldr, r9, 0, r0, r1, r2, r3
    put_row r4, r5, r6, r7, B_OWES
    words   ldr, r9, 16, r0, r1, r2, r3
    pop     {r4-r7}
    add     r0, r4
    add     r1, r5
    add     r2, r6
    add     r3, r7
    stm     r8!, {r0-r3}
    words   ldr, sp, (NONCE - ROUNDS_LEFT), r3, r0
    words   ldr, r3, 0, r1, r2, r3
    put_row r10, r11, r12, lr, D_OWES
    add     sp, #COUNTER + 4 - ROUNDS_LEFT
    pop     {r4-r11, pc}

    .balign 4
.Lconstants:
    .word   CHACHA20_CONSTANTS
    .size   chacha20_keystream, . - chacha20_keystream
