/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The processor's state, and one instruction's view of it. */
#ifndef CPU_H
#define CPU_H

#include "engine.h"
#include "pipeline.h"

/* mcycle or minstret. It had this value when the call's own count was `since`. */
typedef struct {
    uint64_t value, since;
} counter;

typedef struct {
    uint32_t mstatus, mie, mscratch, mcountinhibit;
    counter cycles, instructions;
} control_registers;

typedef struct {
    uint32_t x[REGISTERS], pc;
    bool has_reservation;
    uint32_t reserved; /* the word that LR.W read */
    control_registers csr;

    instruction *code; /* one for each halfword of the loaded code */
    pipeline pipeline;
    predictor predictor;
} hazard3;

/* `event` is a constant NULL on the fast path. */
typedef struct {
    machine *m;
    hazard3 *cpu;
    const instruction *in;
    uint32_t pc;
    step_event *event;
} context;

/* Like each function that takes a context and returns a bool: false if the run has stopped. */
INLINE bool fault(context x, stop_reason reason, uint32_t address) {
    return machine_stop(x.m, reason, x.pc, address);
}

INLINE uint32_t rs1(context x) { return x.cpu->x[x.in->rs1]; }
INLINE uint32_t rs2(context x) { return x.cpu->x[x.in->rs2]; }

INLINE bool set_rd(context x, uint32_t value) {
    unsigned rd = x.in->rd;
    if (RARELY(rd == ZERO || rd == SP)) {
        x.cpu->x[rd] = rd == SP ? value : 0;
        return rd == ZERO || machine_note_stack(x.m, x.pc, value);
    }
    trace_write(x.event, rd, x.cpu->x[rd], value);
    x.cpu->x[rd] = value;
    return true;
}

/* csr.c. The counts are those of the call before this instruction. */
bool execute_csr(context x, uint64_t cycles, uint64_t instructions);

#endif
