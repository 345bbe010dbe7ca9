# SPDX-License-Identifier: GPL-3.0-or-later
"""Which ciphers and implementations a path stands for."""

import json
import shutil

import pytest

from aeadbench import paths
from aeadbench.errors import UsageError
from aeadbench.find.ciphers import Selection, find_ciphers
from foreign.trees import KAT, SEALED, felics, felics_ae, found, nist, sources
from support import command
from toy import Toy, vector_text


@pytest.fixture
def submission(tmp_path):
    top = tmp_path / "submission" / "Implementations"
    for variant, name in (("toy64", "ref"), ("toy64", "opt32"), ("toy80", "ref")):
        nist(top, variant, name)
    return top


def vectors_of(path):
    (cipher,) = find_ciphers(Selection((str(path),))).ciphers
    return cipher.vectors


def test_each_variant_is_a_cipher_and_each_folder_in_it_an_implementation(submission):
    assert found(submission.parent) == {"toy64": ["opt32", "ref"], "toy80": ["ref"]}


def test_a_path_to_one_implementation_finds_the_vectors_above_it(submission):
    folder = submission / "crypto_aead" / "toy64" / "ref"
    assert found(folder) == {"toy64": ["ref"]}
    assert len(vectors_of(folder)) == 3


def test_two_paths_into_one_variant_give_one_cipher(submission):
    variant = submission / "crypto_aead" / "toy64"
    assert found(variant / "ref", variant / "opt32", variant) == {"toy64": ["ref", "opt32"]}


def test_vectors_may_lie_beside_the_sources(tmp_path):
    nist(tmp_path, name="opt", vectors=False)
    (nist(tmp_path, name="ref", vectors=False) / KAT).write_text(vector_text())
    assert len(vectors_of(tmp_path)) == 3


def test_supercop_may_nest_an_implementation_under_its_author(tmp_path):
    nist(tmp_path, name="someone/fast")
    assert found(tmp_path) == {"toy64": ["someone/fast"]}


def test_outside_a_tree_a_folder_is_known_by_its_functions(tmp_path):
    (sources("nist", tmp_path / "loose") / KAT).write_text(vector_text())
    (tmp_path / "other").mkdir()
    (tmp_path / "other" / "api.h").write_text("int unrelated(void);")
    (tmp_path / "other" / "damaged.c").write_bytes(b"\xff\xfe\x00\xd8x")
    assert found(tmp_path) == {"loose": ["loose"]}


def test_each_operation_yields_its_own_kind(tmp_path):
    nist(tmp_path)
    nist(tmp_path, "mac", operation="crypto_auth")
    sources("hash", tmp_path / "crypto_hash" / "toyhash" / "ref")
    sources("hash", nist(tmp_path, "both", operation="crypto_aead_hash"))
    assert found(tmp_path).keys() == {"toy64", "both"}
    assert found(tmp_path, kind="hash").keys() == {"toyhash", "both"}
    assert found(tmp_path / "crypto_hash").keys() == {"toyhash"}


def test_primary_keeps_the_marked_variants(submission):
    with pytest.raises(UsageError, match="leave out --primary"):
        found(submission, primary=True)
    (submission / "crypto_aead" / "toy80" / "primary").touch()
    assert found(submission, primary=True) == {"toy80": ["ref"]}


def test_implementation_patterns_select_in_any_letter_case(submission):
    assert found(submission, implementations=("OPT*",)) == {"toy64": ["opt32"]}
    with pytest.raises(UsageError, match="no implementation matches 'rfe'"):
        found(submission, implementations=("rfe",))


def test_variants_of_one_name_in_two_submissions_stay_apart(tmp_path):
    nist(tmp_path / "round1" / "Implementations")
    nist(tmp_path / "round2" / "Implementations", name="opt")
    assert found(tmp_path) == {"toy64@round1": ["ref"], "toy64@round2": ["opt"]}


def test_namesakes_stay_apart_where_no_folder_name_is_theirs_alone(tmp_path):
    for parents in ("a/b/x/y", "b/a/x/y", "a/b/y/x"):
        nist(tmp_path / parents)
    assert len(found(tmp_path)) == 3


def test_each_original_felics_folder_is_a_cipher(tmp_path):
    felics(tmp_path, "Toy_8_v01")
    felics(tmp_path, "Toy_8_v02")
    assert found(tmp_path) == {"Toy_8_v01": ["v01"], "Toy_8_v02": ["v02"]}


def test_felics_ae_versions_are_one_cipher_only_if_they_share_a_vector(tmp_path):
    felics_ae(tmp_path, "Toy_vref")
    felics_ae(tmp_path, "Toy_vfast_32")
    assert found(tmp_path) == {"Toy": ["fast_32", "ref"]}
    felics_ae(tmp_path, "Toy_v2", sealed=SEALED[::-1])
    assert found(tmp_path).keys() == {"Toy_v2", "Toy_vfast_32", "Toy_vref"}


def test_a_felics_folder_that_nist_has_wrapped_is_nists(tmp_path):
    (sources("felics", nist(tmp_path)) / "test_vectors.c").touch()
    (tmp_path / "crypto_aead" / "toy64" / "ref" / "lwc_crypto_aead.c").touch()
    assert found(tmp_path) == {"toy64": ["ref"]}


def test_hidden_folders_and_loops_of_links_are_passed_over(tmp_path):
    felics_ae(tmp_path / ".templates")
    (nist(tmp_path) / "loop").symlink_to(tmp_path)
    assert found(tmp_path) == {"toy64": ["ref"]}


def test_a_link_to_a_folder_above_is_not_followed(tmp_path):
    nist(tmp_path / "private", "secret")
    (nist(tmp_path / "download") / "up").symlink_to(tmp_path)
    assert found(tmp_path / "download") == {"toy64": ["ref"]}


def test_a_library_below_a_manifest_is_no_cipher_of_its_own(tmp_path):
    nist(Toy(tmp_path / "mine").directory / "library")
    assert found(tmp_path) == {"mine": ["portable"]}


def test_every_format_is_found_by_name_under_ciphers(tmp_path, monkeypatch):
    bundled = tmp_path / "ciphers"
    nist(bundled / "submission")
    sources("nist", bundled / "loose")
    felics(bundled, "Old_v01")
    felics_ae(bundled, "Newer_vref")
    nist(tmp_path / "packed", "zipped")
    shutil.make_archive(bundled / "download", "zip", tmp_path / "packed")
    monkeypatch.setattr(paths, "CIPHERS", bundled)
    monkeypatch.chdir(tmp_path)
    assert found().keys() == {"toy64", "loose", "Old_v01", "Newer", "zipped"}
    assert found("old_v01", "zip*").keys() == {"Old_v01", "zipped"}


def test_a_bundled_cipher_keeps_its_name_against_a_foreign_namesake(tmp_path, monkeypatch):
    Toy(tmp_path / "toy64")
    nist(tmp_path / "theirs")
    monkeypatch.setattr(paths, "CIPHERS", tmp_path)
    assert sorted(found().values()) == [["portable"], ["ref"]]
    assert found()["toy64"] == ["portable"]


def test_a_damaged_vector_file_costs_only_its_variant(submission):
    (submission / "crypto_aead" / "toy80" / KAT).write_text(vector_text()[:-8])
    catalogue = find_ciphers(Selection((str(submission),)))
    assert [cipher.name for cipher in catalogue.ciphers] == ["toy64"]
    assert f"{KAT}:20" in catalogue.unreadable[0].message


def test_a_folder_with_no_cipher_says_what_one_looks_like(tmp_path):
    with pytest.raises(UsageError, match=r"no cipher here.*FELICS"):
        found(tmp_path)


def test_list_shows_each_format(tmp_path):
    (nist(tmp_path, name="small") / "lwc_arch_avr").touch()
    felics(tmp_path)
    felics_ae(tmp_path)
    records = json.loads(command("list", tmp_path, "--json").out)
    shown = {(i["api"], str(i["platforms"])) for r in records for i in r["implementations"]}
    assert shown == {("nist", "['avr']"), ("felics", "None"), ("felics-ae", "None")}
    assert "small (avr)" in command("list", tmp_path).out
