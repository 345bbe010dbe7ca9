/* SPDX-License-Identifier: MIT */
/*
 * The ChaCha20 block function for AVR. The state lies in the block, and its rows are a, b, c and d.
 *
 * r2-r9    half of row a, which changes twice in a double round      r26    16
 * r10-r13  b      r18-r21  d                                         r27    double rounds left
 * r14-r17  c      r22-r25  b after its turn by 12                    r0:r1  products
 * Z        the block
 *
 * Turns by whole bytes only rename registers.
 */
#include "chacha20.h"

/* A word is named by its first register. */
#define A0 2
#define A1 6
#define B 10
#define C 14
#define D 18
#define E 22
#define sixteen r26
#define rounds r27

/* The arguments, while the input is read. */
#define key 22
#define nonce 20
#define counter 16

.macro load to, index
    .irp    i, 0, 1, 2, 3
    ldd     \to + \i, Z + 4 * \index + \i
    .endr
.endm

/* In these macros, `bytes` is how far the word's registers have yet to be turned left. */
.macro store index, from, bytes=0
    .irp    i, 0, 1, 2, 3
    std     Z + 4 * \index + \i, \from + ((\i - \bytes) & 3)
    .endr
.endm

.macro add_word to, from, bytes=0
    add     \to, \from + (-\bytes & 3)
    .irp    i, 1, 2, 3
    adc     \to + \i, \from + ((\i - \bytes) & 3)
    .endr
.endm

.macro xor_word to, from, bytes=0
    .irp    i, 0, 1, 2, 3
    eor     \to + ((\i - \bytes) & 3), \from + \i
    .endr
.endm

/* `a` is a register, and the others are indices into the state. */
.macro quarter_round a, b, c, d
    load    B, \b
    load    C, \c
    load    D, \d
    add_word \a, B
    xor_word D, \a
    add_word C, D, 2
    xor_word B, C
    /* E = B turned left by 4, for which the multiplier is quicker than shifts. */
    mul     B, sixteen
    movw    E, r0
    mul     B + 2, sixteen
    movw    E + 2, r0
    mul     B + 1, sixteen
    or      E + 1, r0
    or      E + 2, r1
    mul     B + 3, sixteen
    or      E + 3, r0
    or      E, r1
    add_word \a, E, 1
    xor_word D, \a, 2
    add_word C, D, 3
    xor_word E, C, 1
    /* 7 = 8 - 1 */
    mov     r0, E
    lsr     r0
    .irp    i, 3, 2, 1, 0
    ror     E + \i
    .endr
    store   \b, E, 2
    store   \c, C
    store   \d, D, 3
.endm

.macro change_a from, to
    store   \from, A0
    store   (\from + 1), A1
    load    A0, \to
    load    A1, (\to + 1)
.endm

/* Writes byte i of an input word at Z, or adds it to what is there. */
.macro put_byte adding, i, byte
    .if \adding
    ld      r0, Z
    .if \i
    adc     r0, \byte
    .else
    add     r0, \byte
    .endif
    st      Z+, r0
    .else
    st      Z+, \byte
    .endif
.endm

.macro put_words adding, source, count
    movw    r26, \source
    ldi     r25, \count
1:  .irp    i, 0, 1, 2, 3
    ld      r24, X+
    put_byte \adding, \i, r24
    .endr
    dec     r25
    brne    1b
.endm

/* Leaves Z after the block. */
.macro put_input adding
    .irp    constant, CHACHA20_CONSTANTS
    .irp    i, 0, 1, 2, 3
    ldi     r24, (\constant >> (8 * \i)) & 0xFF
    put_byte \adding, \i, r24
    .endr
    .endr
    put_words \adding, key, 8
    .irp    i, 0, 1, 2, 3
    put_byte \adding, \i, (counter + \i)
    .endr
    put_words \adding, nonce, 3
.endm

    .section .text.chacha20_keystream, "ax", @progbits
    .global chacha20_keystream
    .type   chacha20_keystream, @function
chacha20_keystream:
    .irp    saved, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23
    push    \saved
    .endr
    movw    r30, r24
    put_input 0
    subi    r30, CHACHA20_BLOCK_BYTES
    sbci    r31, 0
    ldi     sixteen, 16
    ldi     rounds, CHACHA20_DOUBLE_ROUNDS
    load    A0, 0
    load    A1, 1

.Ldouble_round:
    quarter_round A0, 4, 8, 12
    quarter_round A1, 5, 9, 13
    change_a 0, 2
    quarter_round A0, 6, 10, 14
    quarter_round A1, 7, 11, 15
    quarter_round A0, 7, 8, 13
    quarter_round A1, 4, 9, 14
    change_a 2, 0
    quarter_round A0, 5, 10, 15
    quarter_round A1, 6, 11, 12
    dec     rounds
    breq    .Ldone
    rjmp    .Ldouble_round

.Ldone:
    store   0, A0
    store   1, A1
    .irp    saved, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2
    pop     \saved
    .endr
    put_input 1
    clr     r1
    ret
    .size   chacha20_keystream, . - chacha20_keystream
