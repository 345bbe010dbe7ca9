# SPDX-License-Identifier: GPL-3.0-or-later
"""Results with figures of the tests' own choosing."""

import random
from typing import Any

from aeadbench.results.schema import Results, Row

SENDER = ("Initialize", "ProcessAssocData", "ProcessPlaintext", "Finalize", "GenerateTag")
RECEIVER = ("ProcessCiphertext", "VerifyTag")
BUFFERS, STATE = 20, 10
CLOCKS = {
    "avr": 16_000_000,
    "msp430": 8_000_000,
    "cortex-m3": 84_000_000,
    "stm32f103": 72_000_000,
    "due": 84_000_000,
}


def row(cipher: str, time: int = 1000, ram: int = 100, code: int = 500, **fields: Any) -> Row:
    """The sender takes 40% of the time, and the receiver's own two functions 20% each."""
    stack = ram - BUFFERS - STATE
    cycles = dict.fromkeys(SENDER, time * 8 // 100) | dict.fromkeys(RECEIVER, time // 5)
    figures = {
        "status": "ok",
        "verified": True,
        "cycles": {"encrypt": time * 2 // 5, "decrypt": time - time * 2 // 5, "total": time},
        "code": {"encrypt": code // 2, "decrypt": code * 3 // 4, "total": code},
        "ram": {"static": 0, "state": STATE, "stack": stack, "heap": 0, "buffers": BUFFERS}
        | {"encrypt": ram - 4, "decrypt": ram, "total": ram},
        "functions": {n: {"cycles": c, "stack": stack, "code": 50} for n, c in cycles.items()},
    }
    return Row.model_validate(_identity(cipher) | figures | fields)


def failed(cipher: str, status: str = "wrong-answer", message: str = "no", **fields: Any) -> Row:
    return Row.model_validate(_identity(cipher) | {"status": status, "message": message} | fields)


def _identity(cipher: str) -> dict[str, Any]:
    return {
        "cipher": cipher,
        "implementation": "portable",
        "platform": "avr",
        "toolchain": "gcc",
        "options": "-O2",
        "scenario": "1c",
    }


def results(*rows: Row, **fields: Any) -> Results:
    """With a description of each platform and scenario: 25 bytes of data and 75 of message."""
    platforms = [name for name in CLOCKS if any(row.platform == name for row in rows)]
    described = {
        "version": "1.0.0",
        "platforms": [
            {"name": name, "title": name.upper(), "device": "a chip", "clock_hz": CLOCKS[name]}
            | {"family": "cortex-m3" if name in ("due", "stm32f103") else name}
            | {"flash_bytes": 65536, "ram_bytes": 4096}
            for name in platforms
        ],
        "toolchains": [
            {"platform": name, "name": "gcc", "compiler": "gcc 12.2", "linker": "ld 2.40"}
            for name in platforms
        ],
        "scenarios": [
            {"name": name, "kind": kind, "associated_data_bytes": 25, "message_bytes": 75}
            for kind, name in dict.fromkeys((row.kind, row.scenario) for row in rows)
        ],
    }
    return Results.model_validate(described | fields | {"results": rows})


def library(ciphers: int, platforms: int = 3, scenarios: tuple[str, ...] = ("1c",)) -> Results:
    """Two implementations of each cipher, at two levels, with seeded figures."""
    draw = random.Random(1)
    return results(
        *(
            row(
                f"cipher-number-{number:03}",
                int(10 ** draw.uniform(4, 8)),
                draw.randrange(200, 2000),
                draw.randrange(800, 40_000),
                implementation=language,
                language=language,
                platform=platform,
                options=options,
                scenario=scenario,
                timing={"runs": 16},
            )
            for number in range(ciphers)
            for language in ("c", "assembly")
            for platform in list(CLOCKS)[:platforms]
            for options in ("-O2", "-Os")
            for scenario in scenarios
        )
    )


HOSTILE_NAMES = (
    "=1+1",
    "@SUM(1,1)",
    "-2+3",
    r"\input{/nowhere}_$%&#^~",
    "</script><img src=x onerror=window.ran=1>",
    "a|b *c* [d](e) {{f}} '''g'''",
    "<r><t>h</t></r>",
    "constructor",
    "[Zoë--漢]",
)


def hostile() -> Results:
    """Every text that comes from a cipher's files is one that some format would act on."""
    rows = []
    for index, name in enumerate(HOSTILE_NAMES):
        texts = {"title": name, "implementation": name, "notes": [name]}
        rows.append(row(name, 1000 * (index + 1), **texts))
        rows.append(failed(name, message=f"{name}\n\x1b[31m\0", options="-Os", **texts))
    return results(*rows, problems=[{"path": HOSTILE_NAMES[3], "message": HOSTILE_NAMES[4]}])


def cipher(name: str, standing: str | None, key: int = 16, tag: int = 16) -> dict[str, Any]:
    sizes = {"key_bytes": key, "tag_bytes": tag}
    note = standing and f"About {name}"
    return {
        "name": name,
        "title": name,
        "sizes": sizes,
        "standing": standing,
        "standing_note": note,
    }


def field(*more: Row) -> Results:
    """Four ciphers, from the cheapest to the dearest, that differ only in time."""
    ciphers = [
        cipher("quick", "candidate", tag=8),
        cipher("mine", None, key=10),
        cipher("aes-ccm", "standard"),
        cipher("aes-gcm", "standard", key=32),
    ]
    rows = (row(about["name"], 1000 * n) for n, about in enumerate(ciphers, 1))
    return results(*rows, *more, ciphers=ciphers)
