/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The DSP extension. Sums are formed in 64 bits, where none overflows, and then cut or clamped. */
#include "cpu.h"

static int64_t lane(uint32_t value, unsigned width, unsigned index, bool is_unsigned) {
    uint32_t part = bits(value, width * index + width - 1, width * index);
    return is_unsigned ? (int32_t)part : (int32_t)sign_extend(part, width);
}

static int64_t half(uint32_t value, bool top) { return lane(value, 16, top, false); }

static uint32_t in_lane(int64_t value, unsigned width, unsigned index) {
    return bits((uint32_t)value, width - 1, 0) << width * index;
}

static uint32_t parallel(cortex_m *cpu, const instruction *in, uint32_t n, uint32_t m) {
    unsigned width = 8u * in->bytes;
    bool is_unsigned = in->variant & IS_UNSIGNED;
    int64_t most = (1 << (width - !is_unsigned)) - 1, least = is_unsigned ? 0 : -most - 1;
    uint32_t result = 0, greater_or_equal = 0;
    for (unsigned i = 0; i < 32 / width; i++) {
        bool subtracts = bit(in->subtracts, i);
        int64_t a = lane(n, width, i, is_unsigned), b = lane(m, width, i, is_unsigned);
        int64_t sum = subtracts ? a - b : a + b;
        if (is_unsigned && !subtracts ? sum > most : sum >= 0) {
            greater_or_equal |= in_lane(-1, in->bytes, i);
        }
        sum = in->variant & SATURATES ? clamp(sum, least, most) : sum;
        result |= in_lane(in->variant & HALVES ? sum >> 1 : sum, width, i);
    }
    if (sets_greater_or_equal(in)) {
        cpu->greater_or_equal = (uint8_t)greater_or_equal;
    }
    return result;
}

static uint32_t select_bytes(unsigned greater_or_equal, uint32_t n, uint32_t m) {
    uint32_t from_n = 0;
    for (unsigned i = 0; i < 4; i++) {
        from_n |= bit(greater_or_equal, i) * in_lane(-1, 8, i);
    }
    return (n & from_n) | (m & ~from_n);
}

static uint32_t sum_of_differences(uint32_t n, uint32_t m) {
    int64_t sum = 0;
    for (unsigned i = 0; i < 4; i++) {
        int64_t difference = lane(n, 8, i, true) - lane(m, 8, i, true);
        sum += difference < 0 ? -difference : difference;
    }
    return (uint32_t)sum;
}

/* SSAT16, USAT16, SXTAB16 and UXTAB16. */
static uint32_t on_each_half(cortex_m *cpu, const instruction *in, uint32_t n, uint32_t m) {
    int64_t most = in->immediate, least = in->op == OP_SSAT16 ? -most - 1 : 0;
    uint32_t result = 0;
    for (unsigned i = 0; i < 2; i++) {
        int64_t value = in->op <= OP_USAT16 ? saturated(cpu, half(n, i), least, most)
                                            : half(n, i) + lane(m, 8, 2 * i, in->op == OP_UXTB16);
        result |= in_lane(value, 16, i);
    }
    return result;
}

static int64_t saturated_word(cortex_m *cpu, int64_t value) {
    return saturated(cpu, value, INT32_MIN, INT32_MAX);
}

static uint32_t saturating_sum(cortex_m *cpu, operation op, int64_t n, int64_t m) {
    n = op == OP_QDADD || op == OP_QDSUB ? saturated_word(cpu, 2 * n) : n;
    return (uint32_t)saturated_word(cpu, op >= OP_QSUB ? m - n : m + n);
}

static int64_t product_of_halves(const instruction *in, uint32_t n, uint32_t m) {
    bool exchanges = in->variant & EXCHANGES;
    switch (in->op) {
    case OP_SMLAD:
    case OP_SMLALD:
        return half(n, false) * half(m, exchanges) + half(n, true) * half(m, !exchanges);
    case OP_SMLSD:
    case OP_SMLSLD:
        return half(n, false) * half(m, exchanges) - half(n, true) * half(m, !exchanges);
    case OP_SMLAW:
        return (int32_t)n * half(m, in->variant & TOP_OF_M) >> 16;
    default:
        return half(n, in->variant & TOP_OF_N) * half(m, in->variant & TOP_OF_M);
    }
}

static uint32_t most_significant_word(const instruction *in, uint32_t n, uint32_t m, uint32_t a) {
    uint64_t product = (uint64_t)((int64_t)(int32_t)n * (int32_t)m);
    uint64_t sum = ((uint64_t)a << 32) + (in->op == OP_SMMLS ? -product : product);
    return (uint32_t)((sum + (in->variant & ROUNDS ? SIGN : 0)) >> 32);
}

static uint32_t dsp_result(cortex_m *cpu, const instruction *in) {
    uint32_t n = cpu->r[in->n], m = rotate_right(cpu->r[in->m], in->rotation), a = cpu->r[in->a];
    switch (in->op) {
    case OP_PARALLEL:
        return parallel(cpu, in, n, m);
    case OP_SEL:
        return select_bytes(cpu->greater_or_equal, n, m);
    case OP_USADA8:
        return a + sum_of_differences(n, m);
    case OP_SSAT16:
    case OP_USAT16:
    case OP_SXTB16:
    case OP_UXTB16:
        return on_each_half(cpu, in, n, m);
    case OP_QADD:
    case OP_QDADD:
    case OP_QSUB:
    case OP_QDSUB:
        return saturating_sum(cpu, in->op, (int32_t)n, (int32_t)m);
    case OP_SMMLA:
    case OP_SMMLS:
        return most_significant_word(in, n, m, a);
    default: { /* An overflow sets Q, but the result wraps. */
        int64_t sum = product_of_halves(in, n, m) + (int32_t)a;
        cpu->saturated |= sum != (int32_t)sum;
        return (uint32_t)sum;
    }
    }
}

bool execute_dsp(context x, const instruction *in) {
    const uint32_t *r = x.cpu->r;
    if (!has_long_result(in->op)) {
        return set_register(x, in->d, dsp_result(x.cpu, in));
    }
    uint64_t product = (uint64_t)product_of_halves(in, r[in->n], r[in->m]);
    return set_long_result(x, in, long_accumulator(x.cpu, in) + product);
}
