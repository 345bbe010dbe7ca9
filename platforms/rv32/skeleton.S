/*
 * @NAME@ for RV32 (ilp32). Declare this function in C, and call it where ASSEMBLY is defined:
 *
 *     void permute_assembly(void *state, unsigned rounds);
 *
 * As a stand-in for your code, each round does x += y and then y ^= x, on the first two 32-bit
 * words of the state. There is at least one round.
 *
 * The calling convention
 *   Arguments    a0 to a7, then on the stack. A 64-bit value takes two registers, low word first.
 *   Result       a0, or a1:a0.
 *   Free to use  a0 to a7 and t0 to t6, and ra once it is saved.
 *   To preserve  s0 to s11, and sp. Never write gp or tp.
 *   Stack        sp stays a multiple of 16, and nothing may lie below it.
 *   Memory       A load or store that is not aligned to its size is a fault.
 */
#define state a0
#define rounds a1
#define x a2
#define y s0

/* A section of its own lets the linker leave the function out where nothing calls it. */
    .section .text.permute_assembly, "ax", @progbits
    .global permute_assembly
    .type   permute_assembly, @function
    .balign 4
permute_assembly:
    addi    sp, sp, -16
    sw      y, 12(sp)
    lw      x, 0(state)
    lw      y, 4(state)
.Lround:
    add     x, x, y
    xor     y, y, x
    addi    rounds, rounds, -1
    bnez    rounds, .Lround
    sw      x, 0(state)
    sw      y, 4(state)
    lw      y, 12(sp)
    addi    sp, sp, 16
    ret
    .size   permute_assembly, . - permute_assembly
