/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Running until a debugger's breakpoint or watchpoint. */
#include "engine.h"

static bool springs(const trap *t, const step_event *event, uint32_t pc) {
    if (t->kinds == TRAP_EXECUTE) {
        return t->address == pc;
    }
    for (uint32_t i = 0; i < event->access_count; i++) {
        const memory_access *a = &event->accesses[i];
        bool overlaps = a->address - t->address < t->size || t->address - a->address < a->size;
        if (overlaps && t->kinds & (a->is_write ? TRAP_WRITE : TRAP_READ)) {
            return true;
        }
    }
    return false;
}

uint32_t machine_run_to_trap(machine *m, uint64_t cycle_limit, const trap *traps, uint32_t count) {
    step_event event;
    while (machine_step(m, &event) == STOP_NONE) {
        for (uint32_t i = 0; i < count; i++) {
            if (springs(&traps[i], &event, m->calls.pc)) {
                return i;
            }
        }
        if (m->call.cycles >= cycle_limit) {
            break;
        }
    }
    return count;
}
