/* SPDX-License-Identifier: MIT */
/*
 * Poly1305's blocks for AVR: the product of poly1305_packed.h, a column at a time.
 *
 * r2-r9    the column                       r22  a byte of h      r24    terms left
 * r10-r14  carries into its bytes 2 to 6    r23  zero             r25    columns left
 * r18-r21  a factor                         Y    the sum          r0:r1  products
 * X        h, which is pushed and so read downwards               Z      the next factor
 *
 * Counting the carries, and adding them once for a column, keeps a product of bytes at 5 cycles.
 */
#include "poly1305_packed.h"

#define COLUMN 2
#define CARRIES 10
#define FACTOR 18
#define byte r22
#define zero r23
#define terms r24
#define columns r25

#define H_BYTES 17
#define SPL 0x3D
#define SPH 0x3E
#define SREG 0x3F

.macro load_factor
    .irp    i, 0, 1, 2, 3
    ld      FACTOR + \i, Z+
    .endr
.endm

/* Adds the next byte of h times the factor, from byte `place` of the column up. */
.macro add_row place
    ld      byte, -X
    .irp    i, 0, 1, 2, 3
    mul     byte, FACTOR + \i
    add     COLUMN + \place + \i, r0
    adc     COLUMN + \place + \i + 1, r1
    .if \place + \i < 5
    adc     CARRIES + \place + \i, zero
    .elseif \place + \i == 5
    adc     COLUMN + 7, zero
    .endif
    .endr
.endm

.macro clear first, count
    .irp    i, 0, 1, 2, 3, 4
    .if \i < \count
    clr     \first + \i
    .endif
    .endr
.endm

    .section .text.poly1305_blocks, "ax", @progbits
    .global poly1305_blocks
    .type   poly1305_blocks, @function
poly1305_blocks:
    .irp    saved, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 28, 29
    push    \saved
    .endr
    movw    r28, r24
    movw    r30, r22

    /* Here Z is the block, and r20:r21 the end of the data. */
.Lblock:
    movw    r24, r30
    adiw    r24, 16
    .irp    saved, 20, 21, 24, 25
    push    \saved
    .endr
    in      r26, SPL
    in      r27, SPH
    adiw    r26, 1                      /* also clears the carry */
    ldi     terms, 4
1:  .rept   4
    ld      r0, Y+
    ld      byte, Z+
    adc     r0, byte
    push    r0
    .endr
    dec     terms
    brne    1b
    ld      r0, Y
    ldi     byte, 1
    adc     r0, byte
    push    r0
    sbiw    r28, 16

    movw    r30, r28
    adiw    r30, POLY1305_FACTORS + 12
    clr     zero
    clear   COLUMN, 4
    ldi     columns, 4
.Lcolumn:
    clear   (COLUMN + 4), 4
    clear   CARRIES, 5
    ldi     terms, 4
.Lterm:
    load_factor
    .irp    place, 0, 1, 2, 3
    add_row \place
    .endr
    dec     terms
    breq    1f
    rjmp    .Lterm
1:  load_factor
    add_row 0
    add     COLUMN + 2, CARRIES
    .irp    i, 1, 2, 3, 4
    adc     COLUMN + 2 + \i, CARRIES + \i
    .endr
    adc     COLUMN + 7, zero
    .irp    i, 0, 1, 2, 3
    st      Y+, COLUMN + \i
    .endr
    movw    COLUMN, COLUMN + 4
    movw    COLUMN + 2, COLUMN + 6
    adiw    r26, H_BYTES
    sbiw    r30, 4 * 6
    dec     columns
    breq    1f
    rjmp    .Lcolumn

    /* The last column is h4 r0, and has four bytes. */
1:  sbiw    r26, 16
    adiw    r30, 4 * 4
    load_factor
    clear   CARRIES, 2
    add_row 0
    add     COLUMN + 2, CARRIES
    adc     COLUMN + 3, CARRIES + 1

    /* Its two lowest bits stay. The rest, with a quarter of itself, goes to the sum's low end. */
    movw    FACTOR, COLUMN
    movw    FACTOR + 2, COLUMN + 2
    mov     byte, COLUMN
    andi    byte, 3
    eor     COLUMN, byte
    .rept   2
    lsr     FACTOR + 3
    ror     FACTOR + 2
    ror     FACTOR + 1
    ror     FACTOR
    .endr
    add     COLUMN, FACTOR
    .irp    i, 1, 2, 3
    adc     COLUMN + \i, FACTOR + \i
    .endr
    sbiw    r28, 16                     /* also clears the carry */
    .irp    i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    ldd     r0, Y + \i
    .if \i < 4
    adc     r0, COLUMN + \i
    .else
    adc     r0, zero
    .endif
    std     Y + \i, r0
    .endr
    adc     byte, zero
    std     Y + 16, byte

    /* Drops h. No interrupt may come between the two halves of the stack pointer. */
    adiw    r26, H_BYTES - 1
    in      r0, SREG
    cli
    out     SPH, r27
    out     SREG, r0
    out     SPL, r26
    .irp    saved, 31, 30, 21, 20
    pop     \saved
    .endr
    cp      r30, r20
    cpc     r31, r21
    breq    .Ldone
    rjmp    .Lblock

.Ldone:
    clr     r1
    .irp    saved, 29, 28, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2
    pop     \saved
    .endr
    ret
    .size   poly1305_blocks, . - poly1305_blocks
