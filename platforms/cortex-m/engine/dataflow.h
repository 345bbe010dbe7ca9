/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The registers and flags that an instruction reads, and the flags that it writes. */
#ifndef DATAFLOW_H
#define DATAFLOW_H

#include "cpu.h"

INLINE uint32_t flags_of_condition(unsigned condition) {
    /* In the order of condition_holds. */
    static const uint32_t flags[8] = {
        FLAG_Z, FLAG_C, FLAG_N, FLAG_V, FLAG_C | FLAG_Z, FLAG_N | FLAG_V, FLAG_N | FLAG_V | FLAG_Z};
    return flags[condition >> 1];
}

INLINE bool operands_cancel(const instruction *in) {
    const uint32_t differences = 1 << OP_EOR | 1 << OP_TEQ | 1 << OP_BIC | 1 << OP_ORN |
                                 1 << OP_SUB | 1 << OP_SBC | 1 << OP_RSB | 1 << OP_CMP;
    return in->n == in->m && !in->shift && !in->amount && in->op <= OP_CMP &&
           bit(differences, in->op);
}

INLINE uint64_t registers_read(const instruction *in) {
    uint64_t d = 1ull << in->d, a = 1ull << in->a, operands = 1ull << in->n | 1ull << in->m;
    switch (in->kind) {
    case KIND_ALU:
        return operands_cancel(in) ? 0 : operands | (in->op == OP_BFI && ~in->immediate ? d : 0);
    case KIND_MULTICYCLE:
    case KIND_DSP:
    case KIND_FLOAT:
        if (in->op == OP_UMULL || in->op == OP_SMULL || in->op == OP_VMOV_PAIR) {
            return operands;
        }
        return operands | a | (has_long_result(in->op) ? d : 0);
    case KIND_LOAD:
    case KIND_TABLE:
        return operands;
    case KIND_STORE:
        return operands | d;
    case KIND_MULTIPLE:
        return operands | (in->op == OP_STM    ? (uint64_t)in->list << in->d
                           : in->op == OP_STRD ? d | a
                                               : 0);
    case KIND_BRANCH:
        return 1u << in->m;
    default: /* system.c adds what special registers stand for */
        return in->op == OP_MSR ? 1u << in->n : 0;
    }
}

INLINE uint32_t flags_set_by(const instruction *in) {
    if (in->op >= OP_ADD && in->op <= OP_CMN && in->op != OP_TST && in->op != OP_TEQ) {
        return CONDITION_FLAGS;
    }
    bool shifts = in->op == OP_SHIFT || in->rotated_constant || in->amount || in->shift;
    return FLAG_N | FLAG_Z | (shifts ? FLAG_C : 0);
}

INLINE bool may_set_q(const instruction *in) {
    /* Of the multiplications without an accumulator, only SMUAD can overflow. */
    bool accumulates = in->op >= OP_SMLA_HALVES && in->op <= OP_SMLSD && in->a != ZERO;
    return in->op == OP_USAT || in->op == OP_SSAT || in->op == OP_SMLAD || accumulates ||
           (in->op >= OP_QADD && in->op <= OP_USAT16);
}

/* Before an instruction whose condition holds. */
INLINE void describe_dataflow(context x, const instruction *in, bool in_it_block) {
    step_event *event = x.event;
    event->registers_read = registers_read(in) & ~(1ull << PC | 1ull << ZERO);
    if (in->flags > in_it_block) {
        event->flags_written = flags_set_by(in);
        /* A shift by zero passes the carry on. */
        event->flags_read |= in->op == OP_SHIFT && !(x.cpu->r[in->m] & 0xFF) ? FLAG_C : 0;
    }
    if (in->op == OP_ADC || in->op == OP_SBC || in->shift == SHIFT_RRX) {
        event->flags_read |= FLAG_C;
    } else if (in->op == OP_B_COND) {
        event->flags_read |= flags_of_condition(in->condition);
    } else if (may_set_q(in)) {
        event->flags_read |= event->flags_written = FLAG_Q; /* once set, it stays set */
    } else if (sets_greater_or_equal(in)) {
        event->flags_written = FLAGS_GE;
    } else if (in->op == OP_SEL) {
        event->flags_read |= FLAGS_GE;
    } else if (in->op == OP_VMRS_FLAGS) {
        event->flags_written = CONDITION_FLAGS;
    }
}

#endif
