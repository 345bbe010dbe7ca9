/*
 * @NAME@ for the Cortex-M3 (ARMv7-M). Declare this function in C, and call it where ASSEMBLY is defined:
 *
 *     void permute_assembly(void *state, unsigned rounds);
 *
 * As a stand-in for your code, each round does x += y and then y ^= x, on the first two 32-bit
 * words of the state. There is at least one round.
 *
 * The calling convention
 *   Arguments    r0 to r3, then on the stack. A 64-bit value takes an even and an odd register.
 *   Result       r0, or r1:r0.
 *   Free to use  r0 to r3, r12 and the flags, and lr once it is saved.
 *   To preserve  r4 to r11, and sp.
 *   Stack        sp is a multiple of 8 at each call, and nothing may lie below it.
 *   Memory       ldr and str take any address, but ldm, stm, ldrd and strd need a multiple of 4.
 */
#define state r0
#define rounds r1
#define x r2
#define y r4

    .syntax unified
    .thumb

/* A section of its own lets the linker leave the function out where nothing calls it. */
    .section .text.permute_assembly, "ax", %progbits
    .global permute_assembly
    .type   permute_assembly, %function
    .balign 4
permute_assembly:
    push    {y, lr}
    ldr     x, [state]
    ldr     y, [state, #4]
.Lround:
    adds    x, x, y
    eors    y, x
    subs    rounds, #1
    bne     .Lround
    str     x, [state]
    str     y, [state, #4]
    pop     {y, pc}
    .size   permute_assembly, . - permute_assembly
