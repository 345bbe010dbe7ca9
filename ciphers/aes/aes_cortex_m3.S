/* SPDX-License-Identifier: MIT */
/*
 * AES-128 for ARMv7-M with one table of 1 KB, unrolled.
 *
 * r0       the round keys                r1          the table
 * r2-r5    the columns, in even rounds   r10-r12, lr temporaries
 * r6-r9    the columns, in odd rounds    stack       the block's address
 *
 * Loads stand together, because each one that follows another takes one cycle instead of two.
 */
#include "sbox.h"

#define keys r0
#define table r1
#define EVEN r2, r3, r4, r5
#define ODD r6, r7, r8, r9
#define SPARE r10, r11, r12, lr

    .syntax unified
    .thumb

/* What a byte in row 0 adds to its column: (2s, s, s, 3s). Other rows add a rotation of that. */
.macro entry s
    .set    twice, (\s << 1) ^ ((\s >> 7) * 0x11B)
    .byte   twice, \s, \s, twice ^ \s
.endm
#define ENTRY(s) entry s;

    .section .rodata.aes_columns, "a", %progbits
    .balign 4
aes_columns:
    AES_SBOX_VALUES(ENTRY)

/* Leaves rows 0 to 2 of a column in registers of their own, and row 3 in the column's. */
.macro split row0, row1, row2, column
    uxtb    \row0, \column
    ubfx    \row1, \column, #8, #8
    ubfx    \row2, \column, #16, #8
    lsrs    \column, \column, #24
.endm

.macro look_up load, bytes:vararg
    .irp    byte, \bytes
    \load   \byte, [table, \byte, lsl #2]
    .endr
.endm

.macro add_rows out0, out1, out2, out3, row0, row1, row2, row3
    eors    \out0, \out0, \row0
    eor     \out1, \out1, \row1, ror #24
    eor     \out2, \out2, \row2, ror #16
    eor     \out3, \out3, \row3, ror #8
.endm

.macro load_round_key k0, k1, k2, k3
    .irp    column, \k0, \k1, \k2, \k3
    ldr     \column, [keys, #key_offset]
    .set    key_offset, key_offset + 4
    .endr
.endm

/* From a to b. ShiftRows sends row r of column c to column c - r. */
.macro round load, a0, a1, a2, a3, b0, b1, b2, b3, t0, t1, t2, t3
    split   \t0, \t1, \t2, \a0
    load_round_key \b0, \b1, \b2, \b3
    look_up \load, \t0, \t1, \t2, \a0
    add_rows \b0, \b3, \b2, \b1, \t0, \t1, \t2, \a0
    split   \a0, \t1, \t2, \a1
    look_up \load, \a0, \t1, \t2, \a1
    add_rows \b1, \b0, \b3, \b2, \a0, \t1, \t2, \a1
    split   \a0, \t0, \t1, \a2
    split   \a1, \t2, \t3, \a3
    look_up \load, \a0, \t0, \t1, \a2, \a1, \t2, \t3, \a3
    add_rows \b2, \b1, \b0, \b3, \a0, \t0, \t1, \a2
    add_rows \b3, \b2, \b1, \b0, \a1, \t2, \t3, \a3
.endm

    .section .text.aes_encrypt, "ax", %progbits
    .global aes_encrypt
    .type   aes_encrypt, %function
    .balign 4
aes_encrypt:
    push    {r1, r4-r11, lr}
    ldm     r1, {EVEN}
    .set    key_offset, 0
    load_round_key ODD
    movw    table, #:lower16:aes_columns
    movt    table, #:upper16:aes_columns
    eors    r2, r6
    eors    r3, r7
    eor     r4, r8
    eor     r5, r9
    .rept   4
    round   ldr, EVEN, ODD, SPARE
    round   ldr, ODD, EVEN, SPARE
    .endr
    round   ldr, EVEN, ODD, SPARE
    /* The last round has no MixColumns, and byte 1 of an entry is the plain S-box. */
    adds    table, #1
    round   ldrb, ODD, EVEN, SPARE
    pop     {r1}
    stm     r1, {EVEN}
    pop     {r4-r11, pc}
    .size   aes_encrypt, . - aes_encrypt

/* Here r2-r5 hold the latest round key, and r6, r7, r12 and lr the bytes of its last column. */
    .section .text.aes_set_key, "ax", %progbits
    .global aes_set_key
    .type   aes_set_key, %function
    .balign 4
aes_set_key:
    push    {r4-r7, lr}
    ldr     r2, [r1]
    ldr     r3, [r1, #4]
    ldr     r4, [r1, #8]
    ldr     r5, [r1, #12]
    ldr     table, =aes_columns + 1
    .irp    constant, 0x01, 0x02, 0x04, 0x08, 0x10, 0x20, 0x40, 0x80, 0x1B, 0x36
    uxtb    r6, r5
    ubfx    r12, r5, #8, #8
    ubfx    lr, r5, #16, #8
    lsrs    r7, r5, #24
    stm     keys!, {EVEN}
    look_up ldrb, r12, lr, r7, r6
    add_rows r2, r2, r2, r2, r12, lr, r7, r6
    eor     r2, #\constant
    eors    r3, r2
    eors    r4, r3
    eors    r5, r4
    .endr
    stm     keys!, {EVEN}
    pop     {r4-r7, pc}
    .ltorg
    .size   aes_set_key, . - aes_set_key
