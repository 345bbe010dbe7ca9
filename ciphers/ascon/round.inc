/* SPDX-License-Identifier: MIT */
/*
 * A round without its constant, for Cortex-M3 and RV32, where any register can be an operand. Each
 * supplies the registers E0-E4, O0-O4, A, B and C, and the macros substitute and xor_rotated.
 */

/*
 * to = x ^ (x >>> a) ^ (x >>> b), as x ^ (t >>> a) with t = x ^ (x >>> (b - a)). Each half of t
 * waits in the register whose result needs it: to_odd, and `spare` in place of to_even.
 */
.macro diffuse to_even, to_odd, even, odd, a, b, spare
    .if \a & 1
    add_rotated \to_odd, \spare, \even, \odd, \even, \odd, (\b-\a)
    add_rotated \to_even, \to_odd, \even, \odd, \to_odd, \spare, \a
    .else
    add_rotated \spare, \to_odd, \even, \odd, \even, \odd, (\b-\a)
    add_rotated \to_even, \to_odd, \even, \odd, \spare, \to_odd, \a
    .endif
.endm

/* The diffusion brings each word back to its own registers, which the one before has freed. */
.macro substitute_and_diffuse
    substitute E0, E1, E2, E3, E4, A, B
    substitute O0, O1, O2, O3, O4, E1, C
    diffuse E1, O1, A, E1, 39, 61, E4
    diffuse E4, O4, E3, O3, 7, 41, A
    diffuse E3, O3, E0, O0, 10, 17, A
    diffuse E0, O0, E2, O2, 19, 28, A
    diffuse E2, O2, B, C, 1, 6, A
.endm
