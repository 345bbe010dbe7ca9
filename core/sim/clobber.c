/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "clobber.h"

#include "engine.h"

static uint64_t changed_since(const machine *m, const uint32_t *at_entry, const open_call *call) {
    uint64_t changed = 0;
    for (uint32_t i = 0; i < engine_cpu.register_count; i++) {
        bool differs = i == engine_cpu.sp_register ? m->calls.sp != call->sp
                                                   : engine_register(m, i) != at_entry[i];
        changed |= (uint64_t)differs << i;
    }
    return changed & engine_cpu.preserved_mask;
}

bool machine_run_to_clobber(machine *m, uint64_t cycle_limit, clobber_watch *watch) {
    step_event event;
    while (m->call.cycles < cycle_limit && machine_step(m, &event) == STOP_NONE) {
        if (m->calls.depth > event.depth) {
            for (uint32_t i = 0; i < engine_cpu.register_count; i++) {
                watch->at_entry[event.depth][i] = engine_register(m, i);
            }
        } else if (event.depth && (event.flow == FLOW_RETURN || m->calls.depth < event.depth)) {
            const open_call *call = &m->calls.open[event.depth - 1];
            watch->changed = changed_since(m, watch->at_entry[event.depth - 1], call);
            if (watch->changed && m->calls.pc == call->return_address) {
                watch->pc = event.pc;
                watch->site = call->site;
                return true;
            }
        }
    }
    return false;
}
