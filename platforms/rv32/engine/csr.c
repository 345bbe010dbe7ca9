/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The control and status registers with which code times itself or holds interrupts off. */
#include "compute.h"
#include "cpu.h"

enum {
    MSTATUS = 0x300,
    MIE = 0x304,
    MCOUNTINHIBIT = 0x320,
    MSCRATCH = 0x340,
    MCYCLE = 0xB00,
    MINSTRET = 0xB02,
    CYCLE = 0xC00,
    INSTRET = 0xC02,
    HIGH_HALF = 0x80, /* added to a counter's number */
    FIRST_READ_ONLY = 0xC00,
    MHARTID = 0xF14,
};

enum {
    INTERRUPT_ENABLES = 0x88,  /* MIE and MPIE in mstatus */
    INTERRUPT_SOURCES = 0x888, /* software, timer and external, in mie */
    INHIBIT_CYCLES = 1,
    INHIBIT_INSTRUCTIONS = 4,
};

/* Setting or clearing bits writes nothing if the operand is x0 or an immediate 0. */
static bool writes(const instruction *in) {
    return in->update == OP_SWAP || in->rs1 != ZERO || in->immediate;
}

static uint32_t updated(context x, uint32_t old) {
    return compute(x.in->update, old, rs1(x) + x.in->immediate);
}

static uint32_t access_plain(context x, uint32_t *reg, uint32_t writable) {
    uint32_t old = *reg;
    *reg = updated(x, old) & writable;
    return old;
}

static void count_up_to(counter *c, uint64_t now, bool is_inhibited) {
    c->value += is_inhibited ? 0 : now - c->since;
    c->since = now;
}

/* A write takes the place of the instruction's own increment. */
static uint32_t access_counter(context x, counter *c) {
    unsigned shift = x.in->csr & HIGH_HALF ? 32 : 0;
    uint32_t old = (uint32_t)(c->value >> shift);
    if (writes(x.in)) {
        c->value ^= (uint64_t)(old ^ updated(x, old)) << shift;
        c->since++;
    }
    return old;
}

bool execute_csr(context x, uint64_t cycles, uint64_t instructions) {
    control_registers *csr = &x.cpu->csr;
    if (x.in->csr >= FIRST_READ_ONLY && writes(x.in)) {
        return fault(x, STOP_ILLEGAL, x.pc);
    }
    count_up_to(&csr->cycles, cycles, csr->mcountinhibit & INHIBIT_CYCLES);
    count_up_to(&csr->instructions, instructions, csr->mcountinhibit & INHIBIT_INSTRUCTIONS);
    switch (x.in->csr) {
    case MSTATUS:
        return set_rd(x, access_plain(x, &csr->mstatus, INTERRUPT_ENABLES));
    case MIE:
        return set_rd(x, access_plain(x, &csr->mie, INTERRUPT_SOURCES));
    case MSCRATCH:
        return set_rd(x, access_plain(x, &csr->mscratch, UINT32_MAX));
    case MCOUNTINHIBIT:
        return set_rd(x,
                      access_plain(x, &csr->mcountinhibit, INHIBIT_CYCLES | INHIBIT_INSTRUCTIONS));
    case MCYCLE:
    case MCYCLE + HIGH_HALF:
    case CYCLE:
    case CYCLE + HIGH_HALF:
        return set_rd(x, access_counter(x, &csr->cycles));
    case MINSTRET:
    case MINSTRET + HIGH_HALF:
    case INSTRET:
    case INSTRET + HIGH_HALF:
        return set_rd(x, access_counter(x, &csr->instructions));
    case MHARTID:
        return set_rd(x, 0);
    default:
        return fault(x, STOP_ILLEGAL, x.pc);
    }
}
