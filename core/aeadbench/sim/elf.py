# SPDX-License-Identifier: GPL-3.0-or-later
"""Sizes and constants, read from ELF files."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from elftools.construct import Container
from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import Section, Symbol, SymbolTableSection
from elftools.elf.structs import ELFStructs

from aeadbench.errors import BuildFailure, Status
from aeadbench.model.device import Memory
from aeadbench.sim.machine import HOST_BYTES


@dataclass(frozen=True)
class Footprint:
    code: int
    static: int

    def require_fit(self, memory: Memory) -> None:
        for what, needed, room in (
            ("flash", self.code, memory.flash_bytes - HOST_BYTES),
            ("static RAM", self.static, memory.ram_bytes),
        ):
            if needed > room:
                raise BuildFailure(
                    Status.DOES_NOT_FIT,
                    f"needs {needed} bytes of {what}, and the device has room for {room}",
                )


def open_elf(content: bytes) -> ELFFile:
    return ELFFile(io.BytesIO(content))


def allocated_sections(elf: ELFFile) -> Iterator[Section]:
    return (s for s in elf.iter_sections() if s["sh_flags"] & SH_FLAGS.SHF_ALLOC and s["sh_size"])


def has_content(section: Section | Container) -> bool:
    return bool(section["sh_type"] != "SHT_NOBITS")


def symbols(elf: ELFFile, with_locals: bool = True) -> Iterator[Symbol]:
    """Those that the file defines."""
    table = elf.get_section_by_name(".symtab")
    if isinstance(table, SymbolTableSection):
        # Local symbols come first, and sh_info is their number.
        indices = range(0 if with_locals else table["sh_info"], table.num_symbols())
        yield from (s for s in map(table.get_symbol, indices) if s["st_shndx"] != "SHN_UNDEF")


@cache
def _structures() -> ELFStructs:
    structures = ELFStructs(little_endian=True, elfclass=32)
    structures.create_basic_structs()
    structures.create_advanced_structs()
    return structures


def section_headers(content: bytes) -> Iterator[Container]:
    """A build has a dozen links, and opening each as an ELFFile takes as long as the link."""
    header = _structures().Elf_Ehdr.parse(content)
    size = header["e_shentsize"]

    def section(index: int) -> Container:
        start = header["e_shoff"] + index * size
        found: Container = _structures().Elf_Shdr.parse(content[start : start + size])
        return found

    # A number too large for the file's header stands in that of the first section.
    return map(section, range(header["e_shnum"] or section(0)["sh_size"]))


def footprint(content: bytes, memory: Memory) -> Footprint:
    """Initial values count twice: they lie in flash, and are copied to RAM."""
    sections = [s for s in section_headers(content) if s["sh_flags"] & SH_FLAGS.SHF_ALLOC]
    return Footprint(
        code=sum(s["sh_size"] for s in sections if has_content(s)),
        static=sum(s["sh_size"] for s in sections if memory.in_ram(s["sh_addr"])),
    )


def extent(content: bytes, memory: Memory) -> Footprint:
    """How far an image reaches into each memory, with all that the linker reserves or pads."""
    segments = open_elf(content).iter_segments("PT_LOAD")
    loaded = [s for s in segments if s["p_filesz"] and not memory.in_ram(s["p_paddr"])]
    in_ram = [s for s in section_headers(content) if memory.in_ram(s["sh_addr"])]
    flash_ends = (s["p_paddr"] + s["p_filesz"] - memory.flash_start for s in loaded)
    ram_ends = (s["sh_addr"] + s["sh_size"] - memory.ram_start for s in in_ram)
    return Footprint(max(flash_ends, default=0), max(ram_ends, default=0))
