/* SPDX-License-Identifier: MIT */
/*
 * GHASH for MSP430, by Horner's rule over the sum's nibbles, with a table of the key's 16
 * multiples. Those are big-endian words, but the sum is kept as bytes in their own order.
 *
 * r4-r11  the product       r13  a byte of the sum     r15    the sum, which starts the ghash_state
 * r12     the multiples     r14  temporary             stack  bytes left, the data
 */
#include "msp430.inc"

#define PRODUCT r4, r5, r6, r7, r8, r9, r10, r11
#define first_word r4
#define last_word r11
#define multiples r12
#define place r13
#define t r14
#define sum r15

#define MULTIPLES 16
/* x^128 = 1 + x + x^2 + x^7. */
#define REDUCTION 0xE100

/*
 * What to add to the first word for the four bits that leave the last. The shifts bring three of
 * them round to the top through the carry, so an entry also takes those out again.
 */
    .section .rodata.ghash_reductions, "a", @progbits
    .type   ghash_reductions, @object
    .balign 2
ghash_reductions:
    .irp    bits, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    .set    .Lentry, (\bits & 7) << 13
    .irp    bit, 1, 2, 4, 8
    .set    .Lentry, .Lentry ^ ((\bits & \bit) * (REDUCTION >> 3))
    .endr
    .word   .Lentry
    .endr
    .size   ghash_reductions, . - ghash_reductions

.macro times_x4
    mov     last_word, t
    and     #15, t
    rla     t /* Clears the carry too. */
    .rept   4
    .irp    word, PRODUCT
    rrc     \word
    .endr
    .endr
    xor     ghash_reductions(t), first_word
.endm

/* t is 16 times the nibble. */
.macro add_multiple
    add     multiples, t
    .irp    word, PRODUCT
    xor     @t+, \word
    .endr
.endm

/* Between two multiplications. */
#define data r13
#define length r14
#define taken r4
#define target r5
#define byte r6

    .section .text.ghash_update, "ax", @progbits
    .global ghash_update
    .type   ghash_update, @function
    .balign 2
ghash_update:
    save_registers
    mov     r12, sum
    add     #MULTIPLES, multiples
    jmp     .Lnext_block

.Lblock:
    mov     #16, taken
    cmp     taken, length
    jhs     1f
    mov     length, taken
1:  sub     taken, length
    mov     sum, target
    add     sum, taken
.Ladd_byte:
    mov.b   @data+, byte
    xor.b   byte, 0(target)
    inc     target
    cmp     taken, target
    jne     .Ladd_byte
    push    data
    push    length

    .irp    word, PRODUCT
    clr     \word
    .endr
    mov     multiples, place
    jmp     .Llow_nibble
.Lbyte:
    times_x4
.Llow_nibble:
    dec     place
    mov.b   @place, t
    .rept   4
    rla.b   t
    .endr
    add_multiple
    times_x4
    mov.b   @place, t
    and     #0xF0, t
    add_multiple
    cmp     sum, place
    jne     .Lbyte

    .set    .Loffset, 0
    .irp    word, PRODUCT
    swpb    \word
    mov     \word, .Loffset(sum)
    .set    .Loffset, .Loffset + 2
    .endr
    pop     length
    pop     data
.Lnext_block:
    tst     length
    jne     .Lblock
    restore_and_return
    .size   ghash_update, . - ghash_update

/*
 * Makes the same word of all 16 multiples at once. An index is a polynomial whose top bit is 1.
 *
 * r4-r7   that word of the key times 1, x, x^2 and x^3     r12  that word of the sum
 * r8-r10  what the last three get from the word before     r13  the key     r15  words left
 */
#define key_1 r4
#define key_x r5
#define key_x2 r6
#define key_x3 r7
#define carried_x r8
#define carried_x2 r9
#define carried_x3 r10
#define column r12
#define key r13
#define left r15

.macro times_x to, from, carried
    mov     \from, \to
    clrc
    rrc     \to
    clr     t
    rrc     t
    xor     \carried, \to
    mov     t, \carried
.endm

.macro store_multiple entry, term
    xor     \term, t
    mov     t, MULTIPLES + 16 * (\entry)(column)
.endm

/* Four entries in the order of a Gray code, so that each is the one before plus one term. */
.macro store_four entry, term
    store_multiple \entry, \term
    store_multiple (\entry ^ 1), key_x3
    store_multiple (\entry ^ 3), key_x2
    store_multiple (\entry ^ 2), key_x3
.endm

    .section .text.ghash_start, "ax", @progbits
    .global ghash_start
    .type   ghash_start, @function
    .balign 2
ghash_start:
    save_registers
    /* The first word gets the reduction of each bit that leaves the last. */
    mov.b   15(key), t
    inv     t
    .irp    carried, carried_x, carried_x2, carried_x3
    rra     t
    subc    \carried, \carried
    and     #REDUCTION, \carried
    .endr
    mov     #8, left
.Lkey_word:
    mov.b   @key+, key_1
    swpb    key_1
    mov.b   @key+, t
    xor     t, key_1
    times_x key_x, key_1, carried_x
    times_x key_x2, key_x, carried_x2
    times_x key_x3, key_x2, carried_x3
    clr     0(column)
    store_four 0, t
    store_four 6, key_x
    store_four 12, key_1
    store_four 10, key_x
    incd    column
    dec     left
    jne     .Lkey_word
    restore_and_return
    .size   ghash_start, . - ghash_start

    .section .text.ghash_result, "ax", @progbits
    .global ghash_result
    .type   ghash_result, @function
    .balign 2
ghash_result:
    mov     #16, left
1:  mov.b   @r12+, t
    mov.b   t, 0(r13)
    inc     r13
    dec     left
    jne     1b
    ret
    .size   ghash_result, . - ghash_result
