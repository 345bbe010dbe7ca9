/* SPDX-License-Identifier: MIT */
/*
 * Grain's generator and accumulator for AVR. A tap is 32 bits wide, so five shifted bytes give
 * four, where a tap of 8 bits would shift two for one.
 *
 *            grain_clock32              grain_authenticate
 * r0         a tap's fifth byte         temporary, with r1
 * r9                                    the mask of a message bit
 * r10-r17    f or g, and a factor       the window
 * r18-r25    a product, and y           the accumulator
 * r26, r27   feedback                   the entering bits, the message byte
 * Z          the state                  the state
 */
#include "taps.inc"

/* A word is named by its first register. */
#define SUM 10
#define FACTOR 14
#define PRODUCT 18
#define OUTPUT 22
#define feedback r26

#define R 10
#define A 18
#define mask r9
#define entering r26
#define message r27

.macro each operation, to, from
    .irp    i, 0, 1, 2, 3
    \operation \to + \i, \from + \i
    .endr
.endm

/* Shifts whichever way is shorter. */
.macro load_tap to, tap
    .set    .Lshift, \tap % 8
    .irp    i, 0, 1, 2, 3
    ldd     \to + \i, Z + \tap / 8 + (.Lshift + 3) / 8 + \i
    .endr
    .if     .Lshift > 4
    ldd     r0, Z + \tap / 8
    .rept   8 - .Lshift
    lsl     r0
    .irp    i, 0, 1, 2, 3
    rol     \to + \i
    .endr
    .endr
    .elseif .Lshift
    ldd     r0, Z + \tap / 8 + 4
    .rept   .Lshift
    lsr     r0
    .irp    i, 3, 2, 1, 0
    ror     \to + \i
    .endr
    .endr
    .endif
.endm

.macro term sum, first, others:vararg
    load_tap PRODUCT, \first
    .ifnb   \others
    .irp    other, \others
    load_tap FACTOR, \other
    each    and, PRODUCT, FACTOR
    .endr
    .endif
    each    eor, \sum, PRODUCT
.endm

/* Puts a register's 32 new bits in the room above it. */
.macro extend register, add_function
    movw    SUM, OUTPUT
    movw    SUM + 2, OUTPUT + 2
    .irp    i, 0, 1, 2, 3
    and     SUM + \i, feedback
    .endr
    \add_function SUM
    .irp    i, 0, 1, 2, 3
    std     Z + \register + 16 + \i, SUM + \i
    .endr
.endm

    .section .text.grain_clock32, "ax", @progbits
    .global grain_clock32
    .type   grain_clock32, @function
grain_clock32:
    .irp    saved, 10, 11, 12, 13, 14, 15, 16, 17
    push    \saved
    .endr
    movw    r30, r24
    mov     feedback, r22
    clr     OUTPUT
    clr     OUTPUT + 1
    movw    OUTPUT + 2, OUTPUT
    add_y   OUTPUT
    extend  LINEAR, add_f
    extend  NONLINEAR, add_g
    .rept   16
    ldd     r0, Z + NONLINEAR + 4
    std     Z + NONLINEAR, r0
    ldd     r0, Z + LINEAR + 4
    st      Z+, r0
    .endr
    .irp    saved, 17, 16, 15, 14, 13, 12, 11, 10
    pop     \saved
    .endr
    ret
    .size   grain_clock32, . - grain_clock32

    .section .text.grain_authenticate, "ax", @progbits
    .global grain_authenticate
    .type   grain_authenticate, @function
grain_authenticate:
    .irp    saved, 9, 10, 11, 12, 13, 14, 15, 16, 17
    push    \saved
    .endr
    movw    r30, r24
    mov     message, r22
    mov     entering, r20
    .irp    i, 0, 1, 2, 3, 4, 5, 6, 7
    ldd     A + \i, Z + ACCUMULATOR + \i
    ldd     R + \i, Z + WINDOW + \i
    .endr
    .rept   8
    lsr     message
    sbc     mask, mask
    .irp    i, 0, 2, 4, 6
    movw    r0, R + \i
    and     r0, mask
    and     r1, mask
    eor     A + \i, r0
    eor     A + \i + 1, r1
    .endr
    lsr     entering
    .irp    i, 7, 6, 5, 4, 3, 2, 1, 0
    ror     R + \i
    .endr
    .endr
    .irp    i, 0, 1, 2, 3, 4, 5, 6, 7
    std     Z + ACCUMULATOR + \i, A + \i
    std     Z + WINDOW + \i, R + \i
    .endr
    clr     r1
    .irp    saved, 17, 16, 15, 14, 13, 12, 11, 10, 9
    pop     \saved
    .endr
    ret
    .size   grain_authenticate, . - grain_authenticate
