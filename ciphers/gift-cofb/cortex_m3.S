/* SPDX-License-Identifier: MIT */
/*
 * Fixsliced GIFT-128 for ARMv7-M, five rounds to a pass: see fixsliced.c.
 *
 *          gift_encrypt                 gift_set_key
 * r0-r3    the slices S0 to S3          the key words k0 to k3
 * r4       temporary                    temporary
 * r5-r7    a round's keys and constant  the same
 * r8-r11   masks                        masks, and the next constant in r11
 * r12, lr  the next round key, and the end of them
 *
 * S0 is kept inverted, which saves the S-box's NOT. The next S-box turns it into an inverted S3,
 * and an inverted constant puts that right.
 */
#include "constants.h"

#define s0 r0
#define s1 r1
#define s2 r2
#define s3 r3
#define k0 r0
#define k1 r1
#define k2 r2
#define k3 r3
#define t r4
#define key1 r5
#define key2 r6
#define constant r7
#define constants r11
#define keys r12
#define keys_end lr

#define SCHEDULE_BYTES (40 * 12)

    .syntax unified
    .thumb

/* Swaps the bits of `mask` with those `distance` above them. */
.macro swap_bits to, from, distance, mask:vararg
    eor     t, \from, \from, lsr #\distance
    and     t, t, \mask
    .ifc    \to, \from
    eors    \to, t
    .else
    eor     \to, \from, t
    .endif
    eor     \to, \to, t, lsl #\distance
.endm

/* Takes a word `count` times through pi3's inverse. Each swap exchanges two bits of the index. */
.macro lag to, from, count
    .if     \count == 5
    mov     \to, \from
    .exitm
    .endif
    swap_bits \to, \from, 3, #0x11111111
    .if     \count <= 2
    swap_bits \to, \to, 6, #0x03030303
    .else
    swap_bits \to, \to, 3, #0x0A0A0A0A
    .endif
    .if     \count == 1
    swap_bits \to, \to, 9, #0x00550055
    swap_bits \to, \to, 18, r8
    .elseif \count == 2
    swap_bits \to, \to, 12, #0x000F000F
    swap_bits \to, \to, 24, #0x000000FF
    .elseif \count == 3
    swap_bits \to, \to, 9, #0x00550055
    swap_bits \to, \to, 15, r9
    .else
    swap_bits \to, \to, 6, #0x00CC00CC
    swap_bits \to, \to, 12, r10
    .endif
.endm

    .section .rodata.gift_constants, "a", %progbits
    .type   gift_constants, %object
    .balign 4
gift_constants:
    .irp    value, GIFT_FIXSLICED_CONSTANTS
    .word   \value ^ 0xFFFFFFFF
    .endr
    .size   gift_constants, . - gift_constants

    .section .text.gift_set_key, "ax", %progbits
    .global gift_set_key
    .type   gift_set_key, %function
    .balign 4
gift_set_key:
    push    {r4-r11, lr}
    mov     keys, r0
    add     keys_end, r0, #SCHEDULE_BYTES
    mov     t, r1
    .irp    word, k0, k1, k2, k3
    ldr     \word, [t], #4
    rev     \word, \word
    .endr
    movw    r8, #0x3333
    movw    r9, #0xAAAA
    movw    r10, #0xF0F0
    movw    constants, #:lower16:gift_constants
    movt    constants, #:upper16:gift_constants
.Lschedule_pass:
    .irp    count, 1, 2, 3, 4, 5
    lag     key1, k3, \count
    lag     key2, k1, \count
    ldr     constant, [constants], #4
    stm     keys!, {key1, key2, constant}
    /* A half of k3 with a copy above it turns by a plain shift. */
    lsrs    t, k3, #16
    bfi     t, t, #16, #16
    bfi     k3, k3, #16, #16
    lsrs    key1, k3, #12
    mov     k3, k2
    mov     k2, k1
    mov     k1, k0
    lsls    k0, t, #16 - 2
    bfi     k0, key1, #0, #16
    .endr
    cmp     keys, keys_end
    bne     .Lschedule_pass
    pop     {r4-r11, pc}
    .size   gift_set_key, . - gift_set_key

/* Takes the inverted S0 in `first`. Leaves the inverted S3 there, and the inverted S0 in `last`. */
.macro sbox first, last
    ldm     keys!, {key1, key2, constant}
    bic     t, s2, \first
    eors    s1, t
    and     t, s1, \last
    eors    \first, t
    orn     t, s1, \first
    eors    s2, t
    eors    \last, s2
    eors    s1, \last
    bic     t, s1, \first
    eors    s2, t
.endm

/* Turns each field right by `count`. `low` selects the bits that wrap, and `rest` is their room. */
.macro turn slice, width, count, low, rest
    and     t, \rest, \slice, lsr #\count
    and     \slice, \slice, \low
    orr     \slice, t, \slice, lsl #\width - \count
.endm

/* The same and then the key, whose shifted operand spares the second mask. */
.macro turn_add slice, width, count, low, key
    and     t, \slice, \low
    eors    \slice, t
    orr     \slice, \slice, t, ror #32 - \width
    eor     \slice, \key, \slice, ror #\count
.endm

    .section .text.gift_encrypt, "ax", %progbits
    .global gift_encrypt
    .type   gift_encrypt, %function
    .balign 4
gift_encrypt:
    push    {r0, r4-r11, lr}
    mov     keys, r1
    add     keys_end, r1, #SCHEDULE_BYTES
    ldm     r0, {s0, s1, s2, s3}
    mvns    s0, s0
    mov     r8, #0x77777777
    mvn     r9, #0xF000F000
    movw    r10, #0x5555
    mov     r11, #0x03030303
.Lpass:
    /* After an odd number of S-boxes, S0 and S3 are in each other's registers. */
    sbox    s0, s3
    turn    s3, 4, 1, #0x11111111, r8
    turn_add s1, 4, 2, #0x33333333, key1
    turn_add s2, 4, 3, r8, key2
    eors    s0, constant

    sbox    s3, s0
    turn    s0, 16, 4, #0x000F000F, r9
    rev16   s1, s1
    eors    s1, key1
    turn_add s2, 16, 12, r9, key2
    eors    s3, constant

    sbox    s0, s3
    swap_bits s3, s3, 1, r10
    ror     s3, s3, #16
    turn_add s1, 2, 1, #0x55555555, key1
    swap_bits s2, s2, 1, r10, lsl #16
    eor     s2, key2, s2, ror #16
    eors    s0, constant

    sbox    s3, s0
    turn    s0, 8, 6, #0x3F3F3F3F, r11
    turn_add s1, 8, 4, #0x0F0F0F0F, key1
    turn_add s2, 8, 2, r11, key2
    eors    s3, constant

    sbox    s0, s3
    eors    constant, s0
    ror     s0, s3, #24
    eor     s1, key1, s1, ror #16
    eor     s2, key2, s2, ror #8
    mov     s3, constant

    cmp     keys, keys_end
    bne     .Lpass
    pop     {t}
    mvns    s0, s0
    stm     t!, {s0, s1, s2, s3}
    pop     {r4-r11, pc}
    .size   gift_encrypt, . - gift_encrypt
