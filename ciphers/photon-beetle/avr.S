/* SPDX-License-Identifier: MIT */
/*
 * Bitsliced PHOTON-256 for AVR. A row is four planes of a byte: bit j of plane n is bit n of cell j.
 *
 * r0-r27  seven slots of a row each      r28  temporary
 * Z       the state                      r29  the round's constant
 *
 * Rows 0 and 1 stay in the state, and between rounds row i of the others is in slot i - 1. Mixing
 * the columns moves them up a slot, so the steps before it move them down.
 */

/* A row is named by its first register. */
#define SLOT(n) (4 * ((n) % 7))
#define t r28
#define constant r29

#define FIRST_CONSTANT 0x1
#define LAST_CONSTANT 0xA

.macro load_row row, index
    .irp    n, 0, 1, 2, 3
    ldd     \row + \n, Z + 4 * (\index) + \n
    .endr
.endm

.macro store_row index, row, planes:vararg
    .set    offset, 4 * (\index)
    .irp    n, \planes
    std     Z + offset, \row + \n
    .set    offset, offset + 1
    .endr
.endm

/* Step 1, where `e` is the row's own constant. */
.macro add_constants row, e
    ldi     t, 1
    .irp    n, 0, 1, 2, 3
    .if     (\e >> \n) & 1
    sbrs    constant, \n
    .else
    sbrc    constant, \n
    .endif
    eor     \row + \n, t
    .endr
.endm

/* target ^= a op b */
.macro gate target, a, op, b
    mov     t, \a
    \op     t, \b
    eor     \target, t
.endm

/* Step 2. It leaves planes 2 and 3 in each other's registers. */
.macro substitute x0, x1, x2, x3
    eor     \x1, \x2
    gate    \x3, \x1, and, \x2
    gate    \x2, \x1, and, \x3
    gate    \x1, \x0, or, \x2
    eor     \x0, \x3
    com     \x3
    eor     \x2, \x3
    eor     \x2, \x1
    eor     \x1, \x0
    gate    \x3, \x1, and, \x2
.endm

/* Step 3: each plane turns right by `cells`, from the nearest multiple of 4. */
.macro shift row, cells
    .if     (\cells & 3) >= 2
    clr     t
    .endif
    .irp    n, 0, 1, 2, 3
    .if     (\cells + 2) & 4
    swap    \row + \n
    .endif
    .if     (\cells & 3) == 1
    bst     \row + \n, 0
    lsr     \row + \n
    bld     \row + \n, 7
    .else
    .rept   (-\cells) & 3
    lsl     \row + \n
    adc     \row + \n, t
    .endr
    .endif
    .endr
.endm

/* Steps 1 to 3 on row i. */
.macro transform i, e
    .if     \i < 2
    .set    row, SLOT(0)
    load_row row, \i
    .else
    .set    row, SLOT(\i - 1)
    .endif
    add_constants row, \e
    substitute row, (row + 1), (row + 2), (row + 3)
    shift   row, \i
    .if     \i < 2
    store_row \i, row, 0, 1, 3, 2
    .else
    movw    row - 4, row
    mov     row - 2, row + 3
    mov     row - 1, row + 2
    .endif
.endm

/* Doubling renames the planes of the sum. They are in order once no doublings are left. */
#define SUM(n) (sum + (((n) + doublings) & 3))

/* Modulo t^4 + t + 1, the planes become (p3, p0 + p3, p1, p2). */
.macro double_sum
    eor     SUM(0), SUM(3)
    .set    doublings, doublings - 1
.endm

/* Adds rows of the column as it stands after `step` steps. Its top two are in the state. */
.macro add_rows step, rows:vararg
    .irp    i, \rows
    .irp    n, 0, 1, 2, 3
    .if     \i < 2
    ldd     t, Z + 4 * ((\step + \i) & 1) + \n
    eor     SUM(\n), t
    .else
    eor     SUM(\n), SLOT(\step + \i - 2) + \n
    .endif
    .endr
    .endr
.endm

/* An eighth of step 4: appends the product with (2 4 2 B 2 8 5 6), by Horner's rule. */
.macro mix step
    .set    sum, SLOT(\step + 6)
    .set    doublings, 3
    .irp    n, 0, 1, 2, 3
    mov     SUM(\n), SLOT(\step + 5 - 2) + \n
    .endr
    add_rows \step, 3
    double_sum
    add_rows \step, 1, 6, 7
    double_sum
    add_rows \step, 0, 2, 3, 4, 7
    double_sum
    add_rows \step, 3, 6
    store_row (\step & 1), SLOT(\step), 0, 1, 2, 3
.endm

    .section .text.photon_permute, "ax", @progbits
    .global photon_permute
    .type   photon_permute, @function
photon_permute:
    .irp    saved, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29
    push    \saved
    .endr
    movw    r30, r24

    /* Cells to planes, in place. r24 counts rows, and r25 bytes. */
    ldi     r24, 8
1:  ldi     r25, 4
2:  ld      t, Z+
    .irp    n, 0, 1, 2, 3, 0, 1, 2, 3
    lsr     t
    ror     \n
    .endr
    dec     r25
    brne    2b
    sbiw    r30, 4
    .irp    n, 0, 1, 2, 3
    st      Z+, \n
    .endr
    dec     r24
    brne    1b
    sbiw    r30, 32

    .irp    i, 2, 3, 4, 5, 6, 7
    load_row SLOT(\i - 1), \i
    .endr
    ldi     constant, FIRST_CONSTANT
.Lround:
    transform 0, 0x0
    transform 1, 0x1
    transform 2, 0x3
    transform 3, 0x7
    transform 4, 0xF
    transform 5, 0xE
    transform 6, 0xC
    transform 7, 0x8
    .irp    step, 0, 1, 2, 3, 4, 5, 6, 7
    mix     \step
    .endr
    cpi     constant, LAST_CONSTANT
    breq    .Ldone
    /* The constant shifts left, and takes in a 1 if its top two bits were equal. */
    mov     t, constant
    subi    t, 4
    cpi     t, 8
    rol     constant
    ldi     t, 1
    eor     constant, t
    andi    constant, 0xF
    rjmp    .Lround

.Ldone:
    .irp    i, 2, 3, 4, 5, 6, 7
    store_row \i, SLOT(\i - 1), 0, 1, 2, 3
    .endr

    /* Planes to cells. */
    ldi     r24, 8
1:  load_row 0, 0
    ldi     r25, 4
2:  .irp    n, 0, 1, 2, 3, 0, 1, 2, 3
    lsr     \n
    ror     t
    .endr
    st      Z+, t
    dec     r25
    brne    2b
    dec     r24
    brne    1b

    clr     r1
    .irp    saved, 29, 28, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2
    pop     \saved
    .endr
    ret
    .size   photon_permute, . - photon_permute
