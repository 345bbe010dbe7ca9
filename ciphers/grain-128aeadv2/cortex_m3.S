/* SPDX-License-Identifier: MIT */
/*
 * Grain's generator and accumulator for ARMv7-M.
 *
 * grain_clock32                             grain_authenticate
 * r0     the state      r10, r11  g, f      r0      the state           r3, r4  the accumulator
 * r1     y              r12       product   r1      the message byte    r5, r6  the window
 * r2-r5  s              lr        factor    r2      the entering bits   r7      temporary
 * r6-r9  b                                  r12     the mask of a message bit
 */
#include "taps.inc"

#define y r1
#define g r10
#define f r11
#define product r12
#define factor lr

#define message r1
#define entering r2
#define a_low r3
#define a_high r4
#define r_low r5
#define r_high r6
#define t r7
#define mask r12

    .syntax unified
    .thumb

/* Runs `action to, shift, low, high` on the two registers that a tap lies across. */
.macro across action, to, tap
    across_from \action, \to, \tap, S(0), r2, r3, r4, r5
    across_from \action, \to, \tap, B(0), r6, r7, r8, r9
.endm

.macro across_from action, to, tap, start, low, high, later:vararg
    .if     \tap >= \start && \tap < \start + 32
    \action \to, (\tap - \start), \low, \high
    .else
    .ifnb   \high
    across_from \action, \to, \tap, (\start + 32), \high, \later
    .endif
    .endif
.endm

.macro load_tap to, shift, low, high
    lsr     \to, \low, #\shift
    orr     \to, \to, \high, lsl #32 - \shift
.endm

.macro add_tap to, shift, low, high
    .if     \shift
    eor     \to, \to, \low, lsr #\shift
    eor     \to, \to, \high, lsl #32 - \shift
    .else
    eor     \to, \to, \low
    .endif
.endm

.macro term sum, first, others:vararg
    .ifb    \others
    across  add_tap, \sum, \first
    .else
    across  load_tap, product, \first
    .irp    other, \others
    across  load_tap, factor, \other
    and     product, product, factor
    .endr
    eor     \sum, \sum, product
    .endif
.endm

    .section .text.grain_clock32, "ax", %progbits
    .global grain_clock32
    .type   grain_clock32, %function
    .balign 4
grain_clock32:
    push    {r4-r11, lr}
    mov     g, r1
    add     product, r0, #NONLINEAR
    ldm     r0, {r2-r5}
    ldm     product, {r6-r9}
    movs    y, #0
    add_y   y
    and     g, g, y
    mov     f, g
    add_f   f
    add_g   g
    stm     r0, {r3-r5, f}
    adds    r0, #NONLINEAR
    stm     r0, {r7-r9, g}
    mov     r0, y
    pop     {r4-r11, pc}
    .size   grain_clock32, . - grain_clock32

    .section .text.grain_authenticate, "ax", %progbits
    .global grain_authenticate
    .type   grain_authenticate, %function
    .balign 4
grain_authenticate:
    push    {r4-r7}
    adds    r0, #ACCUMULATOR
    ldm     r0, {a_low, a_high, r_low, r_high}
    .irp    bit, 0, 1, 2, 3, 4, 5, 6, 7
    sbfx    mask, message, #\bit, #1
    and     t, r_low, mask
    eors    a_low, t
    and     t, r_high, mask
    eors    a_high, t
    lsrs    entering, #1
    rrxs    r_high, r_high
    rrx     r_low, r_low
    .endr
    stm     r0!, {a_low, a_high, r_low, r_high}
    pop     {r4-r7}
    bx      lr
    .size   grain_authenticate, . - grain_authenticate
