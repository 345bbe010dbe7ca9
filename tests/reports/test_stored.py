# SPDX-License-Identifier: GPL-3.0-or-later
"""The packaged reference, with made-up figures in place of the real ones, and `run --against`."""

import shlex

import pytest

from aeadbench import api, paths
from aeadbench.results.reference import write_reference
from reports.made_up import results, row

AEAD = {"kinds": [{"name": "aead", "noun": "cipher"}]}
LIBRARY = results(
    *(
        row(cipher, platform=platform, scenario=scenario)
        for cipher in ("a", "b")
        for platform in ("avr", "msp430", "due")
        for scenario in ("1c", "short", "0:8")
    ),
    **AEAD,
)
HASHES = results(row("h", kind="hash", scenario="64"), kinds=[{"name": "hash", "noun": "hash"}])


@pytest.fixture
def package(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "REFERENCE", tmp_path / "package")
    for stored in (LIBRARY, HASHES):
        write_reference(stored, paths.REFERENCE)
    return paths.REFERENCE


def places(stored):
    return {(row.platform, row.scenario) for row in stored.results}


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ({}, {("avr", "1c"), ("msp430", "1c")}),
        ({"platforms": "due"}, {("due", "1c")}),
        ({"platforms": "MSP", "scenarios": "short"}, {("msp430", "short")}),
        ({"kind": "hash"}, {("avr", "64")}),
        ({"scenarios": "64"}, {("avr", "64")}),
    ],
)
def test_what_is_not_asked_for_is_as_in_a_bare_run(package, asked, expected):
    assert places(api.merge_results("reference", **asked)) == expected


def test_the_parts_give_back_what_was_stored_and_the_command_for_just_that(package):
    stored = api.merge_results("reference", "all", "all", "aead")
    assert stored.results == LIBRARY.results
    part = api.merge_results("reference", "due", "short")
    assert part.command == ("run", "--kind=aead", "--platform=due", "--scenario=short")


def test_only_the_parts_that_are_needed_are_read(package, aeadbench):
    (package / "aead/avr/scenario-short.json.xz").write_text("damaged")
    assert aeadbench("report", "reference").status == 0
    assert "install aeadbench again" in aeadbench("report", "reference", "-s", "short").err


def test_the_same_results_are_stored_as_the_same_bytes(package):
    def content():
        return {file: file.read_bytes() for file in package.rglob("*.*")}

    before = content()
    write_reference(LIBRARY, package)
    assert content() == before


def test_a_scenario_file_names_its_set_of_lengths(package, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "scenarios").mkdir()
    (tmp_path / "scenarios/tiny.toml").write_text('lengths = ["0:8"]')
    assert places(api.merge_results("reference", "avr", "tiny")) == {("avr", "0:8")}


def test_results_of_the_users_own_may_be_called_reference(package, aeadbench, tmp_path):
    (tmp_path / "reference").mkdir()
    assert "mine" not in aeadbench("table", "reference").out
    api.write_results(results(row("mine")), tmp_path / "reference/results.json")
    assert "mine" in aeadbench("table", "reference").out


def test_the_reference_follows_another_file_and_tells_where_it_cannot(package, tmp_path, caplog):
    mine = results(*(row("mine", platform="due", scenario=name) for name in ("short", "odd")))
    api.write_results(mine, tmp_path / "mine.json")
    merged = api.merge_results(["reference", tmp_path / "mine.json"])
    assert places(merged) == places(mine)
    assert {row.cipher for row in merged.results} == {"a", "b", "mine"}
    assert "mine would be ranked alone in aead scenario odd on due" in caplog.text


def test_files_need_agree_only_where_they_are_asked_about(tmp_path):
    files = [tmp_path / "one.json", tmp_path / "other.json"]
    for file, time in zip(files, (1000, 2000), strict=True):
        api.write_results(results(row("a"), row("a", time, platform="msp430")), file)
    assert places(api.merge_results(files, "avr")) == {("avr", "1c")}
    with pytest.raises(api.UsageError, match="not comparable"):
        api.merge_results(files)


@pytest.fixture
def library(toy, tmp_path, monkeypatch):
    """A reference that holds the toy and a copy of it called `rival`, after an optional edit."""
    monkeypatch.setattr(paths, "REFERENCE", tmp_path / "package")

    def store(old="", new=""):
        rival = type(toy)(tmp_path / "others/rival").directory
        both = api.run([toy.directory, rival], platforms="arm", scenarios="1c", options="O2,Os")
        text = both.model_dump_json().replace(old, new)
        write_reference(api.Results.model_validate_json(text), paths.REFERENCE)

    return store


def builds(stored):
    return sorted((row.cipher, row.options, row.verified) for row in stored.results)


def test_a_run_is_ranked_among_stored_builds_of_its_level(library, toy, aeadbench, written, caplog):
    library()
    flags = ("-p", "arm", "-s", "1c", "--opt", "O2", "-o", "out", "--baseline", "rival")
    assert aeadbench("run", "toy", "--against", "reference", *flags).status == 0
    assert [(line["rank"], line["cipher"]) for line in written()] == [("1", "rival"), ("1", "toy")]
    saved = api.read_results(toy.directory.parent / "out")
    assert builds(saved) == [("rival", "-O2", True), ("toy", "-O2", True)]
    assert "--against=reference" in saved.command
    assert not caplog.text


def test_stored_results_need_not_have_the_keys_that_change_no_figure(library, toy):
    library('"int_bits"', '"unknown"')
    assert {row.cipher for row in toy.run(against="reference").results} == {"toy", "rival"}


def test_other_code_under_a_stored_name_is_ranked_beside_it(library, toy, caplog):
    library()
    toy.edit("toy.c", "#include", "/* Changed. */\n#include")
    names = [name for name, *_ in builds(toy.run(against="reference"))]
    assert names == ["rival", "toy", "toy@reference"]
    assert "other code called toy" in caplog.text


def test_a_variant_stands_beside_its_stored_original(library, toy):
    library()
    assert builds(toy.run(against="reference", no_vectors=True, defines="X=1"))[1:] == [
        ("toy", "-O2", True),
        ("toy", "-O2 -DX=1", False),
    ]


def test_other_compilers_are_named_with_the_command_that_avoids_them(library, toy, caplog):
    library('"compiler":"', '"compiler":"an older ')
    both = toy.run(against="reference")
    assert {(r.cipher, r.toolchain) for r in both.results} == {
        ("toy", "gcc"),
        ("rival", "gcc@reference"),
    }
    assert [t.compiler.startswith("an older") for t in both.toolchains] == [False, True]
    assert "the compilers differ on cortex-m3" in caplog.text
    assert shlex.split(caplog.text.split("`")[1]) == [
        *("aeadbench", "run", "--kind=aead", "--platform=cortex-m3", "--scenario=1c"),
        *("--opt=O2", "-o", "reports/others"),
    ]


@pytest.mark.parametrize(
    ("edit", "asked"),
    [
        ((), {"scenarios": "3:5"}),
        ((), {"platforms": "due"}),
        ((), {"options": "O1"}),
        (('"message":86', '"message":87'), {}),
        (("84000000", "48000000"), {}),
    ],
)
def test_a_cipher_without_comparable_rivals_is_said_to_be_alone(library, toy, caplog, edit, asked):
    library(*edit)
    assert {row.cipher for row in toy.run(against="reference", **asked).results} == {"toy"}
    assert "toy would be ranked alone" in caplog.text
