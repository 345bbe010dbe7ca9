/* SPDX-License-Identifier: GPL-3.0-or-later */
/*
 * The C extension, by the quadrants of the manual's listing. Its hints do nothing, as their
 * expansions do. Its reserved encodings, in which Zcb and Zcmp lie, are illegal.
 */
#include "instruction.h"

static const instruction illegal = {OP_ILLEGAL};

/* A 3-bit field names one of x8 to x15. */
static unsigned popular(uint32_t h, unsigned low) { return 8 + bits(h, low + 2, low); }

static uint32_t six_bits(uint32_t h) {
    return sign_extend(field(h, 12, 12, 5) | field(h, 6, 2, 0), 6);
}

static instruction shift(operation op, unsigned rd, uint32_t h) {
    return bits(h, 12, 12) ? illegal : form(op, rd, rd, ZERO, bits(h, 6, 2));
}

static uint32_t jump_offset(uint32_t h) {
    return sign_extend(field(h, 12, 12, 11) | field(h, 11, 11, 4) | field(h, 10, 9, 8) |
                           field(h, 8, 8, 10) | field(h, 7, 7, 6) | field(h, 6, 6, 7) |
                           field(h, 5, 3, 1) | field(h, 2, 2, 5),
                       12);
}

static uint32_t branch_offset(uint32_t h) {
    return sign_extend(field(h, 12, 12, 8) | field(h, 11, 10, 3) | field(h, 6, 5, 6) |
                           field(h, 4, 3, 1) | field(h, 2, 2, 5),
                       9);
}

static instruction quadrant_0(uint32_t h) {
    uint32_t offset = field(h, 12, 10, 3) | field(h, 6, 6, 2) | field(h, 5, 5, 6);
    switch (bits(h, 15, 13)) {
    case 0: /* C.ADDI4SPN */
        offset = field(h, 12, 11, 4) | field(h, 10, 7, 6) | field(h, 6, 6, 2) | field(h, 5, 5, 3);
        return offset ? form(OP_ADD, popular(h, 2), SP, ZERO, offset) : illegal;
    case 2: /* C.LW */
        return form(OP_LW, popular(h, 2), popular(h, 7), ZERO, offset);
    case 6: /* C.SW */
        return form(OP_SW, ZERO, popular(h, 7), popular(h, 2), offset);
    default:
        return illegal;
    }
}

static instruction add_to_sp(uint32_t h) {
    uint32_t amount = field(h, 12, 12, 9) | field(h, 6, 6, 4) | field(h, 5, 5, 6) |
                      field(h, 4, 3, 7) | field(h, 2, 2, 5);
    return form(OP_ADD, SP, SP, ZERO, sign_extend(amount, 10));
}

static instruction arithmetic(uint32_t h) {
    static const uint8_t operations[4] = {OP_SUB, OP_XOR, OP_OR, OP_AND};
    unsigned rd = popular(h, 7);
    switch (bits(h, 11, 10)) {
    case 0: /* C.SRLI */
        return shift(OP_SRL, rd, h);
    case 1: /* C.SRAI */
        return shift(OP_SRA, rd, h);
    case 2: /* C.ANDI */
        return form(OP_AND, rd, rd, ZERO, six_bits(h));
    default:
        return bits(h, 12, 12) ? illegal
                               : form(operations[bits(h, 6, 5)], rd, rd, popular(h, 2), 0);
    }
}

static instruction quadrant_1(uint32_t h, uint32_t pc) {
    unsigned rd = bits(h, 11, 7);
    switch (bits(h, 15, 13)) {
    case 0: /* C.ADDI, C.NOP */
        return form(OP_ADD, rd, rd, ZERO, six_bits(h));
    case 1: /* C.JAL */
        return form(OP_JAL, RA, ZERO, ZERO, pc + jump_offset(h));
    case 2: /* C.LI */
        return form(OP_ADD, rd, ZERO, ZERO, six_bits(h));
    case 3: /* C.ADDI16SP, C.LUI */
        if (six_bits(h) == 0) {
            return illegal;
        }
        return rd == SP ? add_to_sp(h) : form(OP_ADD, rd, ZERO, ZERO, six_bits(h) << 12);
    case 4:
        return arithmetic(h);
    case 5: /* C.J */
        return form(OP_JAL, ZERO, ZERO, ZERO, pc + jump_offset(h));
    case 6: /* C.BEQZ */
        return form(OP_BEQ, ZERO, popular(h, 7), ZERO, pc + branch_offset(h));
    default: /* C.BNEZ */
        return form(OP_BNE, ZERO, popular(h, 7), ZERO, pc + branch_offset(h));
    }
}

static instruction quadrant_2(uint32_t h) {
    unsigned rd = bits(h, 11, 7), rs2 = bits(h, 6, 2), bit_12 = bits(h, 12, 12);
    switch (bits(h, 15, 13)) {
    case 0: /* C.SLLI */
        return shift(OP_SLL, rd, h);
    case 2: /* C.LWSP */
        return form(rd == ZERO ? OP_ILLEGAL : OP_LW, rd, SP, ZERO,
                    field(h, 12, 12, 5) | field(h, 6, 4, 2) | field(h, 3, 2, 6));
    case 4:
        if (rs2 != ZERO) { /* C.ADD, C.MV */
            return form(OP_ADD, rd, bit_12 ? rd : ZERO, rs2, 0);
        }
        /* C.JALR and C.JR, or with x0 C.EBREAK. */
        return rd == ZERO ? illegal : form(OP_JALR, bit_12 ? RA : ZERO, rd, ZERO, 0);
    case 6: /* C.SWSP */
        return form(OP_SW, ZERO, SP, rs2, field(h, 12, 9, 2) | field(h, 8, 7, 6));
    default:
        return illegal;
    }
}

instruction decode_compressed(uint32_t halfword, uint32_t pc) {
    switch (bits(halfword, 1, 0)) {
    case 0:
        return quadrant_0(halfword);
    case 1:
        return quadrant_1(halfword, pc);
    default:
        return quadrant_2(halfword);
    }
}
