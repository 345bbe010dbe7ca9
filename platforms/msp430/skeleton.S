/*
 * @NAME@ for MSP430. Declare this function in C, and call it where ASSEMBLY is defined:
 *
 *     void permute_assembly(void *state, unsigned rounds);
 *
 * As a stand-in for your code, each round does x += y and then y ^= x, on the first two 32-bit
 * words of the state. There is at least one round.
 *
 * The calling convention
 *   Arguments    r12 to r15, then on the stack. A pointer or an int has 16 bits, and a 32-bit value
 *                takes two registers, low half first.
 *   Result       r12, r13:r12 or r15:r12.
 *   Free to use  r11 to r15, and the flags.
 *   To preserve  r4 to r10, and SP.
 *   Stack        SP stays even, and nothing may lie below it.
 *   Memory       A word must lie at an even address. The destination is the last operand.
 */
#define state r12
#define rounds r13
#define x_low r14
#define x_high r15
#define y_low r11
#define y_high r10

/* A section of its own lets the linker leave the function out where nothing calls it. */
    .section .text.permute_assembly, "ax", @progbits
    .global permute_assembly
    .type   permute_assembly, @function
    .balign 2
permute_assembly:
    push    y_high
    mov     0(state), x_low
    mov     2(state), x_high
    mov     4(state), y_low
    mov     6(state), y_high
.Lround:
    add     y_low, x_low
    addc    y_high, x_high
    xor     x_low, y_low
    xor     x_high, y_high
    dec     rounds
    jnz     .Lround
    mov     x_low, 0(state)
    mov     x_high, 2(state)
    mov     y_low, 4(state)
    mov     y_high, 6(state)
    pop     y_high
    ret
    .size   permute_assembly, . - permute_assembly
