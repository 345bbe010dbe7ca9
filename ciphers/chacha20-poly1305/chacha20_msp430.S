/* SPDX-License-Identifier: MIT */
/*
 * The ChaCha20 block function for MSP430. The state lies in the block, and its rows are a, b, c
 * and d.
 *
 * r4:r5, r6:r7  half of row a, which changes twice in a double round      r12  the block
 * r8:r9  b      r10:r11  c      r13:r14  d                                r15  temporary
 * stack  the double rounds left, the arguments
 *
 * Turns by 16 only rename registers.
 */
#include "chacha20.h"

#define A0 r4, r5
#define A1 r6, r7
#define b_lo r8
#define b_hi r9
#define c_lo r10
#define c_hi r11
#define d_lo r13
#define d_hi r14
#define block r12
#define t r15

/* The arguments, while the input is read. The counter's high half lies above the return address. */
#define key r13
#define nonce r14
#define counter_lo r15
#define counter_hi 16(r1)

.macro load lo, hi, index
    mov     4 * \index(block), \lo
    mov     4 * \index + 2(block), \hi
.endm

.macro store lo, hi, index
    mov     \lo, 4 * \index(block)
    mov     \hi, 4 * \index + 2(block)
.endm

/* x += y, then z ^= x. */
.macro add_xor x_lo, x_hi, y_lo, y_hi, z_lo, z_hi
    add     \y_lo, \x_lo
    addc    \y_hi, \x_hi
    xor     \x_lo, \z_lo
    xor     \x_hi, \z_hi
.endm

.macro turn_right lo, hi, bits
    .rept   \bits
    bit     #1, \lo
    rrc     \hi
    rrc     \lo
    .endr
.endm

/* Turns right by 8: exchanges the low bytes of the halves, then swaps the bytes of each. */
.macro turn_byte lo, hi
    mov.b   \lo, t
    xor.b   \hi, t
    xor     t, \lo
    xor     t, \hi
    swpb    \lo
    swpb    \hi
.endm

/* `a` is in registers, and the others are indices into the state. */
.macro quarter_round a_lo, a_hi, b, c, d
    load    b_lo, b_hi, \b
    load    c_lo, c_hi, \c
    load    d_lo, d_hi, \d
    add_xor \a_lo, \a_hi, b_lo, b_hi, d_lo, d_hi
    add_xor c_lo, c_hi, d_hi, d_lo, b_lo, b_hi
    turn_right b_lo, b_hi, 4            /* 12 = 16 - 4 */
    add_xor \a_lo, \a_hi, b_hi, b_lo, d_hi, d_lo
    turn_byte d_lo, d_hi                /* 8 = 16 - 8 */
    add_xor c_lo, c_hi, d_lo, d_hi, b_hi, b_lo
    turn_byte b_lo, b_hi                /* 7 = 16 - 8 - 1 */
    turn_right b_lo, b_hi, 1
    store   b_lo, b_hi, \b
    store   c_lo, c_hi, \c
    store   d_lo, d_hi, \d
.endm

.macro change_a from, to
    store   A0, \from
    store   A1, (\from + 1)
    load    A0, \to
    load    A1, (\to + 1)
.endm

/* `low` and `high` are the instructions that put each half of a word into the block. */
.macro put_words low, high, source, index, count
    mov     block, r6
    add     #4 * \index, r6
    mov     #\count, r7
1:  mov.b   @\source+, r4
    mov.b   @\source+, r5
    swpb    r5
    bis     r5, r4
    \low    r4, 0(r6)
    mov.b   @\source+, r4
    mov.b   @\source+, r5
    swpb    r5
    bis     r5, r4
    \high   r4, 2(r6)
    add     #4, r6
    dec     r7
    jnz     1b
.endm

.macro put_input low, high
    .set    at, 0
    .irp    constant, CHACHA20_CONSTANTS
    \low    #\constant & 0xFFFF, at(block)
    \high   #\constant >> 16, at + 2(block)
    .set    at, at + 4
    .endr
    put_words \low, \high, key, 4, 8
    \low    counter_lo, 48(block)
    \high   counter_hi, 50(block)
    put_words \low, \high, nonce, 13, 3
.endm

    .section .text.chacha20_keystream, "ax", @progbits
    .global chacha20_keystream
    .type   chacha20_keystream, @function
    .balign 2
chacha20_keystream:
    .irp    saved, r4, r5, r6, r7, r8, r9, r10
    push    \saved
    .endr
    mov     key, r8
    mov     nonce, r9
    put_input mov, mov
    .irp    saved, r8, r9, counter_lo
    push    \saved
    .endr
    push    #CHACHA20_DOUBLE_ROUNDS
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
    dec     0(r1)
    jz      .Ldone
    br      #.Ldouble_round

.Ldone:
    store   A0, 0
    store   A1, 1
    incd    r1
    .irp    saved, counter_lo, nonce, key
    pop     \saved
    .endr
    put_input add, addc
    .irp    saved, r10, r9, r8, r7, r6, r5, r4
    pop     \saved
    .endr
    ret
    .size   chacha20_keystream, . - chacha20_keystream
