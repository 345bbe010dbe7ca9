"""The functions of the API give records, and the package's names mean one thing each."""

import re
from collections import Counter

import pytest

from aeadbench import api, paths

ONE_BUILD = {"platforms": "cortex-m3", "options": "O2"}


def test_the_tools_agree_with_a_run(toy):
    results = toy.run()
    profile = api.profile(toy.directory, scenario="1c", **ONE_BUILD)
    assert profile.profile.cycles == results.results[0].cycles.total
    (checked,) = api.check(toy.directory, scenarios="1c", jobs=1, **ONE_BUILD).builds
    assert (checked.vectors_passed, checked.digests["1c"]) == (3, results.results[0].digest)
    assert api.compare(results, results).identical
    assert not api.leakage(toy.directory, pairs=200, jobs=1, **ONE_BUILD).assessment.passed


def test_cycles_gives_the_result_of_the_call(tmp_path):
    (tmp_path / "add.c").write_text("int add(int a, int b) { return a + b; }")
    assert api.cycles(tmp_path / "add.c", "add", arguments=[2, 3], **ONE_BUILD).result == 5


def test_a_misspelt_argument_is_refused():
    with pytest.raises(TypeError, match="'platform'"):
        api.run("ascon-128", platform="avr")


def test_no_two_classes_share_a_name():
    texts = (file.read_text() for file in paths.PACKAGE.rglob("*.py"))
    names = Counter(name for text in texts for name in re.findall(r"^class ([A-Z]\w*)", text, re.M))
    assert [name for name, count in names.items() if count > 1] == []
