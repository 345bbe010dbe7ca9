# SPDX-License-Identifier: GPL-3.0-or-later
"""Random 32-bit instructions."""

# From the manual's listing of RV32I, M and A. A dot is any bit.
COMPUTATIONS = (
    ".........................0.10111",  # LUI, AUIPC
    "..................1......0010011",  # SLTI, SLTIU, ORI, ANDI
    "..................00.....0010011",  # ADDI, XORI
    "0000000...........01.....0010011",  # SLLI, SRLI
    "0100000..........101.....0010011",  # SRAI
    "0000000..................0110011",  # ADD to AND
    "0100000..........000.....0110011",  # SUB
    "0100000..........101.....0110011",  # SRA
    "0000001..................0110011",  # MUL to REMU
)
OTHERS = (
    ".........................0000011",  # loads
    ".........................0100011",  # stores
    ".........................1100011",  # branches
    ".........................1101111",  # JAL
    ".................0.0.....1100111",  # JALR
    ".................010.....0101111",  # atomics
    "00010..00000.....010.....0101111",  # LR.W
    ".................00......0001111",  # fences
)
# What Unicorn lacks or does otherwise: bit manipulation with its neighbours, and the counters.
ALL = (
    *COMPUTATIONS,
    *OTHERS,
    "0...0....................0110011",
    "0...0.............01.....0010011",
    "1011.00000.0.............1110011",
)


def instance(pattern, rng):
    digits = "".join(rng.choice("01") if bit == "." else bit for bit in pattern)
    return int(digits, 2).to_bytes(4, "little")
