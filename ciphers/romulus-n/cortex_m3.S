/* SPDX-License-Identifier: MIT */
/*
 * SKINNY-128-384+ for ARMv7-M, with a row in each word and the S-box as a table in RAM. Its time is
 * constant only if RAM has no cache.
 *
 * skinny_encrypt                                skinny_expand
 * r0-r3           the rows                      r0       the round keys
 * r7              the S-box                     r1, r2   temporaries
 * r4-r6, r8-r10   cells                         r3       the constant
 * r11             the round keys                r4-r7    V
 * r12, lr         a row's key and tweak         r8-r11   W
 * stack           U's turns, then the block's   r12, lr  bits 0 and 7 of every byte
 *                 address and the last pass's keys
 */
    .syntax unified
    .thumb

#define sbox r7
#define keys r11
#define key r12
#define tweak lr

#define KEY_BYTES 8
#define LAST_PASS 32 /* its first round */
#define TURNS_BYTES (8 * KEY_BYTES)

/* Stores U's top half for each of its turns, after which the shuffles repeat. */
.macro store_turns offset, u0, u1, u2, u3, u4, u5, u6, u7
    .set    place, \offset
    .irp    cell, \u0, \u1, \u2, \u3, \u4, \u5, \u6, \u7
    strb    \cell, [sp, #place]
    .set    place, place + 1
    .endr
    .if     place < TURNS_BYTES
    store_turns place, \u1, \u7, \u0, \u5, \u2, \u6, \u4, \u3
    .endif
.endm

/* Leaves columns 0 to 2 in c0 to c2, and column 3 in the row's own register. */
.macro split row, c0, c1, c2
    uxtb    \c0, \row
    ubfx    \c1, \row, #8, #8
    ubfx    \c2, \row, #16, #8
    lsrs    \row, \row, #24
.endm

/* Step 5 is the order in which the cells are joined. */
.macro join row, c0, c1, c2, c3
    orr     \c0, \c0, \c1, lsl #8
    orr     \c2, \c2, \c3, lsl #8
    orr     \row, \c0, \c2, lsl #16
.endm

/*
 * Step 1 on rows i and i + 2, and the key of row i in round r. A load that follows another takes
 * one cycle, so all stand together. U adds nothing in odd rounds.
 */
.macro substitute r, i, upper, lower
    split   \upper, r4, r8, r9
    split   \lower, r5, r6, r10
    .irp    cell, r4, r8, r5, r9, r6, r10, \upper, \lower
    ldrb    \cell, [sbox, \cell]
    .endr
    ldr     key, [keys, #KEY_BYTES * (\r) + 4 * \i]
    .if     (\r) % 2 == 0
    ldr     tweak, [sp, #KEY_BYTES * (\r) / 2 + 4 * \i]
    eor     key, key, tweak
    .endif
.endm

/* Leaves the rows in the order row3, row0, row1, row2. */
.macro round r, row0, row1, row2, row3
    substitute \r, 0, \row0, \row2
    join    \row0, r4, r8, r9, \row0
    eor     \row0, \row0, key
    eor     r5, r5, #0x02
    join    \row2, r10, \row2, r5, r6
    substitute \r, 1, \row1, \row3
    join    \row1, \row1, r4, r8, r9
    eor     \row1, \row1, key, ror #24
    join    \row3, r6, r10, \row3, r5
    eors    \row1, \row2
    eors    \row2, \row0
    eors    \row3, \row2
.endm

/* After four rounds every row is back in its first register. */
.macro four_rounds first
    round   \first, r0, r1, r2, r3
    round   (\first + 1), r3, r0, r1, r2
    round   (\first + 2), r2, r3, r0, r1
    round   (\first + 3), r1, r2, r3, r0
.endm

    .section .text.skinny_encrypt, "ax", %progbits
    .global skinny_encrypt
    .type   skinny_encrypt, %function
    .balign 4
skinny_encrypt:
    add     r3, r2, #LAST_PASS * KEY_BYTES
    push    {r0, r3-r11, lr}
    sub     sp, #TURNS_BYTES
    mov     keys, r2
    .set    place, 0
    .irp    cell, r2, r3, r4, r5, r6, r7, r8, lr
    ldrb    \cell, [r1, #place]
    .set    place, place + 1
    .endr
    store_turns 0, r2, r3, r4, r5, r6, r7, r8, lr
    ldm     r0, {r0-r3}
    movw    sbox, #:lower16:skinny_sbox
    movt    sbox, #:upper16:skinny_sbox
    /* A pass is U's period of 16 rounds, and the third ends half way. */
1:  four_rounds 0
    four_rounds 4
    ldr     r4, [sp, #TURNS_BYTES + 4]
    cmp     r4, keys
    beq     2f
    four_rounds 8
    four_rounds 12
    add     keys, #16 * KEY_BYTES
    b       1b
2:  add     sp, #TURNS_BYTES
    pop     {r4, r5}
    stm     r4!, {r0-r3}
    pop     {r4-r11, pc}
    .size   skinny_encrypt, . - skinny_encrypt

#define t r1
#define u r2
#define constant r3
#define bits0 r12
#define bits7 lr

#define LAST_CONSTANT 0x1A

/* The two LFSRs, on four bytes. They destroy `in`. */
.macro lfsr_v out, in
    eor     t, \in, \in, lsl #2
    and     t, bits0, t, lsr #7
    bic     \in, \in, bits7
    orr     \out, t, \in, lsl #1
.endm

.macro lfsr_w out, in
    eor     t, \in, \in, lsr #6
    and     t, bits7, t, lsl #7
    bic     \in, \in, bits0
    orr     \out, t, \in, lsr #1
.endm

/* Step 4 on the half that comes to the top: its bytes become 1 7 0 5 2 6 4 3. */
.macro step_half lfsr, low, high
    and     t, \high, #0xFF00FF00
    ubfx    u, \low, #8, #8
    orr     u, u, t, ror #16
    bfi     u, \low, #16, #8
    lsrs    t, \low, #16
    bfi     \low, t, #0, #8
    lsrs    t, \high, #16
    bfi     \low, t, #8, #8
    bfi     \low, \high, #16, #8
    \lfsr   \high, \low
    \lfsr   \low, u
.endm

/* Steps the constant, and stores its sum with the top halves of V and W. */
.macro store_key v0, v1, w0, w1
    mvn     t, constant, lsr #5
    eor     t, t, constant, lsr #4
    lsrs    t, t, #1
    adcs    constant, constant
    and     constant, constant, #0x3F
    and     t, constant, #0x0F
    lsrs    u, constant, #4
    eors    t, \v0
    eors    u, \v1
    eor     t, t, \w0
    eor     u, u, \w1
    stm     r0!, {t, u}
.endm

/* V and W may be at any address, which LDM does not allow. */
.macro load_words from, words:vararg
    .set    place, 0
    .irp    word, \words
    ldr     \word, [\from, #place]
    .set    place, place + 4
    .endr
.endm

    .section .text.skinny_expand, "ax", %progbits
    .global skinny_expand
    .type   skinny_expand, %function
    .balign 4
skinny_expand:
    push    {r4-r11, lr}
    load_words r1, r4, r5, r6, r7
    load_words r2, r8, r9, r10, r11
    mov     bits0, #0x01010101
    mov     bits7, #0x80808080
    movs    constant, #0
1:  store_key r4, r5, r8, r9
    step_half lfsr_v, r6, r7
    step_half lfsr_w, r10, r11
    store_key r6, r7, r10, r11
    step_half lfsr_v, r4, r5
    step_half lfsr_w, r8, r9
    cmp     constant, #LAST_CONSTANT
    bne     1b
    pop     {r4-r11, pc}
    .size   skinny_expand, . - skinny_expand
