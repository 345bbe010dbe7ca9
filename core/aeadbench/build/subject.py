# SPDX-License-Identifier: GPL-3.0-or-later
"""One build of a cipher: compiled, linked and ready to be called."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from aeadbench import paths
from aeadbench.build.compile import Recipe
from aeadbench.build.probe import evaluate
from aeadbench.build.program import Program
from aeadbench.build.tools import Tools
from aeadbench.cache import Cache
from aeadbench.errors import BuildFailure, Status
from aeadbench.kinds import KINDS
from aeadbench.kinds.base import Driver, Kind
from aeadbench.model.cipher import Cipher, Implementation
from aeadbench.model.device import Device
from aeadbench.model.vectors import Vector
from aeadbench.sim.image import Image
from aeadbench.sim.target import Target

# A call may be this many times slower, per byte, than a short message before it counts as endless.
_SLOWDOWN_ALLOWED = 4


class BuildKey(NamedTuple):
    cipher: str
    implementation: str
    platform: str
    toolchain: str
    options: str


@dataclass(frozen=True)
class Build:
    """One implementation on one platform, with one toolchain and option set."""

    cipher: Cipher
    implementation: Implementation
    tools: Tools
    option: str
    # The user's own flags and defines.
    flags: tuple[str, ...] = ()
    # Where it is tried if it does not build, to tell whether it is for another processor.
    other_platforms: tuple[Device, ...] = field(default=(), repr=False)
    assertions: bool = False

    @property
    def platform(self) -> Device:
        return self.tools.platform

    @property
    def kind(self) -> Kind:
        return KINDS[self.cipher.kind]

    @property
    def options(self) -> str:
        return " ".join((self.option, *self.flags))

    @property
    def key(self) -> BuildKey:
        names = self.cipher.name, self.implementation.name, self.platform.name, self.tools.name
        return BuildKey(*names, self.options)

    @property
    def label(self) -> str:
        return f"{self.cipher.name}/{self.implementation.name} {self.platform.name} {self.options}"

    @property
    def recipe(self) -> Recipe:
        implementation = self.implementation
        sources = (*implementation.sources_for(self.platform), *implementation.glue)
        defines = {
            **implementation.platform_defines.get(self.platform.name, {}),
            **implementation.defines,
        }
        folders = (
            *implementation.include_dirs,
            implementation.directory,
            *(source.parent for source in sources),
            *filter(Path.is_dir, [paths.AEAD / "compat" / implementation.api]),
            paths.AEAD,
        )
        flags = (
            self.option,
            *(() if self.assertions else ("-DNDEBUG",)),
            *(f"-D{name}={value}" for name, value in defines.items()),
            *self.flags,
        )
        return Recipe(self.tools, flags, tuple(dict.fromkeys(folders)))


class Subject:
    """Each part is made when it is first used, and raises the build's failure if it cannot be."""

    def __init__(self, build: Build, program: Program) -> None:
        self.build = build
        self.program = program

    def _require_support(self) -> None:
        implementation = self.build.implementation
        if not implementation.supports(self.build.platform):
            own = implementation.written_for or ", ".join(implementation.platforms or ())
            raise BuildFailure(Status.UNSUPPORTED, f"written for {own or 'no platform'} only")
        if implementation.options and self.build.option not in implementation.options:
            allowed = ", ".join(implementation.options)
            raise BuildFailure(Status.UNSUPPORTED, f"written for {allowed} only")

    @cached_property
    def sizes(self) -> Mapping[str, int]:
        self._require_support()
        implementation = self.build.implementation
        own = evaluate(self.program, implementation.headers, implementation.sizes)
        return {**self.build.cipher.sizes, **own}

    @cached_property
    def plain_driver(self) -> Driver:
        """With all sources compiled. It calls the code in the way that always works."""
        implementation, kind, sizes = self.build.implementation, self.build.kind, self.sizes
        # The headers of aead/compat/nist/ give these under SUPERCOP's names.
        told = [name for name in sizes if name.endswith("_bytes") and implementation.api == "nist"]
        macros = [f"-DAEADBENCH_{name.upper()}={sizes[name]}" for name in told]
        self.program.add(implementation.sources_for(self.build.platform), *macros)
        self.program.add(implementation.glue, *macros, is_glue=True)
        driver = kind.driver(implementation, sizes)
        if implementation.entry_table and (
            named := self.program.pointers_in(implementation.entry_table)
        ):
            symbols = dict(zip(reversed([*driver.symbols]), reversed(named), strict=False))
            return kind.driver(replace(implementation, symbols=symbols), sizes)
        return driver

    @cached_property
    def driver(self) -> Driver:
        return self.plain_driver.with_least_ram(self.target.run)

    @cached_property
    def vectors(self) -> tuple[Vector, ...]:
        source = self.build.implementation.vector_source
        if self.build.cipher.vectors or source is None:
            return self.build.cipher.vectors
        driver = self.plain_driver
        try:
            inputs, outputs = driver.embedded_vector(self.program.constants_of(source))
        except KeyError as missing:
            raise BuildFailure(Status.BUILD_ERROR, f"{source.name} lacks {missing}") from None
        return (Vector(1, source.name, inputs, outputs),)

    @cached_property
    def image(self) -> Image:
        return self.program.image(self.plain_driver.symbols.values())

    @property
    def is_linked(self) -> bool:
        return "image" in vars(self)

    @cached_property
    def target(self) -> Target:
        """The image on its device, with a cycle limit that suits the cipher's own pace."""
        target = Target(self.build.platform, self.image)
        sample = self.build.kind.sample
        operation = self.plain_driver.first_operation(self.plain_driver.inputs(sample))
        try:
            cycles = target.run(operation).cycles
        except BuildFailure as failure:
            # Any other failure comes again, at a vector, which says more.
            if failure.status is Status.TIMEOUT:
                raise
        else:
            length = sample.associated_data_bytes + sample.message_bytes
            target.cycles_per_byte = _SLOWDOWN_ALLOWED * cycles // max(length, 1)
        return target


@contextmanager
def open_subject(build: Build, cache: Cache) -> Iterator[Subject]:
    with Program(build.recipe, cache) as program:
        yield Subject(build, program)
