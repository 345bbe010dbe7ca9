/* SPDX-License-Identifier: MIT */
/*
 * Grain's three functions, for any core. The including file defines `term sum, taps...`, which adds
 * the product of its taps to a sum, 32 steps at a time. A tap is a bit's number in the generator.
 */

/* The offsets of grain_state, in bytes. */
#define LINEAR 0
#define NONLINEAR 20
#define ACCUMULATOR 44
#define WINDOW 52

#define S(bit) (8 * LINEAR + bit)
#define B(bit) (8 * NONLINEAR + bit)

.macro add_y sum
    .irp    tap, S(93), B(2), B(15), B(36), B(45), B(64), B(73), B(89)
    term    \sum, \tap
    .endr
    term    \sum, B(12), S(8)
    term    \sum, S(13), S(20)
    term    \sum, B(95), S(42)
    term    \sum, S(60), S(79)
    term    \sum, B(12), B(95), S(94)
.endm

.macro add_f sum
    .irp    tap, S(0), S(7), S(38), S(70), S(81), S(96)
    term    \sum, \tap
    .endr
.endm

.macro add_g sum
    .irp    tap, S(0), B(0), B(26), B(56), B(91), B(96)
    term    \sum, \tap
    .endr
    term    \sum, B(3), B(67)
    term    \sum, B(11), B(13)
    term    \sum, B(17), B(18)
    term    \sum, B(27), B(59)
    term    \sum, B(40), B(48)
    term    \sum, B(61), B(65)
    term    \sum, B(68), B(84)
    term    \sum, B(22), B(24), B(25)
    term    \sum, B(70), B(78), B(82)
    term    \sum, B(88), B(92), B(93), B(95)
.endm
