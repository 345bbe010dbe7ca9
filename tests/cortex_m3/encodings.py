# SPDX-License-Identifier: GPL-3.0-or-later
"""Every encoding of ARMv7-M and its extensions, as chapter A7 of its manual draws them.

Letters are fields: registers d, n, m, a, t, u; a base b and an index x; a register list l; and any
other letter for bits that may have any value.
"""

import re
import struct
from dataclasses import dataclass
from itertools import chain

SP, LR, PC = 13, 14, 15
REGISTERS = (*range(13), LR)
OPERAND_FORMS = ("11110i0{}{}0iii{}kkkkkkkk", "1110101{}{}0iii{}iiiimmmm")
ACCESS_FORMS = (
    "1{}bbbb tttt iiiiiiiiiiii",
    "0{}bbbb tttt 1100 iiiiiiii",
    "0{}bbbb tttt 1ii1 iiiiiiii",
    "0{}bbbb tttt 1110 iiiiiiii",
    "0{}bbbb tttt 000000iixxxx",
)
# The sign bit, and then the size and the load bit.
STORES = (("0", "000"), ("0", "010"), ("0", "100"))
LOADS = (("0", "001"), ("0", "011"), ("0", "101"), ("1", "001"), ("1", "011"))
WITH_RESULT = ("0000", "0001", "0010", "0011", "0100", "1000", "1010", "1011", "1101", "1110")
READ_CONTROL = "11110011 1110 1111 1000 dddd 00010100"

DATA = (
    *("00000 fffff mmm ddd", "00001 iiiii mmm ddd", "00010 iiiii mmm ddd"),  # LSL, LSR, ASR
    *("000110i mmm nnn ddd", "000111i iii nnn ddd", "001ii ddd iiiiiiii"),  # ADD to CMP
    *(f"010000 {opcode:04b} mmm ddd" for opcode in range(16)),
    *("01000100 d mmmm ddd", "01000110 d mmmm ddd", "01000101 1 mmmm 0nn", "01000101 0 10mm nnn"),
    *("01000100 d 11i1 ddd", "01000110 d 11i1 ddd", "1010i ddd iiiiiiii"),  # from SP and PC
    *("10110000 i 00iiiii", "10110010 ii mmm ddd"),  # SP adjustment, extension
    *("10111010 0i mmm ddd", "10111010 11 mmm ddd", "10111111 00000000"),  # REV, NOP
    *(form.format(f"{op}s", "nnnn", "dddd") for form in OPERAND_FORMS for op in WITH_RESULT),
    *(form.format(f"001{i}s", "1111", "dddd") for form in OPERAND_FORMS for i in "01"),  # MOV, MVN
    *(form.format("1000s", "1101", "dddd") for form in OPERAND_FORMS),  # ADD from SP
    *(
        form.format(f"{op}1", "nnnn", "1111")  # TST, TEQ, CMN, CMP
        for form in OPERAND_FORMS
        for op in ("0000", "0100", "1000", "1101")
    ),
    *(f"11110i10 {op} {n} 0iii dddd iiiiiiii" for op in ("0000", "1010") for n in ("nnnn", "11i1")),
    "11110i10 i100 iiii 0iii dddd iiiiiiii",  # MOVW, MOVT
    "11110011 i000 nnnn 0iii dddd ii0iiiii",  # SSAT, USAT with LSL
    "11110011 i010 nnnn 0fff dddd ff0iiiii",  # and with ASR
    "11110011 i100 nnnn 0ppp dddd pp0wwwww",  # SBFX, UBFX
    *(f"11110011 0110 {n} 0ppp dddd pp0hhhhh" for n in ("nnnn", "1111")),  # BFI, BFC
    "11111010 0iis nnnn 1111 dddd 0000 mmmm",  # shifts by a register
    "11111010 0i0i 1111 1111 dddd 10ii mmmm",  # extension
    "11111010 1001 MMMM 1111 dddd 10ii mmmm",  # REV, REV16, RBIT, REVSH
    "11111010 1011 MMMM 1111 dddd 1000 mmmm",  # CLZ
    "11111011 0000 nnnn 1111 dddd 0000 mmmm",  # MUL
    "11111011 0000 nnnn aaaa dddd 000i mmmm",  # MLA, MLS
    "11111011 1ii0 nnnn tttt uuuu 0000 mmmm",  # long multiplies
    "11111011 10i1 nnnn 1111 dddd 1111 mmmm",  # SDIV, UDIV
    *("11110011 1000 nnnn 10001000 00000000", "11110011 1110 1111 1000 dddd 000000ii"),  # APSR
    *("11110011 1000 nnnn 10001000 000100ii", "11110011 1110 1111 1000 dddd 000100ii"),  # masks
    *("11110011 1110 1111 1000 dddd 00001000", READ_CONTROL),
    *("11110011 1010 1111 10000000 00000000", "11110011 1010 1111 10000000 1111iiii"),  # NOP, DBG
    *("11110011 1011 1111 10001111 010i1111", "11110011 1011 1111 10001111 00101111"),  # barriers
    *("11111000 1001 nnnn 1111 iiiiiiiiiiii", "11111001 0001 nnnn 1111 000000iimmmm"),  # PLD, PLI
)
SINGLE = (
    *(f"0101 {opcode:03b} xxx bbb ttt" for opcode in range(8)),
    *("011ii iiiii bbb ttt", "1000i iiiii bbb ttt", "1001i ttt iiiiiiii", "01001 ttt iiiiiiii"),
    *(f"1111100{sign}{form.format(op)}" for sign, op in STORES + LOADS for form in ACCESS_FORMS),
    *(f"1111100{sign}i{op}1111 tttt iiiiiiiiiiii" for sign, op in LOADS),
)
WORD_ALIGNED = (
    *("1100i bbb llllllll", "1011010i llllllll", "10111100 llllllll"),
    *(f"1110100 {mode}0ii bbbb 0l0lllllllllllll" for mode in ("01", "10")),
    *(f"1110100 {mode}i bbbb tttt uuuu iiiiiiii" for mode in ("1i1i", "0i11")),
)
# These are run one at a time.
ALONE = (
    *("00000 00000 mmm ddd", "10110110 011i 00ff"),  # MOVS and CPS, which IT may not hold
    *("1101 0iii iiiiiiii", "1101 10ii iiiiiiii", "1101 110i iiiiiiii", "11100 iiiiiiiiiii"),
    "1011i0i1 iiiii nnn",  # CBZ, CBNZ
    *(f"11110i {cond} iiiiii 10i0i iiiiiiiiiii" for cond in ("0iii", "10ii", "110i")),
    "11110 iiiiiiiiiii 1ii1i iiiiiiiiiii",  # B, BL
    *("01000111 i jjjj 000", "01000110 1 jjjj 111", "01000100 1 xxxx 111"),  # BX, MOV PC, ADD PC
    *(f"11101000 1101 {base} 11110000 000i xxxx" for base in ("bbbb", "1111")),  # TBB, TBH
    "11110011 1011 1111 10001111 01101111",  # ISB
    *("11101000 0101 bbbb tttt 1111 iiiiiiii", "11101000 1101 bbbb tttt 1111 010i 1111"),  # LDREX
    *("11101000 0100 bbbb tttt uuuu iiiiiiii", "11101000 1100 bbbb tttt 1111 010i uuuu"),  # STREX
    "1110100 1i101 1111 tttt uuuu iiiiiiii",  # LDRD of a literal
)
LOAD_PC = (
    *(f"11111000{form.format('101')}".replace("tttt", "1111") for form in ACCESS_FORMS[:3]),
    "11111000 0101 bbbb 1111 000000iixxxx",
    "10111101 llllllll",
    *(f"1110100 {mode}0i1 bbbb 100lllllllllllll" for mode in ("01", "10")),
)


DSP = (
    "11101010 1100 nnnn 0iii dddd iii0 mmmm",  # PKHBT, PKHTB
    "11110011 i010 nnnn 0000 dddd 0000 iiii",  # SSAT16, USAT16
    *(f"11111010 0{op}i nnnn 1111 dddd 10ii mmmm" for op in ("00", "01", "10")),  # SXTAH to UXTAB
    "11111010 001i 1111 1111 dddd 10ii mmmm",  # SXTB16, UXTB16
    *(
        f"11111010 1{op} nnnn 1111 dddd 0i{prefix} mmmm"  # parallel additions and subtractions
        for op in ("000", "001", "010", "100", "101", "110")
        for prefix in ("00", "01", "10")
    ),
    "11111010 1000 nnnn 1111 dddd 10ii mmmm",  # QADD, QDADD, QSUB, QDSUB
    "11111010 1010 nnnn 1111 dddd 1000 mmmm",  # SEL
    *(
        f"11111011 0{op} nnnn {a} dddd {variants} mmmm"  # SMLABB to USADA8, and without Ra
        for op, variants in {
            "001": "00ii",
            "111": "0000",
            **dict.fromkeys(("010", "011", "100", "101"), "000i"),
        }.items()
        for a in ("aaaa", "1111")
    ),
    "11111011 0110 nnnn aaaa dddd 000i mmmm",  # SMMLS
    "11111011 1100 nnnn tttt uuuu 10ii mmmm",  # SMLALBB
    "11111011 110i nnnn tttt uuuu 110i mmmm",  # SMLALD, SMLSLD
    "11111011 1110 nnnn tttt uuuu 0110 mmmm",  # UMAAL
    "11110011 1000 nnnn 1000 i100 00000000",  # MSR to the GE flags
)
FPU_DATA = (
    "11101110 0iii iiii iiii 1010 iii0 iiii",  # VMLA to VSUB
    "11101110 1i00 iiii iiii 1010 i0i0 iiii",  # VDIV
    *(f"11101110 1i{op} iiii iiii 1010 iii0 iiii" for op in ("01", "10")),  # VFNMA, VFMA
    "11101110 1i11 iiii iiii 1010 0000 iiii",  # VMOV of a constant
    "11101110 1i11 000i iiii 1010 i1i0 iiii",  # VMOV, VABS, VNEG, VSQRT
    *("11101110 1i11 0100 iiii 1010 i1i0 iiii", "11101110 1i11 0101 iiii 1010 i100 0000"),  # VCMP
    *(f"11101110 1i11 {op} iiii 1010 i1i0 iiii" for op in ("1000", "110i")),  # VCVT, integers
    *(f"11101110 1i11 1i1i iiii 1010 {size}" for size in ("11i0 iiii", "01i0 0iii")),  # fixed point
    "11101110 000i iiii tttt 1010 i001 0000",  # VMOV of one word
    "11101110 00ii iiii tttt 1011 0001 0000",  # and of half a D register
    *(
        f"11101100 010i uuuu tttt {r}"
        for r in ("1010 00i1 0iii", "1010 0001 iiii", "1011 0001 iiii")
    ),
    "11101110 1111 0001 1111 1010 0001 0000",  # VMRS to the flags
)
FPU_ACCESS = (
    *("11101101 ii0i bbbb iiii 1010 iiiiiiii", "11101101 i00i bbbb iiii 1011 iiiiiiii"),  # VLDR
    *("11101101 ii01 1111 iiii 1010 iiiiiiii", "11101101 i001 1111 iiii 1011 iiiiiiii"),  # literal
    *(
        f"1110110 {mode} {base} {registers}"  # VLDM, VSTM, VPUSH, VPOP
        for mode in ("010ii", "1001i")
        for base in ("bbbb", "1101")
        for registers in ("0iii 1010 0000ffff", "0iii 1011 0000fff0", "0000 101i 00100000")
    ),
    "11101100 11ii bbbb 0iii 1010 0000ffff",  # from an odd S register
)


def in_armv6m(patterns):
    """The 16-bit encodings, without CBZ, CBNZ and CPS, whose F bit ARMv6-M lacks."""
    narrow = (pattern for pattern in patterns if len(pattern.replace(" ", "")) == 16)
    return tuple(pattern for pattern in narrow if not pattern.startswith(("1011i0i1", "10110110")))


ARMV6M_OTHERS = (
    "11110 iiiiiiiiiii 11i1i iiiiiiiiiii",  # BL
    *("11110011 1011 1111 10001111 010i1111", "11110011 1011 1111 10001111 01101111"),  # barriers
    *(f"11110011 1000 nnnn 10001000 {special}" for special in ("00000000", "00010000")),  # MSR
    *(f"11110011 1110 1111 1000 dddd {special}" for special in ("000000ii", "00010000")),  # MRS
    "10110110 011i 0010",  # CPS
)


@dataclass(frozen=True)
class Instance:
    code: bytes
    fields: dict[str, int]


def _is_predictable(fields, widths):
    exclusive = [fields[letter] for letter in "bxtu" if letter in fields]
    listed = fields.get("l", 3)
    # In a list, LR comes straight after r12.
    lists_base = "l" in fields and "b" in fields and listed >> min(fields["b"], 13) & 1
    return (
        len(set(exclusive)) == len(exclusive)
        and all(fields[letter] != 0 for letter in "fk" if letter in fields)
        and fields.get("p", 0) + fields.get("w", 0) <= 31
        and fields.get("p", 0) <= fields.get("h", 31)
        and listed.bit_count() >= (1 if widths.get("l") == 8 else 2)
        # A base in the list is tested on its own.
        and not lists_base
    )


def instance(pattern, rng):
    """A random instruction of this encoding whose effect the manual defines."""
    pattern = pattern.replace(" ", "")
    assert len(pattern) in (16, 32), pattern
    widths = {letter: pattern.count(letter) for letter in re.findall("[a-z]", pattern)}
    while True:
        fields = {
            letter: rng.choice(REGISTERS)
            if letter in "dnmatubxj" and width == 4
            else rng.getrandbits(width)
            for letter, width in widths.items()
        }
        if _is_predictable(fields, widths):
            break
    digits = {letter: iter(f"{fields[letter]:0{widths[letter]}b}") for letter in fields}
    digits["M"] = iter(f"{fields.get('m', 0):04b}")
    word = int("".join(next(digits[c]) if c in digits else c for c in pattern), 2)
    return Instance(halfwords(*divmod(word, 1 << 16)[len(pattern) == 16 :]), fields)


def halfwords(*values):
    return struct.pack(f"<{len(values)}H", *values)


def set_register(register, value):
    """A byte at a time for a low register, as ARMv6-M can, or else by MOVW and MOVT."""
    if register < 8:
        top, *rest = value.to_bytes(4)
        shift_and_add = ((0x0200 | 9 * register, 0x3000 | register << 8 | byte) for byte in rest)
        return halfwords(0x2000 | register << 8 | top, *chain(*shift_and_add))
    return b"".join(
        halfwords(
            opcode | (half >> 11 & 1) << 10 | half >> 12,
            (half >> 8 & 7) << 12 | register << 8 | half & 0xFF,
        )
        for opcode, half in ((0xF240, value & 0xFFFF), (0xF2C0, value >> 16))
    )
