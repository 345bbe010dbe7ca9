/* SPDX-License-Identifier: GPL-3.0-or-later */
/*
 * Single-precision arithmetic, in the mode that the FPU has after reset: rounding to nearest, with
 * subnormal numbers. The host computes the same there, except for which NaN it gives.
 */
#include <math.h>
#include <string.h>

#include "cpu.h"

#define QUIET 0x00400000u
#define DEFAULT_NAN 0x7FC00000u
#define FPSCR_MODES 0x07C00000u

static float as_float(uint32_t word) {
    float value;
    memcpy(&value, &word, sizeof value);
    return value;
}

static bool is_nan(uint32_t word) { return isnan(as_float(word)); }

/* The manual's FPProcessNaNs3: the first signalling NaN among the operands, or else the first. */
static uint32_t result_of(float value, uint32_t first, uint32_t second, uint32_t third) {
    const uint32_t operands[] = {first, second, third};
    uint32_t word = DEFAULT_NAN;
    if (!isnan(value)) {
        memcpy(&word, &value, sizeof word);
        return word;
    }
    for (unsigned i = 0; i < 3; i++) {
        if (is_nan(operands[i]) && !(operands[i] & QUIET)) {
            return operands[i] | QUIET;
        }
    }
    return is_nan(first) ? first : is_nan(second) ? second : is_nan(third) ? third : word;
}

static uint32_t sign_if(const instruction *in, unsigned variant) {
    return in->variant & variant ? SIGN : 0;
}

static uint32_t sum(uint32_t a, uint32_t b) {
    return result_of(as_float(a) + as_float(b), a, b, 0);
}

static uint32_t product(const instruction *in, uint32_t n, uint32_t m) {
    return result_of(as_float(n) * as_float(m), n, m, 0) ^ sign_if(in, NEGATES_PRODUCT);
}

static uint32_t fused(uint32_t addend, uint32_t n, uint32_t m) {
    float a = as_float(n), b = as_float(m);
    bool is_invalid = (isinf(a) && b == 0) || (a == 0 && isinf(b));
    if (is_invalid && addend & QUIET) {
        return DEFAULT_NAN;
    }
    return result_of(fmaf(a, b, as_float(addend)), addend, n, m);
}

static uint32_t comparison(float a, float b) {
    return a == b ? FLAG_Z | FLAG_C : a < b ? FLAG_N : a > b ? FLAG_C : FLAG_C | FLAG_V;
}

static uint32_t to_float(const instruction *in, uint32_t word) {
    unsigned width = 8u * in->bytes;
    double whole = in->variant & IS_SIGNED ? (double)(int32_t)sign_extend(word, width)
                                           : (double)bits(word, width - 1, 0);
    return result_of((float)ldexp(whole, -(int)in->immediate), 0, 0, 0);
}

static uint32_t to_fixed(const instruction *in, float value) {
    bool is_signed = in->variant & IS_SIGNED;
    double limit = ldexp(1, 8 * in->bytes - is_signed), scaled = ldexp(value, (int)in->immediate);
    double whole = in->variant & TRUNCATES ? trunc(scaled) : rint(scaled);
    return isnan(value) ? 0
                        : (uint32_t)(int64_t)fmin(fmax(whole, is_signed ? -limit : 0), limit - 1);
}

static uint32_t float_result(const cortex_m *cpu, const instruction *in) {
    uint32_t n = cpu->r[in->n], m = cpu->r[in->m], a = cpu->r[in->a] ^ sign_if(in, NEGATES_ADDEND);
    switch (in->op) {
    case OP_VADD:
        return sum(n, m);
    case OP_VSUB:
        return result_of(as_float(n) - as_float(m), n, m, 0);
    case OP_VMUL:
        return product(in, n, m);
    case OP_VMLA:
        return sum(a, product(in, n, m));
    case OP_VFMA:
        return fused(a, n ^ sign_if(in, NEGATES_PRODUCT), m);
    case OP_VDIV:
        return result_of(as_float(n) / as_float(m), n, m, 0);
    case OP_VSQRT:
        return result_of(sqrtf(as_float(m)), m, 0, 0);
    case OP_VCMP:
        return comparison(as_float(n), as_float(m));
    case OP_TO_FLOAT:
        return to_float(in, m);
    default:
        return to_fixed(in, as_float(m));
    }
}

bool execute_float(context x, const instruction *in) {
    /* The decoder has refused these already; this tells the compiler that the registers exist. */
    if (!HAS_DSP_AND_FPU) {
        return fault(x, STOP_ILLEGAL, x.pc);
    }
    uint32_t m = x.cpu->r[in->m];
    switch (in->op) {
    case OP_VMOV_PAIR:
        return set_long_result(x, in, (uint64_t)m << 32 | x.cpu->r[in->n]);
    case OP_VMRS_FLAGS:
        set_apsr(x.cpu, m, CONDITION_FLAGS);
        return true;
    case OP_VMSR:
        return m & FPSCR_MODES ? refuse(x, "only the FPU's default mode is simulated")
                               : set_register(x, FPSCR, m & CONDITION_FLAGS);
    default:
        return set_register(x, in->d, float_result(x.cpu, in));
    }
}
