/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Special registers, hints and barriers, for a core in thread mode that takes no exception. */
#include "cpu.h"

enum { UNPRIVILEGED = 1, USES_PSP = 2 };

static bool names_current_sp(const system_state *system, unsigned number) {
    return (number == PSP) == ((system->control & USES_PSP) != 0);
}

/* Those that MRS reads, or that MSR writes. */
static uint32_t flags_named(const instruction *in) {
    if (in->immediate >= MSP || bit(in->immediate, 2)) {
        return 0;
    }
    uint32_t written =
        (in->variant & WRITES_GE ? FLAGS_GE : 0) | (in->variant & WRITES_NZCVQ ? ~FLAGS_GE : 0);
    return ALL_FLAGS & (in->op == OP_MRS ? ~0u : written);
}

static uint32_t read_special(const cortex_m *cpu, unsigned number) {
    const system_state *system = &cpu->system;
    if (number < MSP) {
        return bit(number, 2) ? 0 : get_apsr(cpu);
    }
    if (number == CONTROL) {
        return system->control;
    }
    if (system->control & UNPRIVILEGED) {
        return 0;
    }
    if (number <= PSP) {
        return names_current_sp(system, number) ? cpu->r[SP] : system->other_sp;
    }
    return number == PRIMASK     ? system->primask
           : number == FAULTMASK ? system->faultmask
                                 : system->basepri;
}

static bool write_control(context x, uint32_t value) {
    system_state *system = &x.cpu->system;
    uint32_t sp = x.cpu->r[SP];
    if ((system->control ^ value) & USES_PSP) {
        sp = system->other_sp;
        system->other_sp = x.cpu->r[SP];
    }
    system->control = value & (UNPRIVILEGED | USES_PSP);
    return set_register(x, SP, sp);
}

static bool write_special(context x, unsigned number, uint32_t value) {
    system_state *system = &x.cpu->system;
    uint32_t priority = value & 0xFF;
    switch (system->control & UNPRIVILEGED ? 0 : number) {
    case MSP:
    case PSP:
        if (names_current_sp(system, number)) {
            return set_register(x, SP, value);
        }
        system->other_sp = value & ~3u;
        break;
    case PRIMASK:
        system->primask = value & 1;
        break;
    case BASEPRI:
        system->basepri = priority;
        break;
    case BASEPRI_MAX:
        if (priority != 0 && (priority < system->basepri || system->basepri == 0)) {
            system->basepri = priority;
        }
        break;
    case FAULTMASK:
        system->faultmask = value & 1;
        break;
    case CONTROL:
        return write_control(x, value);
    }
    return true;
}

/* What MRS and MSR reach through a special register. */
static void describe_special(context x, const instruction *in) {
    const system_state *system = &x.cpu->system;
    unsigned number = in->immediate;
    bool reads = in->op == OP_MRS;
    if (number < MSP) {
        *(reads ? &x.event->flags_read : &x.event->flags_written) |= flags_named(in);
    } else if (!(system->control & UNPRIVILEGED) &&
               (reads ? number <= PSP && names_current_sp(system, number)
                      : number == CONTROL && (system->control ^ x.cpu->r[in->n]) & USES_PSP)) {
        x.event->registers_read |= 1u << SP;
    }
}

bool execute_system(context x, const instruction *in) {
    system_state *system = &x.cpu->system;
    if (x.event && (in->op == OP_MRS || in->op == OP_MSR)) {
        describe_special(x, in);
    }
    switch (in->op) {
    case OP_MRS:
        return set_register(x, in->d, read_special(x.cpu, in->immediate));
    case OP_MSR:
        set_apsr(x.cpu, x.cpu->r[in->n], flags_named(in));
        return write_special(x, in->immediate, x.cpu->r[in->n]);
    case OP_CPS:
        return (!bit(in->immediate, 1) || write_special(x, PRIMASK, bit(in->immediate, 4))) &&
               (!bit(in->immediate, 0) || write_special(x, FAULTMASK, bit(in->immediate, 4)));
    case OP_CLREX:
        system->exclusive = false;
        return true;
    case OP_SEV:
        system->event = true;
        return true;
    case OP_WFE:
        if (system->event) {
            system->event = false;
            return true;
        }
        return fault(x, STOP_SLEEP, x.pc);
    case OP_WFI:
        return fault(x, STOP_SLEEP, x.pc);
    default: /* accesses complete in order, so a barrier has nothing to do */
        return true;
    }
}
