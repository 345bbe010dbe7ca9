/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Cycles of the instructions whose time depends on their operands. [CMEmu, STM32F100] */
#ifndef OPERAND_TIMING_H
#define OPERAND_TIMING_H

#include "instruction.h"

enum { MULTIPLY_ACCUMULATE_CYCLES = 2, LEAST_LONG_MULTIPLY_CYCLES = 3, LEAST_DIVIDE_CYCLES = 2 };

/* The multiplier works on 16-bit halves, and leaves out those that are zero. */
typedef enum { HALVES_NONE, HALVES_LOW, HALVES_HIGH, HALVES_BOTH } nonzero_halves;

INLINE nonzero_halves halves_of(uint32_t value) {
    return (value >> 16 ? HALVES_HIGH : 0) | (value & 0xFFFF ? HALVES_LOW : 0);
}

INLINE unsigned long_multiply_cycles(operation op, uint32_t n, uint32_t m) {
    /* The signed forms take one cycle more if one of these operands is negative. */
    enum { RN = 1, RM = 2 };
    static const struct {
        uint8_t multiply, accumulate, signs;
    } rows[4][4] = {
        /* Rm: zero, low, high, both */
        [HALVES_NONE] = {{3, 3, 0}, {3, 3, 0}, {3, 3, 0}, {3, 3, 0}},
        [HALVES_LOW] = {{3, 3, 0}, {3, 3, 0}, {4, 5, RM}, {4, 5, RM}},
        [HALVES_HIGH] = {{3, 3, 0}, {4, 5, RM}, {3, 5, RN | RM}, {4, 6, 0}},
        [HALVES_BOTH] = {{3, 3, 0}, {4, 5, RM}, {4, 6, RN | RM}, {5, 7, 0}},
    };
    nonzero_halves row = halves_of(n), column = halves_of(m);
    unsigned negative = op == OP_SMULL || op == OP_SMLAL ? bit(n, 31) * RN | bit(m, 31) * RM : 0;
    return (op >= OP_UMLAL ? rows[row][column].accumulate : rows[row][column].multiply) +
           ((negative & rows[row][column].signs) != 0);
}

INLINE uint32_t magnitude(uint32_t value) { return bit(value, 31) ? -value : value; }

/* The divider finds four bits of the quotient a cycle. */
INLINE unsigned divide_cycles(operation op, uint32_t dividend, uint32_t divisor) {
    if (dividend == 0 || divisor == 0) {
        return LEAST_DIVIDE_CYCLES;
    }
    int distance = 0;
    if (op == OP_SDIV) {
        bool power_of_two = (magnitude(divisor) & (magnitude(divisor) - 1)) == 0;
        distance = bit(divisor, 31) ? power_of_two - (dividend == 0x80000000u) : 0;
        dividend = magnitude(dividend);
        divisor = magnitude(divisor);
    }
    distance += __builtin_clz(divisor) - __builtin_clz(dividend);
    return distance < 0 ? 3 : 5 + (unsigned)distance / 4;
}

INLINE unsigned least_multicycle_cycles(operation op) {
    if (MULTIPLIES_IN_ONE_CYCLE && op < OP_UDIV) {
        return 1;
    }
    return op <= OP_MLS     ? MULTIPLY_ACCUMULATE_CYCLES
           : op <= OP_SMLAL ? LEAST_LONG_MULTIPLY_CYCLES
                            : LEAST_DIVIDE_CYCLES;
}

INLINE unsigned multicycle_cycles(operation op, uint32_t n, uint32_t m) {
    if (op >= OP_UDIV) {
        return divide_cycles(op, n, m);
    }
    return MULTIPLIES_IN_ONE_CYCLE || op <= OP_MLS ? least_multicycle_cycles(op)
                                                   : long_multiply_cycles(op, n, m);
}

#endif
