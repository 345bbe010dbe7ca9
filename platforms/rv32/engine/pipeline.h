/* SPDX-License-Identifier: GPL-3.0-or-later */
/*
 * The timing of Hazard3 as the RP2350 configures it, with memory that never waits. Each rule agrees
 * with a simulation of the core's RTL unless it is marked; docs/accuracy.md has the evidence.
 *
 * Fetched words wait in a queue as packets of their one or two useful halfwords, and then enter a
 * window from which instructions execute. A packet on the bus counts as queued, since it can enter
 * the window in the next cycle either way.
 */
#ifndef PIPELINE_H
#define PIPELINE_H

#include "instruction.h"
#include "trace.h"

enum {
    WINDOW_HALFWORDS = 3,
    DIVIDE_CYCLES = 19, /* the datasheet has one less */
    NEGATIVE_DIVIDEND_CYCLES = 1,
    AMO_CYCLES = 4,
};

/* The predictor knows one branch: the last backward one that was taken without being predicted. */
typedef struct {
    uint32_t first_word; /* the address of the word in which it starts */
    uint32_t address, last_halfword, target;
    bool is_marked; /* fetching has come across it since the last redirect, and so follows it */
} predictor;

/* No word has an odd address. */
static const predictor empty_predictor = {.first_word = 1, .address = 1};

enum { PACKET_BITS = 2, FIRST_PACKET = 3 };

typedef struct {
    uint64_t clock;
    uint32_t window;  /* halfwords */
    uint32_t queue;   /* the halfwords of up to two packets, the first in the low bits */
    uint32_t next;    /* the address to fetch */
    uint32_t pending; /* the registers that are still being loaded, as in `needs` */
} pipeline;

/* `event` is a constant NULL on the fast path. */
typedef struct {
    pipeline *p;
    predictor *entry;
    step_event *event;
} timing;

INLINE void note_stall(timing t, stall_kind kind, unsigned cycles) {
    if (t.event) {
        t.event->stalls[kind] += (uint8_t)cycles;
    }
}

/* Returns the packet's halfwords: those from `next` to the end of its word. */
INLINE uint32_t fetch_in_sequence(pipeline *p) {
    uint32_t halfwords = 2 - (p->next >> 1 & 1);
    p->next += 2 * halfwords;
    return halfwords;
}

/* A packet ends with a marked branch, and the next one is fetched from the branch's target. */
INLINE uint32_t fetch_with_prediction(timing t) {
    uint32_t from = t.p->next, word = from & ~3u;
    if (RARELY(word - t.entry->first_word <= 4)) {
        t.entry->is_marked |= word == t.entry->first_word;
        if (t.entry->is_marked && word == (t.entry->last_halfword & ~3u)) {
            t.p->next = t.entry->target;
            return (t.entry->last_halfword - from) / 2 + 1;
        }
    }
    return fetch_in_sequence(t.p);
}

/* A cycle without a redirect. At most one packet enters the window, and only if all of it fits. */
INLINE void end_cycle(timing t) {
    pipeline *p = t.p;
    bool may_fetch = p->queue <= FIRST_PACKET;
    uint32_t first = p->queue & FIRST_PACKET;
    bool fits = p->window + first <= WINDOW_HALFWORDS;
    p->window += fits ? first : 0;
    p->queue >>= fits ? PACKET_BITS : 0;
    if (may_fetch) {
        p->queue |= fetch_with_prediction(t) << (p->queue ? PACKET_BITS : 0);
    }
    p->clock++;
}

INLINE void spend(timing t, unsigned cycles) {
    while (cycles--) {
        end_cycle(t);
    }
}

/* Waits until the window holds all of an instruction, and no load has yet to give it a register. */
INLINE void issue(timing t, const instruction *in) {
    while (RARELY(t.p->window < in->halfwords || t.p->pending & in->needs)) {
        note_stall(t, t.p->window < in->halfwords ? STALL_FETCH : STALL_LOAD_USE, 1);
        end_cycle(t);
        t.p->pending = 0;
    }
    t.p->pending = 0;
}

/* An instruction's last cycle, unless it redirects. */
INLINE void retire(timing t, const instruction *in) {
    t.p->window -= in->halfwords;
    end_cycle(t);
}

/* A loaded value arrives one cycle late. */
INLINE void retire_load(timing t, const instruction *in) {
    retire(t, in);
    t.p->pending = 1u << in->rd & ~(1u << ZERO);
}

/* LR.W or SC.W straight after either waits a cycle. No source: their results come as a load's. */
INLINE void retire_exclusive(timing t, const instruction *in) {
    retire_load(t, in);
    t.p->pending |= NEEDS_MONITOR;
}

/* The divisor makes no difference, even if it is zero. */
INLINE void retire_division(timing t, const instruction *in, uint32_t dividend) {
    bool is_negative = (in->op == OP_DIV || in->op == OP_REM) && (int32_t)dividend < 0;
    unsigned extra = is_negative ? NEGATIVE_DIVIDEND_CYCLES : 0;
    note_stall(t, STALL_OPERANDS, extra);
    spend(t, DIVIDE_CYCLES + extra - 1);
    retire(t, in);
}

INLINE void retire_amo(timing t, const instruction *in) {
    spend(t, AMO_CYCLES - 1);
    retire(t, in);
}

/*
 * An instruction's last cycle, and one more in which its successor's first packet arrives. That
 * fetch does not consult the predictor, so a branch that starts in it is not predicted.
 */
INLINE void redirect(timing t, uint32_t address) {
    t.entry->is_marked = false;
    t.p->window = t.p->pending = 0;
    t.p->next = address;
    t.p->queue = fetch_in_sequence(t.p);
    t.p->clock++;
    end_cycle(t);
    note_stall(t, STALL_BRANCH, 1);
}

INLINE void retire_branch(timing t, const instruction *in, uint32_t pc, bool is_taken) {
    uint32_t end = pc + 2 * in->halfwords, target = in->immediate;
    bool is_predicted = t.entry->is_marked && pc == t.entry->address;
    if (is_taken == is_predicted) {
        retire(t, in);
    } else if (is_predicted) {
        *t.entry = empty_predictor;
        redirect(t, end);
    } else {
        if ((int32_t)(target - pc) < 0) {
            *t.entry = (predictor){pc & ~3u, pc, end - 2, target, false};
        }
        redirect(t, target);
    }
}

/* FENCE.I empties the predictor. No source: it costs as much as a jump to the next instruction. */
INLINE void retire_instruction_fence(timing t, uint32_t next_pc) {
    *t.entry = empty_predictor;
    redirect(t, next_pc);
}

#endif
