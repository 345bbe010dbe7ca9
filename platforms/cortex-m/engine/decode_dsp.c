/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The DSP extension's encodings. The caller has refused PC as Rd and as Rm. */
#include "decode.h"

static instruction dsp(operation op, encoding e, unsigned a, unsigned variant) {
    instruction in = of_kind(KIND_DSP, op, e.d, e.n == PC ? ZERO : e.n, e.m, a);
    in.variant = variant;
    return in;
}

/* SSAT16 and USAT16, of A5.3.3. */
instruction decode_dsp_saturate(encoding e) {
    instruction in =
        of_kind(KIND_DSP, bit(e.first, 7) ? OP_USAT16 : OP_SSAT16, e.d, e.n, ZERO, ZERO);
    in.immediate = (1u << bits(e.second, 3, 0)) - 1;
    return bit(e.second, 4) ? ILLEGAL : in;
}

/* A5.3.13 and A5.3.14 */
static instruction parallel(encoding e) {
    static const struct {
        uint8_t lane_bytes, subtracts, rotation;
    } forms[8] = {
        [0] = {1, 0x0, 0},  /* ADD8 */
        [1] = {2, 0x0, 0},  /* ADD16 */
        [2] = {2, 0x1, 16}, /* ASX */
        [4] = {1, 0xF, 0},  /* SUB8 */
        [5] = {2, 0x3, 0},  /* SUB16 */
        [6] = {2, 0x2, 16}, /* SAX */
    };
    unsigned form = bits(e.first, 6, 4);
    instruction in = dsp(OP_PARALLEL, e, ZERO, bits(e.second, 6, 4));
    in.bytes = forms[form].lane_bytes;
    in.subtracts = forms[form].subtracts;
    in.rotation = forms[form].rotation;
    return !in.bytes || bits(e.second, 5, 4) == 3 ? ILLEGAL : in;
}

/* A5.3.12 and A5.3.15 */
instruction decode_dsp_register(encoding e) {
    unsigned op1 = bits(e.first, 7, 4), op2 = bits(e.second, 7, 4);
    if (op1 >> 1 == 1 && op2 >> 2 == 2) {
        instruction in = dsp(bit(op1, 0) ? OP_UXTB16 : OP_SXTB16, e, ZERO, 0);
        in.rotation = 8 * (op2 & 3);
        return in;
    }
    if (op1 < 8 || e.n == PC) {
        return ILLEGAL;
    }
    if (op2 < 8) {
        return parallel(e);
    }
    if (op1 == 8 && op2 >> 2 == 2) {
        return dsp(OP_QADD + (op2 & 3), e, ZERO, 0);
    }
    return op1 == 10 && op2 == 8 ? dsp(OP_SEL, e, ZERO, 0) : ILLEGAL;
}

/* A5.3.17 */
static instruction long_multiply(encoding e, unsigned op1, unsigned op2) {
    operation op = op1 == 4 && op2 >> 2 == 2   ? OP_SMLAL_HALVES
                   : op1 == 4 && op2 >> 1 == 6 ? OP_SMLALD
                   : op1 == 5 && op2 >> 1 == 6 ? OP_SMLSLD
                   : op1 == 6 && op2 == 6      ? OP_UMAAL
                                               : OP_NONE;
    instruction in = of_kind(op == OP_UMAAL ? KIND_MULTICYCLE : KIND_DSP, op, e.t, e.n, e.m, e.d);
    in.variant = op2 & 3;
    return op == OP_NONE || e.t == PC || e.t == e.d ? ILLEGAL : in;
}

/* A5.3.16 */
instruction decode_dsp_multiply(encoding e) {
    static const struct {
        uint8_t op, variants;
    } forms[8] = {
        [1] = {OP_SMLA_HALVES, 4}, [2] = {OP_SMLAD, 2}, [3] = {OP_SMLAW, 2}, [4] = {OP_SMLSD, 2},
        [5] = {OP_SMMLA, 2},       [6] = {OP_SMMLS, 2}, [7] = {OP_USADA8, 1}};
    unsigned op1 = bits(e.first, 6, 4), op2 = bits(e.second, 7, 4);
    if (bit(e.first, 7)) {
        return long_multiply(e, op1, op2);
    }
    if (op2 >= forms[op1].variants || (forms[op1].op == OP_SMMLS && e.t == PC)) {
        return ILLEGAL;
    }
    return dsp(forms[op1].op, e, e.t == PC ? ZERO : e.t, op2);
}
