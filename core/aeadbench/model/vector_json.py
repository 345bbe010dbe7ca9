# SPDX-License-Identifier: GPL-3.0-or-later
"""Vectors as JSON. ACVP and Wycheproof both have `testGroups` of `tests`, each with a `tcId`."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from aeadbench.errors import UsageError
from aeadbench.model.vector_layout import Text, VectorEntry, VectorLayout
from aeadbench.paths import shown

_START = re.compile(r"\s*(?:\[\s*)?\{")
# ACVP's questions and answers, by the words that tell their files' names apart.
_PAIRS = (("prompt", "expectedResults"), ("request", "expected"), ("request", "response"))
# Monte Carlo tests chain thousands of calls, and large data tests take gigabytes.
_OTHER_TEST_TYPES = ("MCT", "LDT")
# These change the answer, so a kind that has no name for one cannot run the test.
_FURTHER_INPUTS = ("secondkey", "salt", "customization", "customizationhex", "cs", "functionname")
_RESULTS = ("valid", "invalid", "acceptable")

# A test's members over those of its group, by their names in lower case.
Test = Mapping[str, Any]


def is_json(text: str) -> bool:
    return bool(_START.match(text))


def _members(table: Mapping[str, Any]) -> dict[str, Any]:
    return {key.lower(): v for key, v in table.items() if v is not None and key != "tests"}


def _tests(path: Path, text: str) -> list[Test]:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{shown(path)}: damaged or not JSON ({error})") from None
    # ACVP's server puts its version first, in a list.
    parts = document if isinstance(document, list) else [document]
    try:
        tests: list[Test] = [
            {"vsid": str(part.get("vsId"))} | _members(group) | _members(test)
            for part in parts
            for group in part.get("testGroups", ())
            for test in group["tests"]
        ]
    except (AttributeError, KeyError, TypeError):
        tests = []
    if not tests or not all(type(test.get("tcid")) is int for test in tests):
        raise UsageError(
            f"{shown(path)}: no vectors found; ACVP's and Wycheproof's files have 'testGroups' of "
            "'tests', each with a number 'tcId'"
        )
    return tests


def acvp_pair(path: Path) -> tuple[Path, Path] | None:
    """The files of questions and of answers, if this is one of them and the other is beside it."""
    for words in _PAIRS if path.suffix.lower() == ".json" else ():
        for own in (word for word in words if word in path.name):
            questions, answers = (path.with_name(path.name.replace(own, word)) for word in words)
            if questions.is_file() and answers.is_file():
                return questions, answers
    return None


def _entry(path: Path, test: Test, layout: VectorLayout) -> VectorEntry:
    place = f"tcId {test['tcid']}"

    def checked(key: str, is_right: bool, form: str) -> Any:
        if not is_right:
            found = json.dumps(test[key])[:40]
            raise UsageError(f"{shown(path)}:{place}: '{key}' must be {form}; found {found}")
        return test[key]

    entry = VectorEntry(path.name, place, test["tcid"], is_of_family=True)
    for key, value in test.items():
        if name := layout.spellings.get(key):
            entry.values[name] = Text(place, checked(key, isinstance(value, str), "text"))
        elif length := layout.length_spellings.get(key):
            entry.lengths[length] = checked(key, type(value) is int and value >= 0, "a number")
        elif key == "result":
            entry.is_valid = checked(key, value in _RESULTS, " or ".join(_RESULTS)) == "valid"
            # Wycheproof allows either verdict.
            entry.can_run &= value != "acceptable"
        elif key == "testpassed":
            entry.is_valid = checked(key, isinstance(value, bool), "true or false")
        elif (key in _FURTHER_INPUTS and value) or (
            key == "testtype" and value in _OTHER_TEST_TYPES
        ):
            entry.can_run = False
    # ACVP may leave out what is empty. But without a verdict, a missing answer is not an empty one.
    if "testpassed" in test or test.get("direction") == "encrypt":
        for length, count in entry.lengths.items():
            if count == 0:
                entry.values.setdefault(length.of, Text(place, ""))
    return entry


def json_entries(texts: Mapping[Path, str], layout: VectorLayout) -> list[VectorEntry]:
    """Of one file, or of ACVP's questions followed by their answers."""
    (path, tests), *others = ((file, _tests(file, text)) for file, text in texts.items())
    for file, answers in others:
        by_number = {(answer["vsid"], answer["tcid"]): answer for answer in answers}
        if by_number.keys() != {(test["vsid"], test["tcid"]) for test in tests}:
            raise UsageError(f"{shown(file)}: it answers other tests than those of {path.name}")
        tests = [{**test, **by_number[test["vsid"], test["tcid"]]} for test in tests]
    return [_entry(path, test, layout) for test in tests]
