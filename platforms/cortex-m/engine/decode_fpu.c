/* SPDX-License-Identifier: GPL-3.0-or-later */
/* FPv4-SP, in the order of chapter A6 of the ARMv7-M manual, without half precision. */
#include "decode.h"

/* A register is named by four bits and one. Of a D register, this gives the lower half. */
static unsigned fpu_register(unsigned four, unsigned one, bool is_double) {
    return S0 + (is_double ? 2 * (one << 4 | four) : four << 1 | one);
}

static instruction move(unsigned d, unsigned m) {
    return with_register(OP_ORR, d, ZERO, m, FLAGS_NEVER);
}

static instruction floating(operation op, unsigned d, unsigned n, unsigned m, unsigned variant) {
    instruction in = of_kind(KIND_FLOAT, op, d, n, m, op == OP_VMLA || op == OP_VFMA ? d : ZERO);
    in.variant = variant;
    return in;
}

static instruction convert(bool to_fixed, unsigned d, unsigned m, unsigned variant) {
    instruction in = floating(to_fixed ? OP_TO_FIXED : OP_TO_FLOAT, d, ZERO, m, variant);
    in.bytes = 4;
    return in;
}

static instruction convert_fixed_point(encoding e, unsigned d) {
    unsigned width = bit(e.second, 7) ? 32 : 16, whole_bits = e.m << 1 | bit(e.second, 5);
    instruction in = convert(bit(e.n, 2), d, d, TRUNCATES | (bit(e.n, 0) ? 0 : IS_SIGNED));
    in.bytes = width / 8;
    in.immediate = width - whole_bits;
    return whole_bits > width ? ILLEGAL : in;
}

/* The manual's VFPExpandImm. */
static uint32_t expand_constant(unsigned imm8) {
    return bit(imm8, 7) << 31 | (bit(imm8, 6) ? 0x1Fu : 0x20u) << 25 | bits(imm8, 5, 0) << 19;
}

static instruction one_operand(encoding e, unsigned d, unsigned m) {
    bool other = bit(e.second, 7);
    if (!bit(e.second, 6)) {
        return other || bit(e.second, 5)
                   ? ILLEGAL
                   : with_constant(OP_ORR, d, ZERO, expand_constant(e.n << 4 | e.m), FLAGS_NEVER);
    }
    switch (e.n) {
    case 0x0: /* VABS, VMOV */
        return other ? with_constant(OP_BIC, d, m, SIGN, FLAGS_NEVER) : move(d, m);
    case 0x1: /* VSQRT, VNEG */
        return other ? floating(OP_VSQRT, d, ZERO, m, 0)
                     : with_constant(OP_EOR, d, m, SIGN, FLAGS_NEVER);
    case 0x4:
        return floating(OP_VCMP, FPSCR, d, m, 0);
    case 0x5:
        return m == S0 ? floating(OP_VCMP, FPSCR, d, ZERO, 0) : ILLEGAL;
    case 0x8:
        return convert(false, d, m, other ? IS_SIGNED : 0);
    case 0xC:
    case 0xD:
        return convert(true, d, m, (bit(e.n, 0) ? IS_SIGNED : 0) | (other ? TRUNCATES : 0));
    default:
        return bit(e.n, 3) && bit(e.n, 1) ? convert_fixed_point(e, d) : ILLEGAL;
    }
}

/* A6.4 */
static instruction data_processing(encoding e) {
    unsigned d = fpu_register(e.t, bit(e.first, 6), false);
    unsigned n = fpu_register(e.n, bit(e.second, 7), false);
    unsigned m = fpu_register(e.m, bit(e.second, 5), false);
    unsigned negates = bit(e.second, 6) ? NEGATES_PRODUCT : 0;
    switch (bit(e.first, 7) << 2 | bits(e.first, 5, 4)) {
    case 0: /* VMLA, VMLS */
        return floating(OP_VMLA, d, n, m, negates);
    case 1: /* VNMLS, VNMLA */
        return floating(OP_VMLA, d, n, m, negates | NEGATES_ADDEND);
    case 2: /* VMUL, VNMUL */
        return floating(OP_VMUL, d, n, m, negates);
    case 3:
        return floating(negates ? OP_VSUB : OP_VADD, d, n, m, 0);
    case 4:
        return negates ? ILLEGAL : floating(OP_VDIV, d, n, m, 0);
    case 5: /* VFNMS, VFNMA */
        return floating(OP_VFMA, d, n, m, negates | NEGATES_ADDEND);
    case 6: /* VFMA, VFMS */
        return floating(OP_VFMA, d, n, m, negates);
    default:
        return one_operand(e, d, m);
    }
}

/* A6.5 */
static instruction load_store(encoding e, bool is_double) {
    bool indexes = bit(e.first, 8), adds = bit(e.first, 7);
    bool writes_back = bit(e.first, 5), loads = bit(e.first, 4), is_one = indexes && !writes_back;
    unsigned first = fpu_register(e.t, bit(e.first, 6), is_double), imm8 = bits(e.second, 7, 0);
    unsigned words = is_one ? 1u + is_double : imm8;
    if (words == 0 || first + words > FPSCR || (is_double && words % 2) ||
        (e.n == PC && !(is_one && loads)) || (!is_one && indexes == adds)) {
        return ILLEGAL;
    }
    instruction single =
        single_access(loads, OP_UNSIGNED, 4, first, e.n, adds ? 4 * imm8 : -4 * imm8, e.address);
    if (is_one && !is_double) {
        return single;
    }
    uint32_t list = bits(~0u, words - 1, 0) << (first - S0);
    instruction in = multiple_access(loads, single.n, list, indexes, writes_back);
    in.d = S0;
    in.immediate = single.immediate;
    return in;
}

/* A6.6 */
static instruction move_one_word(encoding e, bool is_double) {
    bool to_core = bit(e.first, 4);
    unsigned part = bits(e.first, 7, 5), r = fpu_register(e.n, bit(e.second, 7), is_double) + part;
    if (bits(e.second, 6, 0) != 0x10) {
        return ILLEGAL;
    }
    if (part == 7 && e.n == 1 && bits(e.second, 8, 7) == 0) {
        if (to_core) {
            return e.t == PC ? floating(OP_VMRS_FLAGS, ZERO, ZERO, FPSCR, 0) : move(e.t, FPSCR);
        }
        return e.t == PC ? ILLEGAL : floating(OP_VMSR, FPSCR, ZERO, e.t, 0);
    }
    if (part > is_double || r >= FPSCR || e.t == PC) {
        return ILLEGAL;
    }
    return to_core ? move(e.t, r) : move(r, e.t);
}

/* A6.7 */
static instruction move_two_words(encoding e, bool is_double) {
    bool to_core = bit(e.first, 4);
    unsigned r = fpu_register(e.m, bit(e.second, 5), is_double);
    if ((e.second & 0xD0) != 0x10 || r + 2 > FPSCR || e.t == PC || e.n == PC ||
        (to_core && e.t == e.n)) {
        return ILLEGAL;
    }
    return to_core ? of_kind(KIND_FLOAT, OP_VMOV_PAIR, e.t, r, r + 1, e.n)
                   : of_kind(KIND_FLOAT, OP_VMOV_PAIR, r, e.t, e.n, r + 1);
}

instruction decode_fpu(encoding e) {
    bool is_double = bit(e.second, 8);
    if (bits(e.second, 11, 9) != 5 || bits(e.first, 9, 8) == 3) {
        return ILLEGAL;
    }
    if (!bit(e.first, 9)) {
        return bits(e.first, 8, 5) == 2 ? move_two_words(e, is_double) : load_store(e, is_double);
    }
    if (bit(e.second, 4)) {
        return move_one_word(e, is_double);
    }
    return is_double ? ILLEGAL : data_processing(e);
}
