/* SPDX-License-Identifier: MIT */
/*
 * Poly1305's blocks for MSP430: the product of poly1305_packed.h in limbs of 16 bits, a column at a
 * time in the hardware multiplier's accumulator. Interrupts stay on, so their handlers must leave
 * the multiplier alone.
 *
 * r4-r11, r15  the nine limbs of h      r13  the next block          stack  the end of the data
 * r12          the state                r14  the column's overflow
 */
#include "poly1305_packed.h"

#define LOW_LIMBS r4, r5, r6, r7, r8, r9, r10, r11
#define top_limb r15
#define poly r12
#define data r13
#define overflow r14

#define MAC &0x134
#define OP2 &0x138
#define RESLO &0x13A
#define RESHI &0x13C
#define SUMEXT &0x13E

/* Adds limb i of h times limb j of r or s, if that belongs to this column and has this size. */
.macro term limb, j, wanted
    .set    wraps, 0
    .if \j >= 2 && i / 2 + \j / 2 >= 4
    .set    wraps, 1
    .endif
    /* Odd limbs of a factor have at most 13 bits, and the top limb of h has 3. */
    .set    large, (1 - \j % 2) * (1 - i / 8)
    .if i + \j - 8 * wraps == column && large == \wanted
    .set    at, POLY1305_FACTORS + 4 * (3 + 4 * wraps - \j / 2) + 2 * (\j % 2)
    mov     \limb, MAC
    mov     at(poly), OP2
    .if large
    add     SUMEXT, overflow
    .endif
    .endif
.endm

.macro terms wanted
    .set    i, 0
    .irp    limb, LOW_LIMBS, top_limb
    .irp    j, 0, 1, 2, 3, 4, 5, 6, 7
    term    \limb, \j, \wanted
    .endr
    .set    i, i + 1
    .endr
.endm

    .section .text.poly1305_blocks, "ax", @progbits
    .global poly1305_blocks
    .type   poly1305_blocks, @function
    .balign 2
poly1305_blocks:
    .irp    saved, r4, r5, r6, r7, r8, r9, r10, r14
    push    \saved
    .endr

.Lblock:
    clrc
    .set    at, POLY1305_SUM
    .irp    limb, LOW_LIMBS
    mov.b   @data+, \limb
    mov.b   @data+, r14
    swpb    r14
    bis     r14, \limb
    addc    at(poly), \limb
    .set    at, at + 2
    .endr
    mov     at(poly), top_limb
    addc    #1, top_limb

    clr     RESLO
    clr     RESHI
    .set    column, 0
    .rept   8
    clr     overflow
    /* The small terms come first, when they cannot overflow the accumulator. */
    terms   0
    terms   1
    .set    at, POLY1305_SUM + 2 * column
    mov     RESLO, at(poly)
    mov     RESHI, RESLO
    mov     overflow, RESHI
    .set    column, column + 1
    .endr

    /* r5:r4 = the last two columns, which have only small terms. */
    terms   0
    mov     RESLO, r4
    mov     RESHI, RESLO
    .set    column, 9
    terms   0
    mov     RESLO, r5

    /* Their two lowest bits stay. The rest, with a quarter of itself, goes to the sum's low end. */
    mov     r4, top_limb
    and     #3, top_limb
    xor     top_limb, r4
    mov     r4, r6
    mov     r5, r7
    clrc
    .rept   2
    rrc     r7
    rrc     r6
    .endr
    add     r6, r4
    addc    r7, r5
    add     r4, POLY1305_SUM(poly)
    addc    r5, POLY1305_SUM + 2(poly)
    .irp    offset, 4, 6, 8, 10, 12, 14
    adc     POLY1305_SUM + \offset(poly)
    .endr
    adc     top_limb
    mov     top_limb, POLY1305_SUM + 16(poly)

    cmp     @r1, data
    jeq     .Ldone
    br      #.Lblock

.Ldone:
    .irp    saved, r14, r10, r9, r8, r7, r6, r5, r4
    pop     \saved
    .endr
    ret
    .size   poly1305_blocks, . - poly1305_blocks
