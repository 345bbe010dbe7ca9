/* SPDX-License-Identifier: GPL-3.0-or-later */
/*
 * The stack pointer is written a byte at a time, in either order, and between the two writes it can
 * be 255 bytes off. So a value with one new half counts only when the program shows that it means
 * it: it uses the stack, stores into the new frame, or reads or writes that same half again.
 */
#ifndef AVR_STACK_H
#define AVR_STACK_H

#include "cpu.h"

/* Takes the stack pointer as it stands. Like all of these, false if the run has stopped. */
static inline bool stack_settle(machine *m, avr_cpu *cpu, uint32_t pc) {
    cpu->lone_half = 0;
    return machine_note_stack(m, pc, stack_end(cpu->avr));
}

/* Before an access to `address`, in the data space, while one half is new. */
static inline bool stack_before_access(machine *m, avr_cpu *cpu, uint32_t pc, uint32_t address,
                                       bool is_write) {
    bool in_new_frame = address >= stack_end(cpu->avr) && address < m->call.lowest_sp;
    bool is_meant = address == DATA_SPACE + (uint32_t)cpu->lone_half || (is_write && in_new_frame);
    return !is_meant || stack_settle(m, cpu, pc);
}

static inline bool stack_half_written(machine *m, avr_cpu *cpu, uint32_t pc, uint8_t half,
                                      uint32_t end_before) {
    if (cpu->lone_half) {
        bool is_torn = m->interruptible && m->call.instructions >= cpu->exposed_from;
        return is_torn ? machine_stop(m, STOP_TORN_SP, pc, pc) : stack_settle(m, cpu, pc);
    }
    cpu->lone_half = half;
    cpu->whole_stack = end_before;
    cpu->exposed_from = cpu->avr->sreg[S_I] ? m->call.instructions + 1 : UINT64_MAX;
    return true;
}

/*
 * After an instruction that may have enabled interrupts. The next one still runs before any of
 * them, which is why compilers restore SREG between the two halves.
 */
static inline void stack_note_interrupts(const machine *m, avr_cpu *cpu) {
    if (cpu->avr->sreg[S_I] && cpu->exposed_from == UINT64_MAX) {
        cpu->exposed_from = m->call.instructions + 2;
    }
}

/* While one half is new, either value may be the one that the program means. */
static inline uint32_t stack_lower_end(const avr_cpu *cpu) {
    uint32_t end = stack_end(cpu->avr);
    return __builtin_expect(cpu->lone_half, 0) && cpu->whole_stack < end ? cpu->whole_stack : end;
}

static inline uint32_t stack_whole_end(const avr_cpu *cpu) {
    return cpu->lone_half ? cpu->whole_stack : stack_end(cpu->avr);
}

#endif
