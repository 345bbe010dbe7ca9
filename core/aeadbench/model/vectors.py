# SPDX-License-Identifier: GPL-3.0-or-later
"""Known-answer files, in any format, and which of their vectors a cipher can run."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from aeadbench.errors import UsageError
from aeadbench.model.vector_json import acvp_pair, is_json, json_entries
from aeadbench.model.vector_layout import Length, VectorEntry, VectorLayout
from aeadbench.model.vector_text import text_entries
from aeadbench.paths import shown
from aeadbench.textfile import read_text

MAX_VECTOR_FILE_BYTES = 64 * 2**20

# Inputs or outputs of a primitive, by the names that messages use for them.
Fields = Mapping[str, bytes]


@dataclass(frozen=True)
class Vector:
    number: int
    # The file's name and, after a colon, the place in it.
    origin: str
    inputs: Fields
    outputs: Fields
    # The outputs of an invalid vector are a forgery, which must be rejected.
    is_valid: bool = True
    # In a file for a family of primitives: the sizes of the one that it is for.
    sizes: Mapping[str, int] = field(default_factory=dict)
    # False for a test that is not one call with whole bytes. It has no values, and is only counted.
    can_run: bool = True

    @property
    def file(self) -> str:
        return self.origin.rpartition(":")[0]


@dataclass(frozen=True)
class VectorLines:
    """One vector as the file has it, by the names that the kind's format gives its values."""

    path: Path
    number: int
    entry: VectorEntry
    values: Fields
    # In bytes, as far as the file states them and its values agree.
    lengths: Mapping[str, int]
    # The values whose size tells the member of a family, and so is no sign of damage.
    of_any_size: Collection[str]

    def error(self, name: str | None, problem: str) -> UsageError:
        place = self.entry.values.get(name or "", self.entry).place
        return UsageError(f"{shown(self.path)}:{place}: {problem}")

    def field(self, name: str, size: int | None = None) -> bytes:
        if not self.entry.can_run:
            return b""
        if name not in self.values:
            problem = f"this vector has no '{name}' line; is the file cut short?"
            if not self.entry.place.isdigit():
                problem = (
                    f"this test has no '{name}'; it is for another kind of primitive, or ACVP's "
                    "prompt.json and expectedResults.json must lie side by side"
                )
            raise self.error(None, problem)
        value = self.values[name]
        if size is not None and len(value) != size:
            raise self.error(
                name,
                f"'{name}' has {len(value)} bytes where {size} are expected; is the file cut "
                "short, or for another variant?",
            )
        return value

    def sized(self, name: str, size: int | None) -> bytes:
        """A value such as a key, which may have another size in a file for a family."""
        return self.field(name, None if name in self.of_any_size else size)

    def vector(self, inputs: Fields, outputs: Fields, **sizes: int) -> Vector:
        """`sizes` are those of this vector, by their names in cipher.toml."""
        entry = self.entry
        origin, own = f"{entry.file}:{entry.place}", sizes if entry.is_of_family else {}
        return Vector(self.number, origin, inputs, outputs, entry.is_valid, own, entry.can_run)


def _decoded(path: Path, entry: VectorEntry) -> dict[str, bytes]:
    values = {}
    for name, (place, text) in entry.values.items():
        try:
            values[name] = bytes.fromhex(text.lower().removeprefix("0x"))
        except ValueError:
            raise UsageError(
                f"{shown(path)}:{place}: '{name}' must be an even number of hexadecimal digits; "
                f"found '{text[:40]}'"
            ) from None
    return values


def _record(path: Path, position: int, entry: VectorEntry) -> VectorLines:
    values, lengths = _decoded(path, entry) if entry.can_run else {}, dict[str, int]()
    of_any_size = {*values} if entry.is_of_family else set()
    number = position if entry.number is None else entry.number
    record = VectorLines(path, number, entry, values, lengths, of_any_size)
    for length, count in {**entry.section_lengths, **entry.lengths}.items():
        name, choices = length.of, {-(-count * unit // 8): count * unit for unit in length.units}
        # CAVP writes an empty value as 00.
        if count == 0 and values.get(name) == b"\0":
            values[name] = b""
        size = len(values[name]) if name in values else max(choices)
        if size in choices:
            lengths[name] = size
            entry.can_run &= choices[size] % 8 == 0
        elif length in entry.lengths and entry.is_valid:
            record.field(name, max(choices))
        else:
            # A heading may be a mere remark. If the value is damaged, the cipher's size shows it.
            of_any_size.discard(name)
    return record


def read_records(
    path: Path,
    names: Mapping[str, Sequence[str]],
    lengths: Mapping[str, Length] | None = None,
    shared: Collection[str] = (),
) -> list[VectorLines]:
    """Read a file of any format. `VectorLayout` explains the arguments."""
    layout, text = (
        VectorLayout(names, lengths or {}, shared),
        read_text(path, MAX_VECTOR_FILE_BYTES),
    )
    if is_json(text):
        files = acvp_pair(path) or (path,)
        texts = {f: text if f == path else read_text(f, MAX_VECTOR_FILE_BYTES) for f in files}
        entries = json_entries(texts, layout)
    else:
        entries = text_entries(path, text, layout)
    if not any(entry.values or entry.number is not None for entry in entries):
        raise UsageError(
            f"{shown(path)}:1: no vectors found; expected JSON alone, or lines of the form "
            f"'NAME = HEX' for {', '.join(names)}"
        )
    return [_record(path, position, entry) for position, entry in enumerate(entries, 1)]


def _fits(vector: Vector, sizes: Mapping[str, int], limits: Mapping[str, int]) -> bool:
    if not vector.sizes:
        return vector.can_run
    return (
        vector.can_run
        and all(sizes.get(name, size) == size for name, size in vector.sizes.items())
        and all(len(vector.inputs.get(name, b"")) <= limit for name, limit in limits.items())
    )


def usable(
    files: Iterable[Iterable[Vector]], sizes: Mapping[str, int], limits: Mapping[str, int]
) -> tuple[Vector, ...]:
    """Of each file's vectors, those for a cipher of these sizes. A file with none is no pass."""
    kept: tuple[Vector, ...] = ()
    for vectors in map(list, files):
        if not (fitting := tuple(vector for vector in vectors if _fits(vector, sizes, limits))):
            wanted = [f"{name} = {sizes[name]}" for name in vectors[0].sizes if name in sizes]
            raise UsageError(
                f"{vectors[0].file}: none of its {len(vectors)} vectors can be used; they must be "
                f"single messages of whole bytes{', with ' * bool(wanted)}{', '.join(wanted)}"
            )
        kept += fitting
    if kept and not any(vector.is_valid for vector in kept):
        raise UsageError(
            f"{kept[0].file}: every usable vector is an invalid one, which any other cipher would "
            "reject too; add a file with valid ones"
        )
    return kept


def format_records(records: Iterable[Fields]) -> str:
    """The layout of NIST's own files, to the byte."""
    return "".join(
        f"Count = {number}\n"
        + "".join(f"{name} = {value.hex().upper()}\n" for name, value in record.items())
        + "\n"
        for number, record in enumerate(records, 1)
    )
