/* SPDX-License-Identifier: MIT */
/*
 * GHASH for ARMv7-M: the comb of ghash.c, on the same state, with the product in registers.
 *
 * r0       the state                              r6-r12, lr  the product, z0 to z7
 * r1       a byte of the sum, then its multiple   stack       the data's address and length
 * r2-r5    that multiple's words
 */
#include "cortex_m3.inc"

#define state r0
#define entry r1
#define TERM r2, r3, r4, r5

/* Offsets in ghash_state. */
#define MULTIPLES 16
#define END (MULTIPLES + 256)

z0  .req    r6
z1  .req    r7
z2  .req    r8
z3  .req    r9
z4  .req    r10
z5  .req    r11
z6  .req    r12
z7  .req    lr

/* The first term that a pass adds to a word also shifts it, taking four bits from `before`. */
.macro shift_and_add word, term, before
    .if pass == 0
    mov     \word, \term
    .else
    eor     \word, \term, \word, lsr #4
    .ifnb   \before
    eor     \word, \word, \before, lsl #28
    .endif
    .endif
.endm

.macro add_term index, word, term, before
    .if \index == 3
    shift_and_add \word, \term, \before
    .else
    eors    \word, \word, \term
    .endif
.endm

/*
 * Adds the multiple at `entry` to w0-w3, for word `index` of the sum. It finds the next multiple
 * first, because a load would wait for an address that was computed just before.
 */
.macro add_multiple index, w3, w2, w1, w0, before
    .set    next_pass, pass + ((4 - \index) / 4)
    ldr     r5, [entry, #MULTIPLES + 12]
    ldr     r4, [entry, #MULTIPLES + 8]
    ldr     r3, [entry, #MULTIPLES + 4]
    ldr     r2, [entry, #MULTIPLES]
    .if next_pass < 8
    ldrb    entry, [state, #4 * ((\index + 3) % 4) + next_pass / 2]
    and     entry, #0x0F << (4 * (next_pass % 2))
    add     entry, state, entry, lsl #4 - 4 * (next_pass % 2)
    .endif
    add_term \index, \w3, r5, \w2
    add_term \index, \w2, r4, \w1
    add_term \index, \w1, r3, \w0
    shift_and_add \w0, r2, \before
.endm

.macro load_big_endian from, w0, w1, w2, w3
    move_block ldr, \from, \w0, \w1, \w2, \w3
    .irp    word, \w0, \w1, \w2, \w3
    rev     \word, \word
    .endr
.endm

.macro add_to_z w0, w1, w2, w3
    eors    z0, \w0
    eors    z1, \w1
    eor     z2, \w2
    eor     z3, \w3
.endm

    .section .text.ghash_update, "ax", %progbits
    .global ghash_update
    .type   ghash_update, %function
    .balign 4
ghash_update:
    cbnz    r2, 1f
    bx      lr
1:  push    {r4-r11, lr}
    ldm     state, {z0-z3}
.Lblock:
    subs    r2, #16
    blo     .Lpartial_block
    load_big_endian r1, r3, r4, r5, r10
    adds    r1, #16
    add_to_z r3, r4, r5, r10
    stm     state, {z0-z3}
.Lmultiply:
    and     r3, z3, #0x0F
    push    {r1, r2}
    add     entry, state, r3, lsl #4
    movs    z7, #0
    .set    pass, 0
    .rept   8
    .if pass
    lsr     z7, #4
    eor     z7, z7, z6, lsl #28
    .endif
    add_multiple 3, z6, z5, z4, z3, z2
    add_multiple 2, z5, z4, z3, z2, z1
    add_multiple 1, z4, z3, z2, z1, z0
    add_multiple 0, z3, z2, z1, z0
    .set    pass, pass + 1
    .endr
    reduce  z0, z1, z2, z3, z4, z5, z6, z7
    pop     {r1, r2}
    cmp     r2, #0
    bne     .Lblock
    stm     state, {z0-z3}
    pop     {r4-r11, pc}

.Lpartial_block:
    stm     state, {z0-z3}
    adds    r2, #16
1:  subs    r2, #1
    eor     r3, r2, #3
    ldrb    r4, [r1, r2]
    ldrb    r5, [state, r3]
    eor     r4, r5
    strb    r4, [state, r3]
    bne     1b
    ldr     z3, [state, #12]
    b       .Lmultiply
    .size   ghash_update, . - ghash_update

/*
 * r2-r5 hold the key times 1, x, x^2 and x^3 in turn. Each doubles the entries that are known,
 * by filling the one `gap` bytes after each of them.
 */
#define gap r12
#define end lr
    .section .text.ghash_start, "ax", %progbits
    .global ghash_start
    .type   ghash_start, %function
    .balign 4
ghash_start:
    push    {r4-r9, lr}
    load_big_endian r1, TERM
    .irp    word, z0, z1, z2, z3
    movs    \word, #0
    .endr
    add     end, state, #END
    stm     state!, {z0-z3}
    stm     state, {z0-z3}
    mov     gap, #128
1:  mov     entry, state
2:  ldm     entry, {z0-z3}
    add     entry, gap
    add_to_z TERM
    stm     entry, {z0-z3}
    add     entry, gap
    cmp     entry, end
    bne     2b
    sbfx    z0, r5, #0, #1
    and     z0, #0xE1000000
    lsrs    r2, #1
    rrxs    r3, r3
    rrxs    r4, r4
    rrx     r5, r5
    eors    r2, z0
    lsr     gap, #1
    cmp     gap, #16
    bhs     1b
    pop     {r4-r9, pc}
    .size   ghash_start, . - ghash_start

    .section .text.ghash_result, "ax", %progbits
    .global ghash_result
    .type   ghash_result, %function
ghash_result:
    .irp    offset, 0, 4, 8, 12
    ldr     r2, [state, #\offset]
    rev     r2, r2
    str     r2, [r1, #\offset]
    .endr
    bx      lr
    .size   ghash_result, . - ghash_result
