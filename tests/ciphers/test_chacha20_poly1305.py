"""ChaCha20 and Poly1305 alone, on the values that no whole message is likely to reach."""

import random
from functools import cache

import pytest

from aeadbench import paths
from aeadbench.build.compile import Recipe
from aeadbench.build.program import Program
from aeadbench.cache import Cache
from aeadbench.find.ciphers import Selection, find_ciphers
from aeadbench.model.operation import Buffer, Call, Operation, Role, Sized, filled
from aeadbench.sim.target import Conditions, Target
from support import LONG, PLATFORMS, tools_for

P = 2**130 - 5
ONES = 2**128 - 1
CLAMP = 0x0FFFFFFC0FFFFFFC0FFFFFFC0FFFFFFF
BUILDS = [("portable", "cortex-m3"), *(("assembly", name) for name in (*PLATFORMS, "cortex-m4"))]
CALLER = """
#include "poly1305.h"
#include <string.h>
void authenticate(uint8_t *tag, const uint8_t *key, const uint8_t *data, size_t length) {
    poly1305_state poly;
    poly1305_start(&poly, key);
    poly1305_absorb(&poly, data, length);
    poly1305_finish(&poly);
    memcpy(tag, poly.pad, sizeof poly.pad);
}
"""


@cache
def target_for(name, platform):
    (cipher,) = find_ciphers(Selection(("chacha20-poly1305",))).ciphers
    implementation = next(each for each in cipher.implementations if each.name == name)
    tools, store = tools_for(platform), Cache.open()
    flags = ("-O2", *(["-DPOLY1305_PACKED"] if name == "assembly" else []))
    with Program(Recipe(tools, flags, (paths.AEAD, cipher.directory)), store) as program:
        program.add([store.text_file(CALLER, "caller.c")])
        program.add(implementation.sources_for(tools.platform))
        return Target(tools.platform, program.image(["authenticate", "chacha20_keystream"]))


def call(build, function, output, inputs, number):
    arguments = (output.name, *inputs, number)
    buffers = (output, *(filled(name, content) for name, content in inputs.items()))
    operation = Operation("total", buffers, (Call(function, function, arguments, (output.name,)),))
    return target_for(*build).run(operation, Conditions(misalignment=1))


def to_bytes(*numbers):
    return b"".join(number.to_bytes(16, "little") for number in numbers)


def accumulate(r, blocks):
    total = 0
    for block in blocks:
        total = (total + block + 2**128) * (r & CLAMP) % P
    return total


def extreme(rng):
    """Runs of zeros and ones, as long as some implementation's limbs, make long carries."""
    bits = rng.choice((8, 13, 16, 32, 64))
    top = 2**bits - 1
    limbs = (0, 1, top, top, top, top - 1, rng.getrandbits(bits))
    return sum(rng.choice(limbs) << place for place in range(0, 128, bits)) & ONES


def ending_in(total, rng):
    """A key and blocks that leave this accumulator. The last block is solved for."""
    while True:
        r, blocks = extreme(rng) | 1, [extreme(rng), rng.getrandbits(128)]
        last = (total * pow(r & CLAMP, -1, P) - accumulate(r, blocks) - 2**128) % P
        if last <= ONES:
            return r, [*blocks, last]


def hard_cases():
    rng = random.Random(1305)
    for r in (0, 1, 2, 4, ONES):
        for block in (0, ONES):
            yield from ((r, [block] * count) for count in (1, 2, 3, 8))
    # With r = 1 the accumulator is the plain sum, here from 2^130 - 12 to 2^130 - 2.
    yield from ((1, [ONES, ONES - below]) for below in range(11))
    for edge in (0, 2**32, 2**64, 2**96, 2**128, 2**129, 3 * 2**128):
        for total in range(edge - 6, edge + 7):
            r, blocks = ending_in(total % P, rng)
            yield from ((r, blocks), (r, [*blocks, ONES]))
    for _ in range(20_000 if LONG else 200):
        yield extreme(rng), [extreme(rng) for _ in range(rng.randint(1, 5))]


@pytest.mark.parametrize("build", BUILDS, ids="-".join)
def test_poly1305_agrees_with_integers_on_extreme_values_in_constant_time(build):
    rng, cycles = random.Random(8439), {}
    for r, blocks in hard_cases():
        s, data = rng.choice((0, ONES, extreme(rng))), to_bytes(*blocks)
        inputs = {"key": to_bytes(r, s), "data": data}
        outcome = call(build, "authenticate", Buffer("tag", 16), inputs, len(data))
        assert outcome.buffers["tag"] == to_bytes((accumulate(r, blocks) + s) & ONES), inputs
        assert outcome.cycles == cycles.setdefault(len(blocks), outcome.cycles), inputs


def chacha20_block(key, nonce, counter):
    """RFC 8439, section 2.3."""
    given = b"expand 32-byte k" + key + counter.to_bytes(4, "little") + nonce
    start = [int.from_bytes(given[i : i + 4], "little") for i in range(0, 64, 4)]
    x = start.copy()
    for slant in (0, 1) * 10:
        for column in range(4):
            a, b, c, d = (4 * row + (column + slant * row) % 4 for row in range(4))
            for to, added, turned, bits in (a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7):
                x[to] = (x[to] + x[added]) % 2**32
                word = x[turned] ^ x[to]
                x[turned] = (word << bits | word >> 32 - bits) % 2**32
    return b"".join(((a + b) % 2**32).to_bytes(4, "little") for a, b in zip(x, start, strict=True))


@pytest.mark.parametrize("build", BUILDS, ids="-".join)
def test_chacha20_uses_all_32_bits_of_its_counter(build):
    rng = random.Random(20)
    for counter in (0x100, 0x1_0000, 0x89AB_CDEF, 0xFFFF_FFFF):
        inputs = {"key": rng.randbytes(32), "nonce": rng.randbytes(12)}
        block = Buffer("block", 64, role=Role.STATE)
        outcome = call(build, "chacha20_keystream", block, inputs, Sized(counter, 4))
        assert outcome.buffers["block"] == chacha20_block(**inputs, counter=counter)
