# SPDX-License-Identifier: GPL-3.0-or-later
"""The library's src/ folder: the cipher's files, and ours around them."""

import re
from collections.abc import Mapping
from dataclasses import replace
from string import Template

from aeadbench import paths
from aeadbench.build.subject import Subject
from aeadbench.kinds.aead.driver import AeadDriver
from aeadbench.kinds.aead.one_shot import NistApi
from aeadbench.kinds.tables import MESSAGE
from aeadbench.tools.firmware.sources import BYTES, Sources

TEMPLATES = paths.AEAD / "firmware"
_OWN_HEADERS = ("call.h", "wipe.h")
# The part of RAM that copies of a message may take, unless the user sets another limit.
_RAM_FOR_COPIES = 1 / 3


class Library:
    def __init__(self, subject: Subject, prefix: str) -> None:
        build, driver = subject.build, subject.driver
        assert isinstance(driver, AeadDriver)
        self.subject, self.prefix = subject, prefix
        self.public_source, adapter = f"{prefix}.c", f"{prefix}_run.c"
        own = {f"{prefix}_{name}": name for name in _OWN_HEADERS} | {f"{prefix}.h": "public.h"}
        sources = Sources(subject, prefix, [*own, self.public_source, adapter])

        api, limits = driver.api, dict(build.cipher.limits)
        self.copies = 2 - api.in_place if isinstance(api, NistApi) else 0
        if self.copies:
            room = int(build.platform.memory.ram_bytes * _RAM_FOR_COPIES) // self.copies
            limits[MESSAGE] = min(room, limits.get(MESSAGE, room))
        # The cipher as the library offers it.
        self.cipher = replace(build.cipher, limits=limits)
        self.label = f"{build.cipher.title} ({build.implementation.name}) for {build.platform.chip}"
        # Titles are the user's text, which must end no comment and start no markup.
        self.label = re.sub(r"[^\w .,+()-]", "_", self.label, flags=re.ASCII)

        is_felics = build.implementation.api.startswith("felics")
        headers = ("cipher.h" if is_felics else "aead.h", *build.implementation.headers)
        state = str(build.implementation.sizes.get("state_bytes", driver.sizes.get("state_bytes")))
        cipher_text = dict(driver.symbols)
        if not self.copies:
            includes = "\n".join(f'#include "{header}"' for header in headers)
            cipher_text |= {"includes": includes, "state_bytes": state}
        self._values: Mapping[str, object] = {
            **driver.sizes,
            **{name: sources.rewritten(text) for name, text in cipher_text.items()},
            "prefix": prefix,
            "build": self.label,
            "copies": self.copies,
            "is_felics": int(is_felics),
            "is_unoptimised": int(build.option == "-O0"),
            "limits": self._limit_macros(),
            "alignment": "Buffers may lie at any address."
            if build.cipher.any_alignment
            else "Align each buffer to 8 bytes: the cipher declares no any_alignment.",
        }
        own[adapter] = "one_shot.c" if self.copies else "phases.c"
        self.flags = sources.flags
        # All but the public source, which has to wait for the depth of the stack.
        self.units = (adapter, *sources.units)
        self.files = {name: text.encode(BYTES) for name, text in sources.files.items()}
        self.files |= {name: self.render(template) for name, template in own.items()}

    def _limit_macros(self) -> str:
        lines = []
        for name, limit in self.cipher.limits.items():
            macro = f"{self.prefix}_longest_{name}".upper().replace(" ", "_")
            lines.append(f"#define {macro} {limit}u")
            if self.copies and name == MESSAGE:
                lines.insert(-1, "/* This is also a limit on the stack, which holds a copy. */")
        return "\n".join(lines)

    def render(self, template: str, **values: object) -> bytes:
        text = (TEMPLATES / template).read_text()
        prefixes = {"prefix_": f"{self.prefix}_", "PREFIX_": f"{self.prefix.upper()}_"}
        text = re.sub(r"\b(prefix|PREFIX)_", lambda match: prefixes[match[0]], text)
        # A placeholder for whole lines is a comment, which leaves the template valid C.
        text = re.sub(r"/\* @(\w+) \*/", r"$\1", text)
        return Template(text).substitute({**self._values, **values}).encode()
