/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The registers and flags that an instruction reads, and the flags that it writes. */
#ifndef DATAFLOW_H
#define DATAFLOW_H

#include "cpu.h"

static const uint16_t FLAGS_READ[UNDEFINED + 1] = {
    [ADDC] = SR_C, [SUBC] = SR_C,       [DADD] = SR_C,      [RRC] = SR_C,
    [JNE] = SR_Z,  [JEQ] = SR_Z,        [JNC] = SR_C,       [JC] = SR_C,
    [JN] = SR_N,   [JGE] = SR_N | SR_V, [JL] = SR_N | SR_V,
};

static const uint16_t FLAGS_WRITTEN[UNDEFINED + 1] = {
    [ADD... BIT] = SR_FLAGS,
    [XOR... RRC] = SR_FLAGS,
    [RRA... SXT] = SR_FLAGS,
    [RETI] = SR_ALL,
};

/* Not XOR, which sets V by the sign. */
static inline bool operands_cancel(const instruction *in) {
    operation op = in->operation;
    return in->source.reg == in->destination.reg && in->source.place == IN_REGISTER &&
           in->destination.place == IN_REGISTER &&
           (op == SUB || op == SUBC || op == CMP || op == BIC);
}

static inline void describe_dataflow(const instruction *in, step_event *event) {
    operation op = in->operation;
    const operand *source = &in->source, *destination = &in->destination;
    bool to_sr = destination->reg == SR;
    /* CLRC, SETC, DINT and their kin touch only the bits of their constant. */
    if (to_sr && (op == BIC || op == BIS) && source->reg == ZERO && source->place == IN_REGISTER) {
        event->flags_written = (source->offset | (in->is_byte ? SR_V : 0)) & SR_ALL;
        return;
    }
    uint32_t read = 1u << source->reg | (op >= PUSH && op <= RETI) << SP;
    if (op != MOV || destination->place == IN_MEMORY) {
        read |= 1u << destination->reg;
    }
    event->registers_read = operands_cancel(in) ? 0 : read & ~(1u << PC | 1u << SR | 1u << ZERO);
    event->flags_read = FLAGS_READ[op] | (read >> SR & 1 ? truncated(SR_ALL, in->is_byte) : 0);
    event->flags_written = to_sr && op != CMP && op != BIT ? SR_ALL : FLAGS_WRITTEN[op];
}

#endif
