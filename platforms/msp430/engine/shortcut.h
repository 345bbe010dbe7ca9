/* SPDX-License-Identifier: GPL-3.0-or-later */
/*
 * The fast path has a specialised copy of execute.h for each common form of instruction. These
 * touch no control register and stay within the loaded code, so they need no program counter.
 */
#ifndef SHORTCUT_H
#define SHORTCUT_H

#include "cpu.h"

enum { NO_SHORTCUT = 0 };

#define SHORTCUT(op, is_byte, source, destination)                                                 \
    (1 + (((op) * 2 + (is_byte)) * 3 + (source)) * 3 + (destination))

#define JUMP_SHORTCUT(op) SHORTCUT(op, false, IN_REGISTER, IN_REGISTER)

/* Each of these applies X(op, is_byte, source, destination) to a group of forms. */
#define EACH_SOURCE(X, op, is_byte, destination)                                                   \
    X(op, is_byte, IN_REGISTER, destination)                                                       \
    X(op, is_byte, IN_MEMORY, destination) X(op, is_byte, IN_MEMORY_AHEAD, destination)

#define EACH_OPERAND_PAIR(X, op)                                                                   \
    EACH_SOURCE(X, op, false, IN_REGISTER)                                                         \
    EACH_SOURCE(X, op, false, IN_MEMORY)                                                           \
    EACH_SOURCE(X, op, true, IN_REGISTER) EACH_SOURCE(X, op, true, IN_MEMORY)

#define EACH_MODIFIED_OPERAND(X, op, is_byte)                                                      \
    X(op, is_byte, IN_REGISTER, IN_REGISTER) X(op, is_byte, IN_MEMORY, IN_MEMORY)

/* clang-format off */
#define EACH_SHORTCUT(X)                                                                           \
    EACH_OPERAND_PAIR(X, MOV) EACH_OPERAND_PAIR(X, ADD) EACH_OPERAND_PAIR(X, ADDC)                 \
    EACH_OPERAND_PAIR(X, SUB) EACH_OPERAND_PAIR(X, SUBC) EACH_OPERAND_PAIR(X, CMP)                 \
    EACH_OPERAND_PAIR(X, BIT) EACH_OPERAND_PAIR(X, BIC) EACH_OPERAND_PAIR(X, BIS)                  \
    EACH_OPERAND_PAIR(X, XOR) EACH_OPERAND_PAIR(X, AND)                                            \
    EACH_MODIFIED_OPERAND(X, RRC, false) EACH_MODIFIED_OPERAND(X, RRC, true)                       \
    EACH_MODIFIED_OPERAND(X, RRA, false) EACH_MODIFIED_OPERAND(X, RRA, true)                       \
    EACH_MODIFIED_OPERAND(X, SWPB, false) EACH_MODIFIED_OPERAND(X, SXT, false)                     \
    EACH_SOURCE(X, PUSH, false, IN_REGISTER)
/* clang-format on */

#define EACH_JUMP(X) X(JNE) X(JEQ) X(JNC) X(JC) X(JN) X(JGE) X(JL) X(JMP)

/* A form that the lists above leave out gets a number too, which the fast path treats as none. */
static inline uint16_t shortcut_of(const machine *m, const instruction *in) {
    if (in->source.place == IN_CONTROL || in->destination.place == IN_CONTROL ||
        !machine_in_code(m, in->address + 2u * in->words) ||
        !machine_in_code(m, (uint32_t)(in->address + 2 * in->jump_words))) {
        return NO_SHORTCUT;
    }
    return SHORTCUT(in->operation, in->is_byte, in->source.place, in->destination.place);
}

#endif
