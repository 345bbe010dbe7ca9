/* SPDX-License-Identifier: MIT */
/*
 * The rounds that aes_sliced.h describes, for ARMv7-M. They follow aes_sliced.c.
 *
 * r0-r7   the planes, from the low bit up    lr      the next round key
 * r8-r12  temporaries                        stack   the blocks' addresses and the last round key's
 *
 * The S-box takes all 14 registers.
 */
#include "cortex_m3.inc"

#define t r8
#define u r9
#define top r10
#define keys lr

#define PLANES_BYTES 32
#define SLOTS_BYTES (4 * 4)

/* The frame of aes_encrypt_pair. */
#define NEXT_KEY 0
#define BLOCKS 4
#define LAST_KEY 12

.macro gate op, result, a, b, place
    \result .req \place
    \op     \result, \a, \b
.endm

.macro reload value, slot, place
    .unreq  \value
    \value  .req \place
    ldr     \value, [sp, #4 * \slot]
.endm

.macro save value, slot
    str     \value, [sp, #4 * \slot]
.endm

#define XOR(result, a, b, place) gate eors, result, a, b, place;
#define AND(result, a, b, place) gate ands, result, a, b, place;
#define SAVE(value, slot) save value, slot;
#define RELOAD(value, slot, place) reload value, slot, place;
#define REDO(value, a, b, place) .unreq value; XOR(value, a, b, place)

u0  .req    r7
u1  .req    r6
u2  .req    r5
u3  .req    r4
u4  .req    r3
u5  .req    r2
u6  .req    r1
u7  .req    r0

    .section .text.aes_encrypt_pair, "ax", %progbits
    .type   substitute, %function
    .balign 4
substitute:
    push    {lr}
    sub     sp, #SLOTS_BYTES
#include "sbox_circuit.inc"
    add     sp, #SLOTS_BYTES
    pop     {pc}
    .size   substitute, . - substitute

.macro sub_bytes
    str     keys, [sp, #NEXT_KEY]
    bl      substitute
    ldr     keys, [sp, #NEXT_KEY]
.endm

.macro add_half_key a0, a1, a2, a3
    ldm     keys!, {r8-r11}
    eor     \a0, r8
    eor     \a1, r9
    eor     \a2, r10
    eor     \a3, r11
.endm

.macro add_round_key
    add_half_key r0, r1, r2, r3
    add_half_key r4, r5, r6, r7
.endm

/* t and u get the bits of each row that stay in it, and that wrap round, in a shift by `bits`. */
.macro split plane, bits
    bic     t, \plane, #((1 << (\bits)) - 1) * 0x01010101
    and     u, \plane, #((1 << (\bits)) - 1) * 0x01010101
.endm

/* d = a + a one row down; a = carried + a one row down + d two rows down. */
.macro mix_plane drift, a, d, carried
    .if \drift
    split   \a, 2 * \drift
    orr     t, t, u, ror #24
    mix_next_row t, (8 + 2 * \drift), \a, \d, \carried
    .else
    mix_next_row \a, 8, \a, \d, \carried
    .endif
    .if \drift % 2
    split   \d, 4
    eor     \a, \a, t, ror #20
    eor     \a, \a, u, ror #12
    .else
    eor     \a, \a, \d, ror #16
    .endif
.endm

.macro mix_next_row next, turn, a, d, carried
    eor     \d, \a, \next, ror #\turn
    .ifnb   \carried
    eor     \a, \carried, \next, ror #\turn
    .else
    ror     \a, \next, #\turn
    .endif
.endm

.macro mix_and_add drift
    mix_plane \drift, r7, top
    mix_plane \drift, r0, r11, top
    mix_plane \drift, r1, r12, r11
    mix_plane \drift, r2, r11, r12
    mix_plane \drift, r3, r12, r11
    mix_plane \drift, r4, r11, r12
    mix_plane \drift, r5, r12, r11
    mix_plane \drift, r6, r11, r12
    eor     r7, r11
    /* x^8 = x^4 + x^3 + x + 1, and plane 0 has its share already. */
    .irp    plane, r1, r3, r4
    eor     \plane, top
    .endr
    add_round_key
.endm

/* For each pair, exchanges the bits of `low` under the mask with those `distance` up in `high`. */
.macro exchange_bits distance, mask, high, low, others:vararg
    eor     t, \low, \high, lsr #\distance
    and     t, #\mask
    eor     \low, t
    eor     \high, \high, t, lsl #\distance
    .ifnb   \others
    exchange_bits \distance, \mask, \others
    .endif
.endm

.macro transpose
    exchange_bits 1, 0x55555555, r0, r1, r2, r3, r4, r5, r6, r7
    exchange_bits 2, 0x33333333, r0, r2, r1, r3, r4, r6, r5, r7
    exchange_bits 4, 0x0F0F0F0F, r0, r4, r1, r5, r2, r6, r3, r7
.endm

.macro exchange_odd_rows a, b
    eor     t, \a, \b
    and     t, #0xFF00FF00
    eor     \a, t
    eor     \b, t
.endm

    .global aes_encrypt, aes_encrypt_pair
    .type   aes_encrypt, %function
    .type   aes_encrypt_pair, %function
aes_encrypt:
    mov     r2, r1
    .size   aes_encrypt, . - aes_encrypt
aes_encrypt_pair:
    add     r3, r0, #10 * PLANES_BYTES
    push    {r0-r11, lr}
    mov     r12, r2
    mov     keys, r0
    move_block ldr, r1, r0, r2, r4, r6
    move_block ldr, r12, r1, r3, r5, r7
    transpose
    add_round_key
1:  sub_bytes
    mix_and_add 1
    sub_bytes
    ldr     t, [sp, #LAST_KEY]
    cmp     keys, t
    beq     2f
    mix_and_add 2
    sub_bytes
    mix_and_add 3
    sub_bytes
    mix_and_add 0
    b       1b
2:  add_round_key
    transpose
    ldrd    r11, r12, [sp, #BLOCKS]
    /* Ten rounds leave rows 1 and 3 two columns off. */
    exchange_odd_rows r0, r4
    exchange_odd_rows r1, r5
    exchange_odd_rows r2, r6
    exchange_odd_rows r3, r7
    move_block str, r11, r0, r2, r4, r6
    move_block str, r12, r1, r3, r5, r7
    add     sp, #16
    pop     {r4-r11, pc}
    .size   aes_encrypt_pair, . - aes_encrypt_pair

    .global aes_substitute_planes
    .type   aes_substitute_planes, %function
aes_substitute_planes:
    push    {r0, r4-r11, lr}
    ldm     r0, {r0-r7}
    bl      substitute
    pop     {t}
    stm     t, {r0-r7}
    pop     {r4-r11, pc}
    .size   aes_substitute_planes, . - aes_substitute_planes
