# SPDX-License-Identifier: GPL-3.0-or-later
"""The wrong tags and ciphertexts that a receiver is given."""

from collections.abc import Iterator
from itertools import islice

from aeadbench.kinds.aead.api import CIPHERTEXT, TAG
from aeadbench.kinds.base import Forging, flipped
from aeadbench.model.vectors import Fields

_WORD_SIZES = (1, 2, 4, 8, 16)


def _forged_tags(tag: bytes) -> Iterator[tuple[str, bytes]]:
    for i in range(len(tag)):
        yield f"byte {i} of the tag", flipped(tag, i)
    # A comparison that XORs, adds or subtracts words of any size lets two such differences cancel.
    for size in (size for size in _WORD_SIZES if size < len(tag)):
        for i in sorted({0, min(size, len(tag) - size) - 1}):
            pair = f"bytes {i} and {i + size} of the tag"
            yield f"the same bit in {pair}", flipped(flipped(tag, i, bit=7), i + size, bit=7)
        exchanged = tag[size : 2 * size] + tag[:size] + tag[2 * size :]
        yield f"the order of the tag's first two words of {size} bytes", exchanged
    yield "every bit of the tag", bytes(byte ^ 0xFF for byte in tag)
    yield "the whole tag, to zeros,", bytes(len(tag))


def forged_tags(tag: bytes, thorough: bool) -> Iterator[tuple[str, bytes]]:
    """Each with what was changed. The last byte is the likeliest to be missed."""
    chosen = _forged_tags(tag) if thorough else islice(_forged_tags(tag), len(tag) - 1, len(tag))
    return ((change, forged) for change, forged in chosen if forged != tag)


def timed_forgeries(sealed: Fields, forging: Forging) -> Iterator[tuple[str, Fields]]:
    if forging is Forging.NONE:
        return
    tag, length = sealed.get(TAG, b""), len(sealed[CIPHERTEXT])
    is_full = forging is Forging.ALL
    for i in range(len(tag)):
        if is_full or i in (0, len(tag) - 1):
            yield f"byte {i} of the tag is wrong", {TAG: flipped(tag, i)}
    if tag and is_full:
        yield "every bit of the tag is wrong", {TAG: bytes(byte ^ 0xFF for byte in tag)}
    # A MAC works on the ciphertext, which no choice of message makes special.
    for byte in (b"\x00", b"\xff")[: 1 + is_full] if length else ():
        yield "a forged ciphertext", {CIPHERTEXT: byte * length}
