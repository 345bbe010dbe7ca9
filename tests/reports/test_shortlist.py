# SPDX-License-Identifier: GPL-3.0-or-later
"""Which ciphers are ranked, and what a ranking says of them."""

import openpyxl
import pytest

from aeadbench import api
from reports.made_up import failed, field, row
from reports.test_formats import typeset


@pytest.mark.parametrize(
    ("flags", "names"),
    [
        ("--cipher AES*", ["aes-ccm", "aes-gcm"]),
        ("--cipher *gcm --cipher mine", ["mine", "aes-gcm"]),
        ("--standing Standard,candidate", ["quick", "aes-ccm", "aes-gcm"]),
        ("--standing none", ["mine"]),
        ("--min-key-bits 128", ["quick", "aes-ccm", "aes-gcm"]),
        ("--min-key-bits 129", ["aes-gcm"]),
        ("--min-tag-bits 65 --min-key-bits 81", ["aes-ccm", "aes-gcm"]),
    ],
)
def test_a_shortlist_is_ranked_as_if_the_others_had_not_run(report, written, flags, names):
    report(field(), *flags.split())
    assert [line["cipher"] for line in written()] == names
    # The first has the least of each metric among them.
    assert float(written()[0]["fom"]) == 3


def test_a_size_that_no_cipher_has_is_refused_with_the_sizes_that_there_are(report):
    assert "keys of 80, 128, 256 bits" in report(field(), "--min-key-bits", "512").err


def test_a_size_filter_leaves_a_kind_without_that_size_alone():
    ranked = api.rank(field(row("sha", kind="hash")), api.Question(min_key_bits=256))
    assert [[e.cipher for e in r.entries] for r in ranked.rankings] == [["aes-gcm"], ["sha"]]


def test_a_baseline_off_the_shortlist_gives_ratios_and_takes_no_place(report, written):
    report(field(), "--standing", "standard", "--baseline", "quick")
    lines = [(line["cipher"], line["rank"], line["avr_time_ratio"]) for line in written()]
    assert lines == [("aes-ccm", "1", "3.0000"), ("aes-gcm", "2", "4.0000"), ("quick", "", "")]


def test_no_shortlist_hides_a_broken_build(report):
    data = field(failed("quick", options="-Os"), failed("mine", "unsupported", options="-Os"))
    outcome = report(data, "--standing", "standard")
    assert ("quick/portable: wrong-answer" in outcome.out, "mine" in outcome.out) == (True, False)


def test_implementations_are_ranked_against_each_other(report, written, tmp_path):
    data = field(row("mine", 500, implementation="fast"), row("mine", 600, options="-O3"))
    report(data, "--cipher", "mine", "--per", "implementation", "--baseline", "mine/portable")
    lines = [(n["implementation"], float(n["fom"]), float(n["avr_time_ratio"])) for n in written()]
    assert lines == [("fast", 3, pytest.approx(5 / 6, abs=1e-4)), ("portable", 3.2, 1)]
    assert "& mine/fast &" in (tmp_path / "out/ranking.tex").read_text()


def test_every_format_gives_the_standing_with_its_note_and_the_sizes(report, written, tmp_path):
    printed = report(field(), "--format", "markdown,mediawiki,text,xlsx").prose
    out = tmp_path / "out"

    def prose(text):
        return " ".join(text.replace('style="text-align:right"', "").replace("|", " ").split())

    for text in (printed, prose((out / "ranking.txt").read_text())):
        assert "quick candidate 128 64 About quick" in text
    for name in ("ranking.md", "ranking.wiki"):
        assert "quick 3.00 candidate: About quick 128 64" in prose((out / name).read_text())
    typed = prose(typeset(out, "ranking")[0])
    assert "quick candidatea 128 64" in typed
    assert "a About quick." in typed
    keys = ("standing", "key_bits", "tag_bits", "standing_note")
    assert [written()[0][key] for key in keys] == ["candidate", "128", "64", "About quick"]
    cells = [cell.value for cell in openpyxl.load_workbook(out / "ranking.xlsx").active[2]]
    assert cells[-6:-2] == ["candidate", 128, 64, "About quick"]


def test_the_csv_gains_columns_only_after_those_of_the_first_release(report, written):
    report(field())
    keys = list(written()[0])
    assert keys[:5] == ["scenario", "rank", "cipher", "fom", "avr_code"]
    assert keys[16:20] == ["title", "kind", "reason", "notes"]


def test_of_the_library_only_the_shortlist_and_the_baseline_need_measuring():
    question = api.Question(standings="standard", min_key_bits=256, baseline="xoodyak")
    assert api.shortlist(question) == ["chacha20-poly1305", "xoodyak"]
