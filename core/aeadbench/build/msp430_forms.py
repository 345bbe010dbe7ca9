# SPDX-License-Identifier: GPL-3.0-or-later
"""An MSP430 instruction as GNU's assembler reads it, in words that clang's encodes at that size.

The forms are those of "MSP 430 Dependent Features" in the manual of GNU as, and the encodings those
of section 3.4 of the MSP430x1xx Family User's Guide.
"""

import re
from collections.abc import Collection
from enum import Enum
from typing import NamedTuple

JUMPS = ("jne", "jnz", "jeq", "jz", "jnc", "jlo", "jc", "jhs", "jn", "jge", "jl", "jmp")
_DOUBLE = ("mov", "add", "addc", "subc", "sub", "cmp", "dadd", "bit", "bic", "bis", "xor", "and")
_SINGLE = ("rrc", "swpb", "rra", "sxt", "push", "call")
# Each is a core instruction with these operands, where {} is its own.
_EMULATED = {
    "adc": ("addc", "#0", "{}"),
    "dadc": ("dadd", "#0", "{}"),
    "sbc": ("subc", "#0", "{}"),
    "inc": ("add", "#1", "{}"),
    "incd": ("add", "#2", "{}"),
    "dec": ("sub", "#1", "{}"),
    "decd": ("sub", "#2", "{}"),
    "inv": ("xor", "#-1", "{}"),
    "clr": ("mov", "#0", "{}"),
    "tst": ("cmp", "#0", "{}"),
    "rla": ("add", "{}", "{}"),
    "rlc": ("addc", "{}", "{}"),
    "pop": ("mov", "@r1+", "{}"),
    "br": ("mov", "{}", "r0"),
}
MNEMONICS = (*JUMPS, *_DOUBLE, *_SINGLE, *_EMULATED)
SUFFIXES = ("", ".w", ".b")
# Directives that clang lacks, each with what takes its place.
DIRECTIVES = {".even": ".balign 2"} | dict.fromkeys(
    (".arch", ".cpu", ".func", ".endfunc", ".refsym"), ""
)

_PC, _SR = 0, 2
_MOV, _PUSH, _BYTE, _TO_MEMORY = 0x4000, 0x1200, 0x40, 0x80
# The mode and register of each constant that needs no word of its own. On PUSH, GNU leaves out 4
# and 8, which the first CPUs get wrong (erratum CPU4).
_PUSHED_CONSTANTS = {0: 0x03, 1: 0x13, 2: 0x23, -1: 0x33}

_REGISTER_NAMES = {"pc": 0, "sp": 1, "sr": 2} | {f"r{n}": n for n in range(16)}
_WORD_OF = {"llo": 0, "lo": 0, "lhi": 1, "hi": 1, "hlo": 2, "hhi": 3}
_CHARACTER = r"'(?:\\.|[^\\])'?"
_OPERAND = re.compile(rf"(?:{_CHARACTER}|[^,])+")
_SYMBOL = re.compile(rf"{_CHARACTER}|(\d+[fb]\b|[A-Za-z_.][\w.$]*)|\w+")


class UnsafeFormError(Exception):
    """GNU's assembler refuses the form too, or what it would make of it is not certain."""


class _Mode(Enum):
    """The value is the field As of an instruction."""

    REGISTER = 0
    INDEXED = 1
    INDIRECT = 2
    INCREMENTED = 3


class _Operand(NamedTuple):
    """As to the processor, an immediate is @PC+, and an absolute address is an index to SR."""

    mode: _Mode
    register: int
    word: str = ""

    @property
    def is_immediate(self) -> bool:
        return self.mode is _Mode.INCREMENTED and bool(self.word)

    def __str__(self) -> str:
        if self.mode is _Mode.INDEXED:
            is_absolute = self.register == _SR
            return f"&{self.word}" if is_absolute else f"0+({self.word})(r{self.register})"
        name = f"r{self.register}"
        return (
            f"#{self.word}" if self.word else (name, "", f"@{name}", f"@{name}+")[self.mode.value]
        )


def own_spelling(mnemonic: str) -> str:
    """A spelling that nobody writes, and so reaches clang while macros take the usual ones."""
    name, dot, suffix = mnemonic.lower().partition(".")
    spelling = name.title().swapcase()
    return f"{spelling}.w" if name in JUMPS else f"{spelling}{dot}{suffix}"


def _symbols(expression: str) -> list[str]:
    return [name for name in _SYMBOL.findall(expression) if name]


def _split(text: str) -> tuple[str, str, list[str]]:
    mnemonic, _, rest = text.partition(" ")
    name, dot, suffix = mnemonic.lower().partition(".")
    return (
        name,
        dot + suffix,
        [operand.strip() for operand in _OPERAND.findall(rest) if operand.strip()],
    )


def _register(text: str) -> int | None:
    """A bare number from 1 to 15 is a register too."""
    return _REGISTER_NAMES.get(text.lower(), _REGISTER_NAMES.get(f"r{text}"))


class Translator:
    def __init__(self, constants: Collection[str]) -> None:
        """`constants` are the symbols that stand for numbers, and not for addresses."""
        self._constants = constants

    def is_misread(self, text: str) -> bool:
        """Whether clang may take it for something else, or it jumps by a count of bytes.

        Such a jump needs all other instructions to be as long as GNU makes them.
        """
        name, _, operands = _split(text)
        if name in JUMPS:
            return not all(map(self._is_label, operands))
        # clang drops an instruction whose operand starts with a bracket, and takes 5 for an index.
        bare = [operand for operand in operands if not operand.startswith(("#", "&", "@"))]
        if any(operand[0] in "(~!'" or self._is_constant(operand) for operand in bare):
            return True
        if name in ("br", "call") or (name == "mov" and self._writes_pc(operands)):
            target = "".join(operands[:1])
            is_address = target.startswith("#") and not self._is_constant(target[1:])
            return is_address and not self._is_label(target[1:])
        return name in (*_DOUBLE, "incd", "decd") and self._writes_pc(operands)

    def translate(self, text: str) -> list[str]:
        name, suffix, operands = _split(text)
        suffix = suffix.removesuffix(".w")
        if len(operands) != (2 if name in _DOUBLE else 1):
            raise UnsafeFormError("wrong number of operands")
        if name in (*JUMPS, "br", "call") and suffix:
            raise UnsafeFormError("a jump has no form for bytes")
        if name in JUMPS:
            return self._jump(own_spelling(name), operands[0])
        is_transfer = name in ("br", "call")
        if name in _EMULATED:
            name, *patterns = _EMULATED[name]
            operands = [pattern.format(*operands) for pattern in patterns]
        source = self._operand(operands[0])
        rest = [self._destination(operand) for operand in operands[1:]]
        lines = self._encode(name, suffix, source, rest)
        refusal = [f'.error "{text.strip()}: the assemblers differ on the length of this"']
        if source.mode is _Mode.INDEXED and source.register != _SR:
            short = self._encode(name, suffix, _Operand(_Mode.INDIRECT, source.register), rest)
            return self._either(source.word, "== 0", short if source.register else refusal, lines)
        if is_transfer and source.is_immediate:
            return self._either(f"({source.word}+1)&0xffff", "<= 9", refusal, lines)
        return lines

    @staticmethod
    def _writes_pc(operands: list[str]) -> bool:
        return bool(operands) and _register(operands[-1]) == _PC

    def _is_constant(self, expression: str) -> bool:
        return all(name in self._constants for name in _symbols(expression))

    def _is_label(self, expression: str) -> bool:
        return _symbols(expression) == [expression] and not self._is_constant(expression)

    def _either(self, value: str, test: str, then: list[str], otherwise: list[str]) -> list[str]:
        """The assembler decides, since a symbol's value may change. GNU looks only backwards."""
        if not self._is_constant(value):
            return otherwise
        lines = [f".if ({value}) {test}", *then, ".else", *otherwise, ".endif"]
        for name in set(_symbols(value)):
            lines = [f".ifdef {name}", *lines, ".else", *otherwise, ".endif"]
        return lines

    def _jump(self, mnemonic: str, target: str) -> list[str]:
        """`$N` and `-N` count bytes from the jump itself; `+N` and `$0` from its end."""
        offset = target.removeprefix("$")
        if not self._is_constant(offset):
            addresses = [name for name in _symbols(offset) if name not in self._constants]
            if offset != target or len(addresses) > 1:
                raise UnsafeFormError("cannot tell where this jump goes; give its target a label")
            return [f"{mnemonic} {target}"]
        if not offset:
            raise UnsafeFormError("GNU's assembler takes no bare $; give the target a label")
        # An odd number is rounded up.
        even = f"((({offset})+1)&~1)"
        from_start = f"{even} {'!=' if offset != target else '<'} 0"
        return [
            *(f".if {from_start}", f"{mnemonic} .+{even}"),
            *(".else", f"{mnemonic} .+2+{even}", ".endif"),
        ]

    def _operand(self, text: str) -> _Operand:
        if text.startswith("#"):
            return _Operand(_Mode.INCREMENTED, _PC, self._immediate(text[1:].strip()))
        if text.startswith("&"):
            return _Operand(_Mode.INDEXED, _SR, text[1:])
        if (register := _register(text)) is not None:
            return _Operand(_Mode.REGISTER, register)
        indirect = re.fullmatch(r"@\s*(\w+)\s*(\+?)", text)
        if indirect and (register := _register(indirect[1])):
            return _Operand(_Mode.INCREMENTED if indirect[2] else _Mode.INDIRECT, register)
        indexed = re.fullmatch(r"(.+)\(\s*(\w+)\s*\)", text)
        if indexed and (register := _register(indexed[2])) is not None:
            return _Operand(_Mode.INDEXED, register, indexed[1])
        if text.startswith("@"):
            raise UnsafeFormError(f"{text} is not an operand")
        # An address relative to PC has the size, time and effect of the absolute one.
        return _Operand(_Mode.INDEXED, _SR, text)

    def _destination(self, text: str) -> _Operand:
        operand = self._operand(text)
        if operand.mode is _Mode.INCREMENTED:
            raise UnsafeFormError(f"{text} cannot be a destination")
        is_indirect = operand.mode is _Mode.INDIRECT
        return _Operand(_Mode.INDEXED, operand.register, "0") if is_indirect else operand

    def _immediate(self, value: str) -> str:
        """A constant is made signed, as only -1 gets clang to use the constant generator."""
        part = re.fullmatch(rf"({'|'.join(_WORD_OF)})(\(.*\))", value, re.IGNORECASE)
        word, value = (_WORD_OF[part[1].lower()], part[2]) if part else (0, value)
        if self._is_constant(value):
            return f"((((({value})>>{16 * word})&0xffff)^0x8000)-0x8000)"
        if word:
            raise UnsafeFormError("an address has only one word on this processor")
        return value

    def _encode(self, name: str, suffix: str, source: _Operand, rest: list[_Operand]) -> list[str]:
        """clang knows neither most forms of PUSH, nor a MOV from @Rn+ to memory."""
        size = _BYTE if suffix else 0
        fields = source.mode.value << 4
        words = [operand.word for operand in (source, *rest) if operand.word]
        if name == "push" and (size or source.mode is not _Mode.REGISTER):
            lines = [f".word {', '.join([str(_PUSH | size | fields | source.register), *words])}"]
            for value, generated in _PUSHED_CONSTANTS.items() if source.is_immediate else ():
                short = [f".word {_PUSH | size | generated}"]
                lines = self._either(source.word, f"== {value}", short, lines)
            return lines
        increments = source.mode is _Mode.INCREMENTED and not source.is_immediate
        if name == "mov" and increments and rest[0].mode is _Mode.INDEXED:
            first = _MOV | source.register << 8 | _TO_MEMORY | size | fields | rest[0].register
            return [f".word {first}, {words[0]}"]
        return [f"{own_spelling(name + suffix)} {', '.join(map(str, (source, *rest)))}"]
