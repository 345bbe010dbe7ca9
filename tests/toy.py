"""A small cipher directory for tests, with vectors from a model of it in Python."""

import json
import shutil
from pathlib import Path

from aeadbench import api

SOURCES = Path(__file__).parent / "fixtures" / "toy"
MASK = 2**32 - 1


def seal(key, nonce, data, message):
    a = b = 0

    def duplex(byte):
        nonlocal a, b
        a = ((a ^ byte) + b) & MASK
        b = ((b << 8 | b >> 24) & MASK) ^ a
        a = ((a << 16 | a >> 16) + 0x9E3779B9) & MASK
        return (a ^ b >> 16) & 0xFF

    for byte in key + nonce + data + b"\1":
        duplex(byte)
    sealed, stream = bytearray(), duplex(2)
    for byte in message:
        sealed.append(byte ^ stream)
        stream = duplex(byte)
    for byte in key:
        duplex(byte)
    return bytes(sealed) + bytes(duplex(3) for _ in range(8))


def vector_text(lengths=((0, 0), (3, 5), (16, 16))):
    records = []
    for count, (data_bytes, message_bytes) in enumerate(lengths, 1):
        key, nonce = bytes((count + i) % 256 for i in range(8)), b"abcd"
        data, message = b"D" * data_bytes, bytes(i % 256 for i in range(message_bytes))
        lines = {"Key": key, "Nonce": nonce, "PT": message, "AD": data}
        lines["CT"] = seal(key, nonce, data, message)
        text = "".join(f"{name} = {value.hex().upper()}\n" for name, value in lines.items())
        records.append(f"Count = {count}\n{text}\n")
    return "".join(records)


class Toy:
    def __init__(self, directory):
        self.directory = directory
        self.manifest = directory / "cipher.toml"
        self.vectors = directory / "vectors.txt"
        shutil.copytree(SOURCES, directory)
        self.vectors.write_text(vector_text())
        self.configure()

    def configure(self, top='vectors = ["vectors.txt"]', more="", **defines):
        """Write cipher.toml. The defines switch on faults in toy.c."""
        table = ", ".join(f"{name} = {json.dumps(value)}" for name, value in defines.items())
        self.manifest.write_text(
            f'title = "Toy"\nkey_bytes = 8\nnonce_bytes = 4\ntag_bytes = 8\n{top}\n\n'
            '[implementations.portable]\nsources = ["toy.c"]\n'
            'state_bytes = "sizeof(toy_state)"\nstate_header = "toy.h"\n'
            f"defines = {{ {table} }}\n{more}\n"
        )
        return self

    def edit(self, name, old, new):
        file = self.directory / name
        assert old in file.read_text()
        file.write_text(file.read_text().replace(old, new))

    def run(self, platforms="cortex-m3", scenarios="1c", options="O2", **more):
        return api.run(
            self.directory,
            platforms=platforms,
            scenarios=scenarios,
            options=options,
            jobs=1,
            **more,
        )

    def row(self, *arguments, **more):
        (row,) = self.run(*arguments, **more).results
        return row
