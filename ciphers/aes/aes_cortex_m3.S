/* SPDX-License-Identifier: MIT */
/*
 * AES-128 for ARMv7-M with one table of 1 KB, unrolled.
 *
 * r1      the table           r0, r6, r8, r12    the columns, in even rounds
 * r2-r5   one column's rows   r7, r9, r10, r12   the columns, in odd rounds
 * r11     the round keys      lr                 the mask of an offset in the table
 *
 * Loads stand together, because each one that follows another takes one cycle instead of two.
 * Those from the table have 16-bit encodings, since they take the bus from instruction fetches.
 */
#include "cortex_m3.inc"
#include "sbox.h"

#define table r1
#define keys r11
#define mask lr
#define EVEN r0, r6, r8, r12
#define ODD r7, r9, r10, r12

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
    .set    aes_sbox, aes_columns + 1

.macro split column
    and     r2, mask, \column, lsl #2
    and     r3, mask, \column, lsr #6
    and     r4, mask, \column, lsr #14
    and     r5, mask, \column, lsr #22
.endm

.macro look_up load
    .irp    row, r2, r3, r4, r5
    \load   \row, [table, \row]
    .endr
.endm

.macro add_rows out0, out1, out2, out3
    eors    \out0, r2
    eor     \out1, \out1, r3, ror #24
    eor     \out2, \out2, r4, ror #16
    eor     \out3, \out3, r5, ror #8
.endm

.macro add_column load, column, outs:vararg
    split   \column
    look_up \load
    add_rows \outs
.endm

/*
 * From a to b. ShiftRows sends row r of column c to column c - r. Column 3 goes first, which frees
 * the register that a and b share.
 */
.macro round load, a0, a1, a2, a3, b0, b1, b2, b3
    split   \a3
    look_up \load
    ldm     keys!, {\b0, \b1, \b2, \b3}
    add_rows \b3, \b2, \b1, \b0
    add_column \load, \a0, \b0, \b3, \b2, \b1
    add_column \load, \a1, \b1, \b0, \b3, \b2
    add_column \load, \a2, \b2, \b1, \b0, \b3
.endm

    .section .text.aes_encrypt, "ax", %progbits
    .global aes_encrypt
    .type   aes_encrypt, %function
    .balign 4
aes_encrypt:
    push    {r1, r4-r11, lr}
    add     keys, r0, #16
    move_block ldr, r0, r2, r3, r4, r5
    move_block ldr, r1, EVEN
    eors    r0, r2
    eors    r6, r3
    eor     r8, r4
    eor     r12, r5
    movw    table, #:lower16:aes_columns
    movt    table, #:upper16:aes_columns
    mov     mask, #0xFF << 2
    .rept   4
    round   ldr, EVEN, ODD
    round   ldr, ODD, EVEN
    .endr
    round   ldr, EVEN, ODD
    /* The last round has no MixColumns, and byte 1 of an entry is the plain S-box. */
    adds    table, #1
    round   ldrb, ODD, EVEN
    pop     {r1}
    move_block str, r1, EVEN
    pop     {r4-r11, pc}
    .size   aes_encrypt, . - aes_encrypt

/* A store takes one cycle if it stands between other instructions. */
.macro store_column column
    str     \column, [r0, #key_offset]
    .set    key_offset, key_offset + 4
.endm

/* Here r0 points to the round keys, and the columns of the latest are r6, r7, r8 and r12. */
    .section .text.aes_set_key, "ax", %progbits
    .global aes_set_key
    .type   aes_set_key, %function
    .balign 4
aes_set_key:
    push    {r4-r8, lr}
    move_block ldr, r1, r6, r7, r8, r12
    movw    table, #:lower16:aes_sbox
    movt    table, #:upper16:aes_sbox
    mov     mask, #0xFF << 2
    .set    key_offset, 0
    .irp    constant, 0x01, 0x02, 0x04, 0x08, 0x10, 0x20, 0x40, 0x80, 0x1B, 0x36
    split   r12
    store_column r6
    eor     r6, #\constant
    look_up ldrb
    /* RotWord moves each byte up by one row. */
    eors    r6, r3
    eor     r6, r6, r4, lsl #8
    eor     r6, r6, r5, lsl #16
    eor     r6, r6, r2, lsl #24
    store_column r7
    eors    r7, r6
    store_column r8
    eor     r8, r7
    store_column r12
    eor     r12, r8
    .endr
    .irp    column, r6, r7, r8, r12
    store_column \column
    .endr
    pop     {r4-r8, pc}
    .size   aes_set_key, . - aes_set_key
