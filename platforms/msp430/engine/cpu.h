/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The state of the processor. */
#ifndef CPU_H
#define CPU_H

#include "alu.h"
#include "engine.h"
#include "instruction.h"
#include "multiplier.h"

typedef struct {
    uint16_t r[REGISTER_COUNT]; /* r[SR] is unused: `sr` stands for it */
    status sr;
    multiplier multiplier;
    uint64_t product_pending_for; /* the number of the instruction after the last write to OP2 */
    instruction *code;            /* what would run from each word of the loaded code */
} cpu;

static inline uint16_t cpu_register(const cpu *c, unsigned reg) {
    return reg == SR ? status_word(&c->sr) : c->r[reg];
}

/* The low bit of PC and SP is wired to zero (3.2.1, 3.2.2), and R3 discards what it is given. */
static inline void cpu_set_register(cpu *c, unsigned reg, uint32_t value) {
    if (reg == SR) {
        c->sr = status_from_word(value);
    } else if (reg != ZERO) {
        c->r[reg] = (uint16_t)(reg <= SP ? value & ~1u : value);
    }
}

#endif
