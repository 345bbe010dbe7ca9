/* SPDX-License-Identifier: MIT */
/*
 * Fixsliced GIFT-128 for AVR, five rounds to a pass: see fixsliced.c.
 *
 * r2-r17   the slices S0 to S3      r22      passes left      X  the next round key
 * r18-r21  temporary                r23      zero             Z  the next constant
 *                                   r24:r25  the block
 */
#include "constants.h"

/* A slice is named by its first register. */
#define S0 2
#define S1 6
#define S2 10
#define S3 14
#define T 18
#define passes r22
#define zero r23

.macro copy to, from
    movw    \to, \from
    movw    \to + 2, \from + 2
.endm

.macro each operation, to, from
    .irp    i, 0, 1, 2, 3
    \operation \to + \i, \from + \i
    .endr
.endm

/* target ^= x operation y */
.macro add_gate target, x, operation, y
    copy    T, \x
    each    \operation, T, \y
    each    eor, \target, T
.endm

/* Leaves S3 in `first` and S0 in `last`. */
.macro sbox first, last
    add_gate S1, \first, and, S2
    add_gate \first, S1, and, \last
    add_gate S2, \first, or, S1
    each    eor, \last, S2
    each    eor, S1, \last
    .irp    i, 0, 1, 2, 3
    com     \last + \i
    .endr
    add_gate S2, \first, and, S1
.endm

/* Turns nibbles by one. Bit `leaving` crosses to the other nibble, and the carry brings one in. */
.macro turn_nibbles slice, leaving, shift, rotate
    copy    T, \slice
    .irp    i, 0, 1, 2, 3
    bst     \slice + \i, \leaving
    bld     \slice + \i, \leaving ^ 4
    swap    T + \i
    \shift  T + \i
    \rotate \slice + \i
    .endr
.endm

/* In two bytes, swaps the bits of `mask` with those `distance` above them. */
.macro swap_bits half, distance, mask
    movw    T, \half
    .irp    i, 0, 1
    andi    T + \i, \mask
    eor     \half + \i, T + \i
    .rept   \distance
    lsl     T + \i
    lsr     \half + \i
    .endr
    or      \half + \i, T + \i
    .endr
.endm

/* Turns each half right by 4 if `crossing` is 0xF0, or by 12 if it is 0x0F. */
.macro turn_halves slice, crossing
    .irp    i, 0, 2
    swap    \slice + \i
    swap    \slice + \i + 1
    mov     T, \slice + \i
    eor     T, \slice + \i + 1
    andi    T, \crossing
    eor     \slice + \i, T
    eor     \slice + \i + 1, T
    .endr
.endm

/* Turns each byte left by 2, 4 or 6. */
.macro turn_bytes slice, count
    .irp    i, 0, 1, 2, 3
    .if     \count & 4
    swap    \slice + \i
    .endif
    .rept   \count & 2
    lsl     \slice + \i
    adc     \slice + \i, zero
    .endr
    .endr
.endm

/* Adds a round key to the slice, whose bytes first take the given order, if there is one. */
.macro add_key slice, order:vararg
    .irp    i, 0, 1, 2, 3
    ld      T + \i, X+
    .endr
    .ifb    \order
    each    eor, \slice, T
    .else
    .set    .Lbyte, 0
    .irp    i, \order
    eor     T + .Lbyte, \slice + \i
    .set    .Lbyte, .Lbyte + 1
    .endr
    copy    \slice, T
    .endif
.endm

.macro add_constant slice
    .irp    i, 0, 1, 2, 3
    lpm     T, Z+
    eor     \slice + \i, T
    .endr
.endm

    .section .progmem.data.gift_constants, "a", @progbits
    .type   gift_constants, @object
gift_constants:
    .long   GIFT_FIXSLICED_CONSTANTS
    .size   gift_constants, . - gift_constants

    .section .text.gift_encrypt, "ax", @progbits
    .global gift_encrypt
    .type   gift_encrypt, @function
gift_encrypt:
    movw    r26, r24
    .irp    byte, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17
    push    \byte
    ld      \byte, X+
    .endr
    movw    r26, r22
    ldi     r30, lo8(gift_constants)
    ldi     r31, hi8(gift_constants)
    ldi     passes, 8
    clr     zero

.Lpass:
    /* After an odd number of S-boxes, S0 and S3 are in each other's registers. */
    sbox    S0, S3
    turn_nibbles S3, 0, lsr, ror
    swap_bits S1, 2, 0x33
    swap_bits (S1 + 2), 2, 0x33
    turn_nibbles S2, 7, lsl, rol
    add_key S1
    add_key S2
    add_constant S0

    sbox    S3, S0
    turn_halves S0, 0xF0
    turn_halves S2, 0x0F
    add_key S1, 1, 0, 3, 2
    add_key S2
    add_constant S3

    sbox    S0, S3
    swap_bits S3, 1, 0x55
    movw    T, S3
    movw    S3, S3 + 2
    movw    S3 + 2, T
    swap_bits S1, 1, 0x55
    swap_bits (S1 + 2), 1, 0x55
    swap_bits (S2 + 2), 1, 0x55
    add_key S1
    add_key S2, 2, 3, 0, 1
    add_constant S0

    sbox    S3, S0
    turn_bytes S0, 2
    turn_bytes S1, 4
    turn_bytes S2, 6
    add_key S1
    add_key S2
    add_constant S3

    sbox    S0, S3
    copy    T, S3
    copy    S3, S0
    .irp    i, 0, 1, 2, 3
    mov     S0 + ((\i + 1) & 3), T + \i
    .endr
    add_key S1, 2, 3, 0, 1
    add_key S2, 1, 2, 3, 0
    add_constant S3

    dec     passes
    breq    .Ldone
    rjmp    .Lpass

.Ldone:
    movw    r26, r24
    adiw    r26, 16
    .irp    byte, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2
    st      -X, \byte
    pop     \byte
    .endr
    ret
    .size   gift_encrypt, . - gift_encrypt
