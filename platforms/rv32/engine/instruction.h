/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A decoded instruction. A compressed one is decoded as the 32-bit one that it stands for. */
#ifndef INSTRUCTION_H
#define INSTRUCTION_H

#include <stdbool.h>
#include <stdint.h>

#define INLINE static inline __attribute__((always_inline))
#define RARELY(condition) __builtin_expect(!!(condition), 0)

enum { ZERO = 0, RA = 1, SP = 2, GP = 3, TP = 4, T0 = 5, A0 = 10, REGISTERS = 32 };

/* Register and immediate forms share an operation. Each line is a group that steps alike. */
/* clang-format off */
typedef enum {
    OP_ILLEGAL,
    OP_ADD, OP_SUB, OP_AND, OP_OR, OP_XOR, OP_SLL, OP_SRL, OP_SRA, OP_SLT, OP_SLTU,
    OP_MUL, OP_MULH, OP_MULHSU, OP_MULHU,
    OP_SH1ADD, OP_SH2ADD, OP_SH3ADD,
    OP_ANDN, OP_ORN, OP_XNOR, OP_ROL, OP_ROR, OP_MIN, OP_MINU, OP_MAX, OP_MAXU,
    OP_CLZ, OP_CTZ, OP_CPOP, OP_SEXT_B, OP_SEXT_H, OP_ORC_B, OP_REV8,
    OP_BCLR, OP_BEXT, OP_BINV, OP_BSET,
    OP_PACK, OP_PACKH, OP_BREV8, OP_ZIP, OP_UNZIP,
    OP_DIV, OP_DIVU, OP_REM, OP_REMU,
    OP_LB, OP_LBU, OP_LH, OP_LHU, OP_LW,
    OP_SB, OP_SH, OP_SW,
    OP_BEQ, OP_BNE, OP_BLT, OP_BGE, OP_BLTU, OP_BGEU,
    OP_JAL, OP_JALR,
    OP_LR, OP_SC, OP_AMO,
    OP_CSR, OP_FENCE, OP_FENCE_I, OP_WFI,
    OP_SWAP, /* only as what an AMO or a CSR instruction does to the old value */
} operation;
/* clang-format on */

/* Stands in `needs` for the exclusive monitor, since no instruction ever waits for x0. */
enum { NEEDS_MONITOR = 1 << ZERO };

/*
 * A register that the instruction lacks is x0, and an immediate that it lacks is 0. So the second
 * operand of any computation is rs2 plus the immediate.
 */
typedef struct {
    uint8_t op, halfwords;
    uint8_t rd, rs1, rs2;
    uint8_t update;     /* the operation by which an AMO or a CSR instruction makes the new value */
    uint16_t csr;       /* its number */
    uint32_t immediate; /* with PC already added, where it is relative */
    uint32_t needs;     /* the registers that it reads in its first cycle: all but store data */
} instruction;

/* `word` is the 32 bits at `pc`, of which a compressed instruction is the low half. */
instruction decode(uint32_t word, uint32_t pc);
instruction decode_compressed(uint32_t halfword, uint32_t pc);

INLINE uint32_t bits(uint32_t value, unsigned high, unsigned low) {
    return value >> low & ((2u << (high - low)) - 1);
}

INLINE uint32_t sign_extend(uint32_t value, unsigned width) {
    return (uint32_t)((int32_t)(value << (32 - width)) >> (32 - width));
}

/* Bits `high` to `low` of an encoding, moved to bit `to` of its immediate. */
INLINE uint32_t field(uint32_t value, unsigned high, unsigned low, unsigned to) {
    return bits(value, high, low) << to;
}

INLINE instruction form(operation op, unsigned rd, unsigned rs1, unsigned rs2, uint32_t immediate) {
    return (instruction){.op = op, .rd = rd, .rs1 = rs1, .rs2 = rs2, .immediate = immediate};
}

#endif
