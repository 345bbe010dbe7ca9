# SPDX-License-Identifier: GPL-3.0-or-later
"""A file gives the text that was typed, however it was saved."""

import pytest

from aeadbench.errors import UsageError
from aeadbench.textfile import read_text

LIMIT = 2**20
UNICODE = ["utf-8", "utf-16-le", "utf-16-be"]
MARKED = [*UNICODE, "utf-32-le", "utf-32-be"]
WESTERN = ["Toy", "Café", "Über", "\N{MICRO SIGN}AEAD", "€5", "“Ærø”", "ß"]


def read(tmp_path, content):
    (tmp_path / "file").write_bytes(content)
    return read_text(tmp_path / "file", LIMIT)


@pytest.mark.parametrize("title", [*WESTERN, "Łódź", "密码", "Шифр"])
@pytest.mark.parametrize("before", ["", "Key = 00010203\n" * 15_000], ids=["short", "long"])
def test_a_few_letters_beyond_ascii_survive_each_encoding(tmp_path, before, title):
    text = f'{before}title = "{title}"\n'
    for encoding in UNICODE + ["cp1252"] * (title in WESTERN):
        assert read(tmp_path, text.encode(encoding)) == text, encoding
    for encoding in MARKED:
        assert read(tmp_path, f"\ufeff{text}".encode(encoding)) == text, encoding


def test_any_line_end_becomes_a_line_feed(tmp_path):
    assert read(tmp_path, b"a\r\nb\rc\n") == "a\nb\nc\n"


def test_an_empty_file_is_empty_text(tmp_path):
    assert read(tmp_path, b"") == ""


def test_a_comment_in_another_code_page_leaves_the_rest_readable(tmp_path):
    assert read(tmp_path, "# 暗号、鍵\nkey = 1\n".encode("shift-jis")).endswith("\nkey = 1\n")


def test_a_binary_file_is_refused_by_name(tmp_path):
    with pytest.raises(UsageError, match="file: not a text file"):
        read(tmp_path, b"PK\x03\x04" + bytes(range(256)))
