/* SPDX-License-Identifier: MIT */
/*
 * GHASH for AVR, by a table of the key's 16 multiples. Horner's rule goes over the sum byte by
 * byte, because a shift by a byte costs nothing: once for the low nibbles and once for the high.
 *
 * r2-r17   the product       r20:r21  bytes left     r24:r25  the ghash_state
 * r18      the overflow      r22:r23  the data       X  a byte of the sum     Z  a multiple
 * r0, r19  temporary         T flag   set for the high nibbles
 */
#define PRODUCT 2
#define overflow r18
#define t r19
#define length 20
#define data r22
#define ghash r24
#define zero r1

#define MULTIPLES 16
#define UPWARDS 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
#define DOWN_TO_1 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1

/* Adds the overflow, which lies 128 places too high, by x^128 = 1 + x + x^2 + x^7. */
.macro fold
    mov     t, overflow
    clr     r0
    .rept   2
    lsr     t
    ror     r0
    eor     t, overflow
    .endr
    eor     PRODUCT, t
    eor     PRODUCT + 1, r0
    lsl     overflow
    eor     PRODUCT + 1, overflow
    clr     t
    rol     t
    eor     PRODUCT, t
.endm

    .section .text.ghash_update, "ax", @progbits
    .global ghash_update
    .type   ghash_update, @function
ghash_update:
    .irp    i, UPWARDS
    push    PRODUCT + \i
    .endr
    rjmp    .Lnext_block

.Lblock:
    ldi     t, 16
    cp      length, t
    cpc     length + 1, zero
    brsh    1f
    mov     t, length
1:  sub     length, t
    sbc     length + 1, zero
    movw    r26, ghash
    movw    r30, data
.Ladd_byte:
    ld      r0, X
    ld      overflow, Z+
    eor     r0, overflow
    st      X+, r0
    dec     t
    brne    .Ladd_byte
    movw    data, r30

    clt
.Lpass:
    clr     r0
    .irp    i, 0, 2, 4, 6, 8, 10, 12, 14
    movw    PRODUCT + \i, r0
    .endr
    movw    r26, ghash
    adiw    r26, 16
.Lnibble:
    /* product = product * x^8 + the nibble's multiple. */
    ld      t, -X
    brts    1f
    swap    t
1:  andi    t, 0xF0
    movw    r30, ghash
    add     r30, t
    adc     r31, zero
    mov     overflow, PRODUCT + 15
    .irp    i, DOWN_TO_1
    ldd     PRODUCT + \i, Z + MULTIPLES + \i
    eor     PRODUCT + \i, PRODUCT + \i - 1
    .endr
    ldd     PRODUCT, Z + MULTIPLES
    fold
    cp      r26, ghash
    brne    .Lnibble
    brts    .Lsum

    /* The low nibbles' product is short of a factor x^4. It then waits on the stack. */
    ldi     t, 4
    sub     overflow, overflow /* Clears the carry too, and so does each turn of the overflow. */
.Lshift:
    .irp    i, UPWARDS
    ror     PRODUCT + \i
    .endr
    ror     overflow
    dec     t
    brne    .Lshift
    fold
    .irp    i, DOWN_TO_1, 0
    push    PRODUCT + \i
    .endr
    set
    rjmp    .Lpass

.Lsum:
    .irp    i, UPWARDS
    pop     r0
    eor     r0, PRODUCT + \i
    st      X+, r0
    .endr
.Lnext_block:
    cp      length, zero
    cpc     length + 1, zero
    breq    .Ldone
    rjmp    .Lblock

.Ldone:
    .irp    i, DOWN_TO_1, 0
    pop     PRODUCT + \i
    .endr
    ret
    .size   ghash_update, . - ghash_update

/*
 * Makes the same byte of all 16 multiples at once. An index is a polynomial whose top bit is 1.
 *
 * r18-r21  that byte of the key times 1, x, x^2 and x^3     r0   that of a multiple
 * r22-r24  what the last three get from the byte before     r25  bytes left     X  the key
 */
#define KEY 18
#define CARRIED 21
#define left r25

/* Stores four multiples that differ in x^2 and x^3, and leaves r0 as it was. */
.macro store_four
    st      Z, r0
    eor     r0, KEY + 3
    std     Z + 16, r0
    eor     r0, KEY + 2
    std     Z + 48, r0
    eor     r0, KEY + 3
    std     Z + 32, r0
    eor     r0, KEY + 2
.endm

.macro advance bytes
    subi    r30, lo8(-(\bytes))
    sbci    r31, hi8(-(\bytes))
.endm

    .section .text.ghash_start, "ax", @progbits
    .global ghash_start
    .type   ghash_start, @function
ghash_start:
    movw    r26, r22
    movw    r30, r22
    ldd     r0, Z + 15
    movw    r30, ghash
    /* The first byte gets the reduction of each bit that leaves the last. */
    .irp    power, 1, 2, 3
    lsr     r0
    sbc     CARRIED + \power, CARRIED + \power
    andi    CARRIED + \power, 0xE1
    .endr
    ldi     left, 16
.Lkey_byte:
    ld      KEY, X+
    .irp    power, 1, 2, 3
    mov     KEY + \power, KEY + \power - 1
    lsr     KEY + \power
    eor     KEY + \power, CARRIED + \power
    clr     CARRIED + \power
    ror     CARRIED + \power
    .endr
    clr     r0
    st      Z, r0 /* The sum starts as 0. */
    adiw    r30, MULTIPLES
    store_four
    advance 64
    eor     r0, KEY + 1
    store_four
    advance 128
    eor     r0, KEY
    store_four
    advance -64
    eor     r0, KEY + 1
    store_four
    advance (1 - 128 - MULTIPLES)
    dec     left
    breq    1f
    rjmp    .Lkey_byte
1:  ret
    .size   ghash_start, . - ghash_start

    .section .text.ghash_result, "ax", @progbits
    .global ghash_result
    .type   ghash_result, @function
ghash_result:
    movw    r30, ghash
    movw    r26, r22
    ldi     left, 16
1:  ld      r0, Z+
    st      X+, r0
    dec     left
    brne    1b
    ret
    .size   ghash_result, . - ghash_result
