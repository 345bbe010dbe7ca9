/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What each operation computes, and the status bits that it leaves (SLAU049, 3.4.5 onwards). */
#ifndef ALU_H
#define ALU_H

#include "instruction.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))

enum {
    SR_C = 0x001,
    SR_Z = 0x002,
    SR_N = 0x004,
    SR_CPUOFF = 0x010,
    SR_MODES = 0x0F8, /* GIE and the low-power bits */
    SR_V = 0x100,
    SR_FLAGS = SR_C | SR_Z | SR_N | SR_V,
    SR_ALL = SR_FLAGS | SR_MODES,
};

/* The status register, in the form that is quickest to update. */
typedef struct {
    int32_t result;   /* N if negative, Z if its low half is zero */
    int32_t overflow; /* V if negative */
    uint32_t carry;
    uint32_t modes;
} status;

ALWAYS_INLINE bool is_zero(const status *s) { return (uint16_t)s->result == 0; }

static inline uint16_t status_word(const status *s) {
    return (uint16_t)(s->modes | s->carry | (is_zero(s) ? SR_Z : 0) | (s->result < 0 ? SR_N : 0) |
                      (s->overflow < 0 ? SR_V : 0));
}

static inline status status_from_word(uint32_t word) {
    return (status){.result = (word & SR_N ? INT32_MIN : 0) | !(word & SR_Z),
                    .overflow = word & SR_V ? -1 : 0,
                    .carry = word & SR_C,
                    .modes = word & SR_MODES};
}

ALWAYS_INLINE uint32_t width(bool is_byte) { return is_byte ? 8 : 16; }

ALWAYS_INLINE uint32_t truncated(uint32_t value, bool is_byte) {
    return is_byte ? (uint8_t)value : (uint16_t)value;
}

ALWAYS_INLINE int32_t signed_value(uint32_t value, bool is_byte) {
    return is_byte ? (int8_t)value : (int16_t)value;
}

/* `overflow` has V in its sign bit. */
ALWAYS_INLINE uint32_t with_flags(status *s, uint32_t result, uint32_t carry, uint32_t overflow,
                                  bool is_byte) {
    s->result = signed_value(result, is_byte);
    s->overflow = signed_value(overflow, is_byte);
    s->carry = carry;
    return truncated(result, is_byte);
}

ALWAYS_INLINE uint32_t add(status *s, uint32_t a, uint32_t b, uint32_t carry, bool is_byte) {
    uint32_t sum = a + b + carry;
    return with_flags(s, sum, sum >> width(is_byte), (a ^ sum) & (b ^ sum), is_byte);
}

/* The manual leaves V undefined, and the result too unless all digits are decimal. */
static inline uint32_t add_decimal(status *s, uint32_t a, uint32_t b, bool is_byte) {
    uint32_t sum = 0, carry = s->carry;
    for (uint32_t shift = 0; shift < width(is_byte); shift += 4) {
        uint32_t digit = (a >> shift & 15) + (b >> shift & 15) + carry;
        carry = digit > 9;
        sum |= ((carry ? digit - 10 : digit) & 15) << shift;
    }
    return with_flags(s, sum, carry, 0, is_byte);
}

/* After AND, BIT, XOR and SXT, C is the inverse of Z. */
ALWAYS_INLINE uint32_t logical(status *s, uint32_t result, uint32_t overflow, bool is_byte) {
    return with_flags(s, result, result != 0, overflow, is_byte);
}

/* Operands and result have the operation's width. Format II takes its operand as `src`. */
ALWAYS_INLINE uint32_t compute(status *s, operation op, uint32_t src, uint32_t dst, bool is_byte) {
    switch (op) {
    case ADD:
    case ADDC:
        return add(s, dst, src, op == ADDC ? s->carry : 0, is_byte);
    case SUB:
    case SUBC:
    case CMP:
        return add(s, dst, truncated(~src, is_byte), op == SUBC ? s->carry : 1, is_byte);
    case DADD:
        return add_decimal(s, dst, src, is_byte);
    case AND:
    case BIT:
        return logical(s, dst & src, 0, is_byte);
    case BIC:
        return dst & ~src;
    case BIS:
        return dst | src;
    case XOR:
        return logical(s, dst ^ src, dst & src, is_byte);
    case RRC:
        return with_flags(s, src >> 1 | s->carry << (width(is_byte) - 1), src & 1, 0, is_byte);
    case RRA:
        return with_flags(s, (uint32_t)(signed_value(src, is_byte) >> 1), src & 1, 0, is_byte);
    case SWPB:
        return (uint16_t)(src << 8 | src >> 8);
    case SXT:
        return logical(s, (uint32_t)signed_value(src, true), 0, false);
    default:
        return src;
    }
}

ALWAYS_INLINE bool jump_is_taken(const status *s, operation op) {
    switch (op) {
    case JNE:
        return !is_zero(s);
    case JEQ:
        return is_zero(s);
    case JNC:
        return !s->carry;
    case JC:
        return s->carry;
    case JN:
        return s->result < 0;
    case JGE:
        return (s->result ^ s->overflow) >= 0;
    case JL:
        return (s->result ^ s->overflow) < 0;
    default:
        return true;
    }
}

#endif
