/* SPDX-License-Identifier: MIT */
/*
 * AES-128 for MSP430, with the state in registers. A byte's share of its new column is two words,
 * and each comes from one of four tables of 512 bytes.
 *
 * r4, r6, r8, r10  rows 0 and 1 of each column     r12       the round key     r13  a table index
 * r5, r7, r9, r11  rows 2 and 3                    r14, r15  temporary
 * stack  the address of the last round's first key, the block's address
 */
#include "msp430.inc"
#include "sbox.h"

#define top0 r4
#define low0 r5
#define top1 r6
#define low1 r7
#define top2 r8
#define low2 r9
#define top3 r10
#define low3 r11
#define COLUMNS top0, low0, top1, low1, top2, low2, top3, low3
#define key r12
#define index r13
#define t r14
#define u r15

/* Table times_AB has A * S[i] in the low byte of word i, and B * S[i] in the high byte. */
#define LISTED(s) s
.macro table a, b
    .type   aes_times_\a\b, @object
aes_times_\a\b:
    .irp    s, AES_SBOX_VALUES(LISTED)
    .set    .Ltwice, (\s << 1) ^ ((\s >> 7) * 0x11B)
    .byte   ((\a & 1) * \s) ^ ((\a >> 1) * .Ltwice), ((\b & 1) * \s) ^ ((\b >> 1) * .Ltwice)
    .endr
    .size   aes_times_\a\b, 512
.endm

    .section .rodata.aes_tables, "a", @progbits
    .balign 2
    table   1, 1
    table   1, 3
    table   2, 1
    table   3, 2

/* `to` = the place in a table for the word's first byte, or for its second. */
.macro first_index word, to=index
    mov.b   \word, \to
    rla     \to
.endm

.macro second_index word, to=index
    .ifnc   \word, \to
    mov     \word, \to
    .endif
    swpb    \to
    first_index \to, \to
.endm

/* Adds to a new column the shares of its rows 0 and 2, which are the first bytes of two words. */
.macro add_even_rows top, low, row0, row2
    first_index \row0
    xor     aes_times_21(index), \top
    xor     aes_times_13(index), \low
    first_index \row2
    xor     aes_times_13(index), \top
    xor     aes_times_21(index), \low
.endm

/* Starts a new column from its rows 1 and 3, the second bytes of two words, which may be itself. */
.macro start_odd_rows top, low, row1, row3
    second_index \row1, \top
    second_index \row3, \low
    mov     aes_times_11(\top), index
    mov     aes_times_32(\top), \top
    xor     aes_times_11(\low), \top
    mov     aes_times_32(\low), \low
    xor     index, \low
.endm

/* t = the substitutes of the first byte of one word and of the second byte of another. */
.macro substitute first, second
    second_index \second
    mov.b   aes_times_11(index), t
    swpb    t
    first_index \first
    mov.b   aes_times_11(index), index
    xor     index, t
.endm

.macro add_round_key
    .irp    word, COLUMNS
    xor     @key+, \word
    .endr
.endm

/* The word at `offset` of the block, which u points to, after the last round. */
.macro finish offset, first, second
    substitute \first, \second
    xor     @key+, t
    mov     t, \offset(u)
.endm

    .section .text.aes_encrypt, "ax", @progbits
    .global aes_encrypt
    .type   aes_encrypt, @function
    .balign 2
aes_encrypt:
    save_registers
    push    r13
    .irp    word, COLUMNS
    mov     @r13+, \word
    .endr
    mov     key, t
    add     #9 * 16, t
    push    t

.Lround:
    add_round_key
    /* From column 3 down, each new column uses up two words, whose registers the next one takes. */
    start_odd_rows t, u, top0, low2
    add_even_rows  t, u, top3, low1
    start_odd_rows top3, low1, top3, low1
    add_even_rows  top3, low1, top2, low0
    start_odd_rows top2, low0, top2, low0
    add_even_rows  top2, low0, top1, low3
    start_odd_rows top1, low3, top1, low3
    add_even_rows  top1, low3, top0, low2
    mov     top1, top0
    mov     top2, top1
    mov     top3, top2
    mov     t, top3
    mov     low1, low2
    mov     low0, low1
    mov     low3, low0
    mov     u, low3
    cmp     @r1, key
    jne     .Lround

    add_round_key
    incd    r1
    pop     u
    finish  0, top0, top1
    finish  2, low2, low3
    finish  4, top1, top2
    finish  6, low3, low0
    finish  8, top2, top3
    finish  10, low0, low1
    finish  12, top3, top0
    finish  14, low1, low2
    restore_and_return
    .size   aes_encrypt, . - aes_encrypt

/* The columns hold the latest round key. */
#define constant r15

    .section .text.aes_set_key, "ax", @progbits
    .global aes_set_key
    .type   aes_set_key, @function
    .balign 2
aes_set_key:
    save_registers
    .irp    word, COLUMNS
    mov.b   @r13+, \word
    mov.b   @r13+, t
    swpb    t
    xor     t, \word
    .endr
    mov     #1, constant
    jmp     .Lstore

.Lround_key:
    /* With their bytes swapped, these two are RotWord and SubWord of column 3. */
    substitute low3, top3
    swpb    t
    xor     t, top0
    substitute top3, low3
    swpb    t
    xor     t, low0
    xor     constant, top0
    xor     top0, top1
    xor     low0, low1
    xor     top1, top2
    xor     low1, low2
    xor     top2, top3
    xor     low2, low3
    add     #16, key
    rla.b   constant
    jnc     .Lstore
    mov     #0x1B, constant
.Lstore:
    .set    .Loffset, 0
    .irp    word, COLUMNS
    mov     \word, .Loffset(key)
    .set    .Loffset, .Loffset + 2
    .endr
    cmp     #0x36 << 1, constant /* 0x36 is the tenth constant. */
    jne     .Lround_key
    restore_and_return
    .size   aes_set_key, . - aes_set_key
