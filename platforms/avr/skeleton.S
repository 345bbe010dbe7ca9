/*
 * @NAME@ for AVR. Declare this function in C, and call it where ASSEMBLY is defined:
 *
 *     void permute_assembly(void *state, unsigned rounds);
 *
 * As a stand-in for your code, each round does x += y and then y ^= x, on the first two 32-bit
 * words of the state. There is at least one round.
 *
 * The calling convention
 *   Arguments    r25:r24, r23:r22 and so on down to r9:r8, then on the stack. Each takes an even
 *                number of registers, low byte lowest. A pointer or an int has 16 bits.
 *   Result       r24, r25:r24 or r25:r22.
 *   Free to use  r0, r18 to r27 (X), r30 and r31 (Z), and the flags.
 *   To preserve  r2 to r17, r28 and r29 (Y), and SP. r1 must be 0 again, also after a mul.
 *   Stack        Nothing may lie below SP. Turn interrupts off while you write SP's two bytes.
 *   Tables       In flash they go in .progmem.data, and are read with lpm through Z.
 */
#define rounds_low r22
#define rounds_high r23
#define x0 r18
#define x1 r19
#define x2 r20
#define x3 r21
#define y0 r14
#define y1 r15
#define y2 r16
#define y3 r17

/* A section of its own lets the linker leave the function out where nothing calls it. */
    .section .text.permute_assembly, "ax", @progbits
    .global permute_assembly
    .type   permute_assembly, @function
    .balign 2
permute_assembly:
    .irp    saved, y0, y1, y2, y3
    push    \saved
    .endr
    movw    r30, r24
    .irp    byte, x0, x1, x2, x3, y0, y1, y2, y3
    ld      \byte, Z+
    .endr
.Lround:
    add     x0, y0
    adc     x1, y1
    adc     x2, y2
    adc     x3, y3
    eor     y0, x0
    eor     y1, x1
    eor     y2, x2
    eor     y3, x3
    subi    rounds_low, 1
    sbci    rounds_high, 0
    brne    .Lround
    .irp    byte, y3, y2, y1, y0, x3, x2, x1, x0
    st      -Z, \byte
    .endr
    .irp    saved, y3, y2, y1, y0
    pop     \saved
    .endr
    ret
    .size   permute_assembly, . - permute_assembly
