/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The 32-bit encodings, as in the listings of the RISC-V manual's unprivileged volume. */
#include <stddef.h>

#include "instruction.h"

enum {
    LOAD = 0x03,
    MISC_MEM = 0x0F,
    OP_IMM = 0x13,
    AUIPC = 0x17,
    STORE = 0x23,
    AMO = 0x2F,
    OP = 0x33,
    LUI = 0x37,
    BRANCH = 0x63,
    JALR = 0x67,
    JAL = 0x6F,
    SYSTEM = 0x73,
    WFI = 0x10500073,
};

/* Rows are indexed by funct3, and a gap is OP_ILLEGAL. */
static const uint8_t loads[8] = {OP_LB, OP_LH, OP_LW, [4] = OP_LBU, OP_LHU};
static const uint8_t stores[8] = {OP_SB, OP_SH, OP_SW};
static const uint8_t branches[8] = {OP_BEQ, OP_BNE, [4] = OP_BLT, OP_BGE, OP_BLTU, OP_BGEU};
static const uint8_t fences[8] = {OP_FENCE, OP_FENCE_I};
static const uint8_t csr_updates[4] = {[1] = OP_SWAP, OP_OR, OP_ANDN};

/* By funct7 and funct3. ZEXT.H is PACK with x0. */
static const uint8_t with_register[128][8] = {
    [0x00] = {OP_ADD, OP_SLL, OP_SLT, OP_SLTU, OP_XOR, OP_SRL, OP_OR, OP_AND},
    [0x01] = {OP_MUL, OP_MULH, OP_MULHSU, OP_MULHU, OP_DIV, OP_DIVU, OP_REM, OP_REMU},
    [0x04] = {[4] = OP_PACK, [7] = OP_PACKH},
    [0x05] = {[4] = OP_MIN, OP_MINU, OP_MAX, OP_MAXU},
    [0x10] = {[2] = OP_SH1ADD, [4] = OP_SH2ADD, [6] = OP_SH3ADD},
    [0x14] = {[1] = OP_BSET},
    [0x20] = {OP_SUB, [4] = OP_XNOR, OP_SRA, OP_ORN, OP_ANDN},
    [0x24] = {[1] = OP_BCLR, [5] = OP_BEXT},
    [0x30] = {[1] = OP_ROL, [5] = OP_ROR},
    [0x34] = {[1] = OP_BINV},
};

/* These lie among the shifts by an immediate, and use all of its 12 bits as their code. */
static const struct {
    uint16_t code;
    uint8_t funct3, op;
} unary[] = {
    {0x600, 1, OP_CLZ},    {0x601, 1, OP_CTZ},   {0x602, 1, OP_CPOP}, {0x604, 1, OP_SEXT_B},
    {0x605, 1, OP_SEXT_H}, {0x287, 5, OP_ORC_B}, {0x698, 5, OP_REV8}, {0x687, 5, OP_BREV8},
    {0x08F, 1, OP_ZIP},    {0x08F, 5, OP_UNZIP},
};

/* By funct5. */
static const uint8_t atomics[32] = {
    [0x00] = OP_ADD, [0x01] = OP_SWAP, [0x02] = OP_LR,   [0x03] = OP_SC,
    [0x04] = OP_XOR, [0x08] = OP_OR,   [0x0C] = OP_AND,  [0x10] = OP_MIN,
    [0x14] = OP_MAX, [0x18] = OP_MINU, [0x1C] = OP_MAXU,
};

typedef struct {
    uint32_t word;
    unsigned rd, rs1, rs2, funct3, funct7;
} fields;

static uint32_t i_immediate(uint32_t w) { return sign_extend(bits(w, 31, 20), 12); }

static uint32_t s_immediate(uint32_t w) {
    return sign_extend(field(w, 31, 25, 5) | field(w, 11, 7, 0), 12);
}

static uint32_t b_immediate(uint32_t w) {
    return sign_extend(
        field(w, 31, 31, 12) | field(w, 30, 25, 5) | field(w, 11, 8, 1) | field(w, 7, 7, 11), 13);
}

static uint32_t j_immediate(uint32_t w) {
    return sign_extend(field(w, 31, 31, 20) | field(w, 30, 21, 1) | field(w, 20, 20, 11) |
                           field(w, 19, 12, 12),
                       21);
}

static bool has_shift_immediate(operation op) {
    return op == OP_SLL || op == OP_SRL || op == OP_SRA || op == OP_ROR ||
           (op >= OP_BCLR && op <= OP_BSET);
}

static instruction with_immediate(fields f) {
    if (f.funct3 != 1 && f.funct3 != 5) {
        return form(with_register[0][f.funct3], f.rd, f.rs1, ZERO, i_immediate(f.word));
    }
    for (size_t i = 0; i < sizeof unary / sizeof *unary; i++) {
        if (unary[i].code == f.word >> 20 && unary[i].funct3 == f.funct3) {
            return form(unary[i].op, f.rd, f.rs1, ZERO, 0);
        }
    }
    operation op = with_register[f.funct7][f.funct3];
    return form(has_shift_immediate(op) ? op : OP_ILLEGAL, f.rd, f.rs1, ZERO, f.rs2);
}

/* With one hart, the bits that ask for an ordering change nothing. */
static instruction atomic(fields f) {
    operation op = atomics[f.funct7 >> 2];
    if (op == OP_ILLEGAL || f.funct3 != 2 || (op == OP_LR && f.rs2 != ZERO)) {
        return (instruction){OP_ILLEGAL};
    }
    instruction in = form(op == OP_LR || op == OP_SC ? op : OP_AMO, f.rd, f.rs1, f.rs2, 0);
    in.update = op;
    return in;
}

/* ECALL, EBREAK and MRET need a trap handler, and there is none. */
static instruction system_instruction(fields f) {
    if (f.funct3 % 4 == 0) {
        return (instruction){.op = f.word == WFI ? OP_WFI : OP_ILLEGAL};
    }
    instruction in =
        f.funct3 < 4 ? form(OP_CSR, f.rd, f.rs1, ZERO, 0) : form(OP_CSR, f.rd, ZERO, ZERO, f.rs1);
    in.update = csr_updates[f.funct3 % 4];
    in.csr = (uint16_t)(f.word >> 20);
    return in;
}

static instruction decode_wide(uint32_t w, uint32_t pc) {
    fields f = {w, bits(w, 11, 7), bits(w, 19, 15), bits(w, 24, 20), bits(w, 14, 12), w >> 25};
    switch (bits(w, 6, 0)) {
    case LUI:
        return form(OP_ADD, f.rd, ZERO, ZERO, field(w, 31, 12, 12));
    case AUIPC:
        return form(OP_ADD, f.rd, ZERO, ZERO, pc + field(w, 31, 12, 12));
    case JAL:
        return form(OP_JAL, f.rd, ZERO, ZERO, pc + j_immediate(w));
    case JALR:
        return form(f.funct3 ? OP_ILLEGAL : OP_JALR, f.rd, f.rs1, ZERO, i_immediate(w));
    case BRANCH:
        return form(branches[f.funct3], ZERO, f.rs1, f.rs2, pc + b_immediate(w));
    case LOAD:
        return form(loads[f.funct3], f.rd, f.rs1, ZERO, i_immediate(w));
    case STORE:
        return form(stores[f.funct3], ZERO, f.rs1, f.rs2, s_immediate(w));
    case OP_IMM:
        return with_immediate(f);
    case OP:
        return form(with_register[f.funct7][f.funct3], f.rd, f.rs1, f.rs2, 0);
    case AMO:
        return atomic(f);
    case MISC_MEM:
        return (instruction){.op = fences[f.funct3]};
    case SYSTEM:
        return system_instruction(f);
    default:
        return (instruction){OP_ILLEGAL};
    }
}

static uint32_t needs_of(const instruction *in) {
    bool stores_rs2 = (in->op >= OP_SB && in->op <= OP_SW) || in->op == OP_SC || in->op == OP_AMO;
    uint32_t registers = (1u << in->rs1 | (stores_rs2 ? 0 : 1u << in->rs2)) & ~(1u << ZERO);
    return registers | (in->op == OP_LR || in->op == OP_SC ? NEEDS_MONITOR : 0);
}

instruction decode(uint32_t word, uint32_t pc) {
    bool is_wide = bits(word, 1, 0) == 3;
    instruction in = is_wide ? decode_wide(word, pc) : decode_compressed(word & 0xFFFF, pc);
    in.halfwords = 1 + is_wide;
    in.needs = needs_of(&in);
    return in;
}
