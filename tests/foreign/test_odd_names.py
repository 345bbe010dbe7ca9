"""Names in capitals, and inputs that are larger than any real one."""

import subprocess

import pytest

from aeadbench import api
from aeadbench.errors import UsageError
from foreign.trees import felics, felics_ae, found, measured, nist


def in_capitals(folder):
    for file in [*folder.iterdir()]:
        file.rename(file.with_name(file.name.upper()))
    return folder


def test_a_manifest_and_sources_in_capitals_work(toy):
    toy.edit("cipher.toml", "toy.c", "TOY.C")
    toy.manifest.rename(toy.directory / "Cipher.toml")
    (toy.directory / "toy.c").rename(toy.directory / "TOY.C")
    assert toy.row().status == "ok"
    assert found(toy.directory / "Cipher.toml") == {"toy": ["portable"]}


def test_a_source_that_is_listed_in_another_case_is_suggested(toy):
    (toy.directory / "toy.c").rename(toy.directory / "TOY.C")
    with pytest.raises(UsageError, match=r"did you mean 'TOY\.C'"):
        toy.run()


def test_a_nist_folder_in_capitals_is_measured(tmp_path):
    measured(in_capitals(nist(tmp_path)))


@pytest.mark.parametrize("layout", [felics, felics_ae])
def test_a_felics_folder_in_capitals_is_told_to_rename(tmp_path, layout):
    with pytest.raises(UsageError, match=r"lower case; rename .*TEST_VECTORS\.C"):
        found(in_capitals(layout(tmp_path)))


def test_folders_beyond_the_depth_limit_do_not_stop_the_search(tmp_path, caplog):
    nist(tmp_path)
    # Python's own functions for whole trees recurse.
    subprocess.run(["mkdir", "-p", "d/" * 1500], cwd=tmp_path, check=True)
    try:
        assert found(tmp_path) == {"toy64": ["ref"]}
    finally:
        subprocess.run(["rm", "-r", "d"], cwd=tmp_path, check=True)
    assert "deeper than the limit of 200" in caplog.text


@pytest.mark.parametrize(
    "text",
    [
        "a." * 12_000 + "a = 1",
        "[" + '\'a\' . "\\"" . ' * 6000 + "a]",
        "".join(f"k{n}.a.a.a.a.a.a.a.a = 1\n" for n in range(10_000)),
    ],
    ids=["one key", "quoted parts", "many keys"],
)
def test_dotted_keys_beyond_the_limit_are_refused(toy, text):
    toy.manifest.write_text(text)
    with pytest.raises(UsageError, match=r"cipher\.toml.*more than the limit"):
        toy.run()


def test_samples_beyond_the_limit_are_refused():
    with pytest.raises(UsageError, match="the limit is 100000"):
        api.timing("ascon-128", samples=10**9)
