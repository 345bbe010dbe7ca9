/* SPDX-License-Identifier: MIT */
/*
 * AES-128 for AVR, with the state in registers and the S-box as its only table. The table starts
 * at a multiple of 256, so that a byte in r30 is the address of its substitute.
 *
 * r10-r25  the state, column by column     r0, r1  temporary     r9  rounds left
 * X  the block      Y  the round key       Z  a place in the S-box; r30 is also a mask
 */
#include "sbox.h"

#define STATE 10
#define rounds r9
#define index r30
#define mask r30

/* Register `to` = S[byte `from` of the state + that of the round key]. */
.macro substitute to, from
    ldd     index, Y + \from
    eor     index, STATE + \from
    lpm     \to, Z
.endm

/* Each of these bytes of the state takes the substitute of the next, and the last of the first. */
.macro substitute_cycle first, second, third, fourth
    substitute r0, \first
    substitute (STATE + \first), \second
    .ifb    \third
    mov     STATE + \second, r0
    .else
    substitute (STATE + \second), \third
    substitute (STATE + \third), \fourth
    mov     STATE + \fourth, r0
    .endif
.endm

/* sum += x * term. Destroys the term. */
.macro add_doubled sum, term
    lsl     \term
    sbc     mask, mask
    andi    mask, 0x1B
    eor     \sum, \term
    eor     \sum, mask
.endm

/*
 * b[i] = a[i] + (the sum of all four) + x * (a[i] + a[i + 1]). MixColumns keeps that sum, which
 * gives b[3] without a fourth doubling.
 */
.macro mix_column a
    movw    r0, \a
    eor     r0, \a + 1
    eor     r1, \a + 2
    add_doubled (\a + 1), r1
    eor     \a + 3, \a + 2
    mov     r1, \a + 3
    eor     \a + 3, r0
    add_doubled \a, r0
    add_doubled (\a + 2), r1
    .irp    row, 0, 1, 2
    eor     \a + \row, \a + 3
    .endr
    .irp    row, 0, 1, 2
    eor     \a + 3, \a + \row
    .endr
.endm

#define LISTED(s) s
    .section .progmem.data.aes_sbox, "a", @progbits
    .type   aes_sbox, @object
    .balign 256
aes_sbox:
    .irp    s, AES_SBOX_VALUES(LISTED)
    .byte   \s
    .endr
    .size   aes_sbox, . - aes_sbox

    .section .text.aes_encrypt, "ax", @progbits
    .global aes_encrypt
    .type   aes_encrypt, @function
aes_encrypt:
    .irp    saved, 9, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29
    push    \saved
    .endr
    movw    r28, r24
    movw    r26, r22
    .irp    i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    ld      STATE + \i, X+
    .endr
    ldi     index, 10
    mov     rounds, index
    ldi     r31, hi8(aes_sbox)

.Lround:
    /* AddRoundKey, SubBytes and ShiftRows. */
    .irp    i, 0, 4, 8, 12
    substitute (STATE + \i), \i
    .endr
    substitute_cycle 1, 5, 9, 13
    substitute_cycle 2, 10
    substitute_cycle 6, 14
    substitute_cycle 15, 11, 7, 3
    adiw    r28, 16
    dec     rounds
    brne    .Lmix
    rjmp    .Llast_key
.Lmix:
    .irp    column, 0, 4, 8, 12
    mix_column (STATE + \column)
    .endr
    rjmp    .Lround

.Llast_key:
    .irp    i, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0
    ldd     r0, Y + \i
    eor     r0, STATE + \i
    st      -X, r0
    .endr
    clr     r1
    .irp    saved, 29, 28, 17, 16, 15, 14, 13, 12, 11, 10, 9
    pop     \saved
    .endr
    ret
    .size   aes_encrypt, . - aes_encrypt

/*
 * r18-r21  the latest column     r22  the round constant     r23  bytes or columns left
 * X  the caller's key            Y  the column four before the one being made
 */
#define COLUMN 18
#define constant r22
#define left r23

    .section .text.aes_set_key, "ax", @progbits
    .global aes_set_key
    .type   aes_set_key, @function
aes_set_key:
    movw    r26, r22
    movw    r30, r24
    ldi     left, 4
.Lcopy_column:
    .irp    row, 0, 1, 2, 3
    ld      COLUMN + \row, X+
    st      Z+, COLUMN + \row
    .endr
    dec     left
    brne    .Lcopy_column

    movw    r26, r28 /* X is free now, and keeps the caller's Y. */
    movw    r28, r24
    ldi     r31, hi8(aes_sbox)
    ldi     constant, 1
.Lround_key:
    /* RotWord and SubWord. */
    mov     r0, COLUMN
    .irp    row, 0, 1, 2
    mov     index, COLUMN + \row + 1
    lpm     COLUMN + \row, Z
    .endr
    mov     index, r0
    lpm     COLUMN + 3, Z
    eor     COLUMN, constant

    ldi     left, 4
.Lkey_column:
    .irp    row, 0, 1, 2, 3
    ld      r0, Y+
    eor     COLUMN + \row, r0
    std     Y + 15, COLUMN + \row
    .endr
    dec     left
    brne    .Lkey_column

    lsl     constant
    brcc    1f
    ldi     constant, 0x1B
1:  cpi     constant, 0x36 << 1 /* 0x36 is the tenth constant. */
    brne    .Lround_key
    movw    r28, r26
    ret
    .size   aes_set_key, . - aes_set_key
