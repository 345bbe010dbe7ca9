/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What each operation makes of its two operands: I, M, Zba, Zbb, Zbs and Zbkb. */
#ifndef COMPUTE_H
#define COMPUTE_H

#include "instruction.h"

INLINE bool is_less(uint32_t a, uint32_t b) { return (int32_t)a < (int32_t)b; }

INLINE uint32_t high_word(int64_t a, int64_t b) {
    return (uint32_t)((uint64_t)a * (uint64_t)b >> 32);
}

INLINE uint32_t rotate_right(uint32_t a, uint32_t count) {
    return a >> (count & 31) | a << (-count & 31);
}

/* Exchanges the bits under the mask with those `distance` places above them. */
INLINE uint32_t exchange(uint32_t a, uint32_t mask, unsigned distance) {
    uint32_t difference = (a ^ a >> distance) & mask;
    return a ^ difference ^ difference << distance;
}

INLINE uint32_t reverse_within_bytes(uint32_t a) {
    return exchange(exchange(exchange(a, 0x55555555, 1), 0x33333333, 2), 0x0F0F0F0F, 4);
}

/* The low half goes to the even bits, and the high half to the odd ones. */
INLINE uint32_t zip(uint32_t a) {
    a = exchange(exchange(a, 0x0000FF00, 8), 0x00F000F0, 4);
    return exchange(exchange(a, 0x0C0C0C0C, 2), 0x22222222, 1);
}

INLINE uint32_t unzip(uint32_t a) {
    a = exchange(exchange(a, 0x22222222, 1), 0x0C0C0C0C, 2);
    return exchange(exchange(a, 0x00F000F0, 4), 0x0000FF00, 8);
}

INLINE uint32_t fill_nonzero_bytes(uint32_t a) {
    uint32_t top_bits = (((a & 0x7F7F7F7F) + 0x7F7F7F7F) | a) & 0x80808080;
    return (top_bits >> 7) * 0xFF;
}

/* Division never traps. In 64 bits, the one that overflows gives what the manual asks for. */
INLINE uint32_t quotient(int64_t a, int64_t b) { return b ? (uint32_t)(a / b) : UINT32_MAX; }
INLINE uint32_t remainder_of(int64_t a, int64_t b) { return (uint32_t)(b ? a % b : a); }

INLINE uint32_t compute(operation op, uint32_t a, uint32_t b) {
    /* clang-format off */
    switch (op) {
    case OP_ADD:    return a + b;
    case OP_SUB:    return a - b;
    case OP_AND:    return a & b;
    case OP_OR:     return a | b;
    case OP_XOR:    return a ^ b;
    case OP_SLL:    return a << (b & 31);
    case OP_SRL:    return a >> (b & 31);
    case OP_SRA:    return (uint32_t)((int32_t)a >> (b & 31));
    case OP_SLT:    return is_less(a, b);
    case OP_SLTU:   return a < b;

    case OP_MUL:    return a * b;
    case OP_MULH:   return high_word((int32_t)a, (int32_t)b);
    case OP_MULHSU: return high_word((int32_t)a, b);
    case OP_MULHU:  return high_word(a, b);
    case OP_DIV:    return quotient((int32_t)a, (int32_t)b);
    case OP_DIVU:   return quotient(a, b);
    case OP_REM:    return remainder_of((int32_t)a, (int32_t)b);
    case OP_REMU:   return remainder_of(a, b);

    case OP_SH1ADD: return (a << 1) + b;
    case OP_SH2ADD: return (a << 2) + b;
    case OP_SH3ADD: return (a << 3) + b;

    case OP_ANDN:   return a & ~b;
    case OP_ORN:    return a | ~b;
    case OP_XNOR:   return ~(a ^ b);
    case OP_ROL:    return rotate_right(a, -b);
    case OP_ROR:    return rotate_right(a, b);
    case OP_MIN:    return is_less(a, b) ? a : b;
    case OP_MINU:   return a < b ? a : b;
    case OP_MAX:    return is_less(a, b) ? b : a;
    case OP_MAXU:   return a < b ? b : a;
    case OP_CLZ:    return a ? (uint32_t)__builtin_clz(a) : 32;
    case OP_CTZ:    return a ? (uint32_t)__builtin_ctz(a) : 32;
    case OP_CPOP:   return (uint32_t)__builtin_popcount(a);
    case OP_SEXT_B: return sign_extend(a, 8);
    case OP_SEXT_H: return sign_extend(a, 16);
    case OP_ORC_B:  return fill_nonzero_bytes(a);
    case OP_REV8:   return __builtin_bswap32(a);

    case OP_BCLR:   return a & ~(1u << (b & 31));
    case OP_BEXT:   return a >> (b & 31) & 1;
    case OP_BINV:   return a ^ 1u << (b & 31);
    case OP_BSET:   return a | 1u << (b & 31);

    case OP_PACK:   return (a & 0xFFFF) | b << 16;
    case OP_PACKH:  return (a & 0xFF) | (b & 0xFF) << 8;
    case OP_BREV8:  return reverse_within_bytes(a);
    case OP_ZIP:    return zip(a);
    case OP_UNZIP:  return unzip(a);

    case OP_BEQ:    return a == b;
    case OP_BNE:    return a != b;
    case OP_BLT:    return is_less(a, b);
    case OP_BGE:    return !is_less(a, b);
    case OP_BLTU:   return a < b;
    case OP_BGEU:   return a >= b;

    default:        return b; /* OP_SWAP */
    }
    /* clang-format on */
}

#endif
