# SPDX-License-Identifier: GPL-3.0-or-later
"""A profile as `--json` prints it."""

from collections.abc import Mapping

from aeadbench.sim.image import Function, Image
from aeadbench.sim.recorder import NOT_RUN, Profile
from aeadbench.tools.profile.listing import source_file


def plain_data(
    profile: Profile, image: Image, listings: Mapping[Function, Mapping[int, str]]
) -> dict[str, object]:
    def place(address: int) -> dict[str, object]:
        line = image.line_at(address)
        return {"address": address, "file": line and line.file, "line": line and line.number}

    def instruction(address: int, text: str) -> dict[str, object]:
        ran = profile.instructions.get(address, NOT_RUN)
        stalls = {kind.name.lower(): cycles for kind, cycles in ran.stalls.items()}
        figures = {"runs": ran.count, "cycles": ran.cycles, "stalls": stalls}
        return place(address) | {"text": text} | figures

    return {
        "cycles": profile.cycles,
        "stack": profile.stack,
        "functions": [
            {
                "name": f.function.name,
                "calls": f.calls,
                "own_cycles": f.own_cycles,
                "inclusive_cycles": f.inclusive_cycles,
                "code": f.function.size,
                "frame": f.frame,
                "stack": f.stack,
                "address": f.function.address,
                "file": source_file(image, f.function),
            }
            for f in profile.functions
        ],
        "deepest_stack": [
            {"name": frame.function.name, "bytes": frame.size, **place(frame.pc)}
            for frame in profile.deepest
        ],
        "annotated": [
            {"name": f.name, "instructions": [instruction(*pair) for pair in listing.items()]}
            for f, listing in listings.items()
        ],
    }
