"""A user's files and finished work survive every command."""

import json
import os
import subprocess
import sys

import pytest

from aeadbench.errors import UsageError
from aeadbench.files import save
from aeadbench.results.store import read_results, write_results
from reports.made_up import results, row
from support import ROOT, command

TOY = ("-p", "arm", "--opt", "O2")


def texts(folder):
    return {file.name: file.read_text() for file in folder.iterdir()}


def in_shell(script, *arguments, cwd):
    line = ["sh", "-c", script, "sh", sys.executable, "-m", "aeadbench", *map(str, arguments)]
    done = subprocess.run(line, cwd=cwd, capture_output=True, text=True)
    assert "Traceback" not in done.stderr
    assert "Exception ignored" not in done.stderr
    return done


def test_each_earlier_content_is_kept_once(tmp_path, caplog):
    for text in ("one", "one", "two", "one", "three"):
        save(tmp_path / "a.txt", text)
    assert texts(tmp_path) == {"a.txt": "three", "a.txt.old": "one", "a.txt.old.2": "two"}
    assert "kept as a.txt.old.2" in caplog.text


@pytest.mark.parametrize("target", ["paper.tex", "nowhere"])
def test_a_link_is_set_aside_and_its_target_untouched(tmp_path, target):
    (tmp_path / "paper.tex").write_text("mine")
    (tmp_path / "link").symlink_to(target)
    save(tmp_path / "link", "new", is_spent=lambda _: True)
    assert str((tmp_path / "link.old").readlink()) == target
    assert [(tmp_path / name).read_text() for name in ("paper.tex", "link")] == ["mine", "new"]
    assert not (tmp_path / "nowhere").exists()


def test_a_descriptor_that_leads_to_a_file_is_written_to(tmp_path):
    (tmp_path / "log").write_text("before ")
    with (tmp_path / "log").open("a") as log:
        save(tmp_path / f"/dev/fd/{log.fileno()}", "after")
    assert texts(tmp_path) == {"log": "before after"}


def test_a_folder_in_the_way_is_an_error_and_stays(tmp_path):
    (tmp_path / "a").mkdir()
    with pytest.raises(UsageError, match="Is a directory"):
        save(tmp_path / "a", "new")
    assert [path.name for path in tmp_path.iterdir()] == ["a"]


def test_vectors_keeps_the_published_file_that_it_would_replace(toy):
    published = toy.vectors.read_text()
    ended = command("vectors", toy.directory, *TOY, "-o", toy.vectors)
    assert (ended.code, "kept as vectors.txt.old" in ended.err) == (0, True)
    assert (toy.directory / "vectors.txt.old").read_text() == published != toy.vectors.read_text()


def test_only_an_edited_file_of_a_report_is_kept(report, tmp_path):
    report(results(row("a")))
    (tmp_path / "out/ranking.tex").write_text("my caption")
    report(results(row("a"), row("b")))
    report(results(row("a"), row("b"), row("c")))
    assert [file.read_text() for file in (tmp_path / "out").glob("*.old*")] == ["my caption"]


def test_results_are_kept_only_when_a_run_would_drop_rows(toy, aeadbench, tmp_path):
    def run(scenarios):
        aeadbench("run", toy.directory, *TOY, "-j", 1, "-s", scenarios, "-o", "out")
        kept = (tmp_path / "out").glob("*.old*")
        return [[row.scenario for row in read_results(file).results] for file in kept]

    assert run("1c") == []
    toy.edit("toy.h", "*kept;", "*kept, *more;")
    assert run("1a,1c") == []
    assert run("0") == [["1a", "1c"]]


@pytest.mark.parametrize("arguments", [("all.json", "-p", "avr"), ("newer.json",)])
def test_rows_that_a_merged_file_would_lose_are_kept(aeadbench, tmp_path, arguments):
    before = results(row("a"), row("a", platform="due"))
    write_results(before, tmp_path / "all.json")
    write_results(results(row("a", 7), row("a", platform="due")), tmp_path / "newer.json")
    assert aeadbench("report", *arguments, "--merged", "all.json").status == 0
    assert read_results(tmp_path / "all.json.old") == before


def test_an_export_of_traces_keeps_arrays_that_it_did_not_write(toy, aeadbench, tmp_path):
    (tmp_path / "traces").mkdir()
    (tmp_path / "traces/input-mine.npy").write_text("mine")
    for model in ("bus", "weight"):
        flags = ("-n", 20, "-j", 1, "--model", model, "--export", "-o", ".")
        aeadbench("leakage", toy.directory, *TOY, *flags)
    assert [file.read_text() for file in tmp_path.rglob("*.old*")] == ["mine"]
    assert not (tmp_path / "traces/bus.npy").exists()


@pytest.mark.parametrize(
    ("arguments", "data", "status"),
    [
        (("sweep", "-m", "0,16"), "sweep-fits.csv", 0),
        (("leakage", "-n", 100), "leakage.json", 1),
        (("run", "-s", "1c", "--plots"), "ranking.csv", 2),
    ],
)
def test_data_survive_a_plot_library_that_aborts(toy, tmp_path, arguments, data, status):
    line = (*arguments, toy.directory, *TOY, "-j", 1, "-o", "out")
    done = in_shell('ulimit -v 4000000; exec "$@"', *line, cwd=tmp_path)
    assert (done.returncode, "ulimit -v" in done.stderr, "toy" in done.stdout.lower()) == (
        status,
        True,
        True,
    )
    assert (tmp_path / "out" / data).stat().st_size


def test_a_full_standard_output_is_an_error_with_its_cause(tmp_path):
    write_results(results(row("a")), tmp_path / "results.json")
    done = in_shell('exec "$@" >/dev/full', "report", ".", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (2, "error: No space left on device\n")


def test_an_output_folder_of_any_depth_gets_a_message(report):
    assert "too deep" in report(results(row("a")), "-o", "d/" * 1500).err


def test_a_dollar_in_a_make_variable_stays_text(tmp_path):
    for name in (".venv/bin/aeadbench", "scripts/setup.sh"):
        (tmp_path / name).parent.mkdir(parents=True)
        echo = "import json, sys; print(json.dumps(sys.argv[1:]))"
        (tmp_path / name).write_text(f"#!{sys.executable}\n{echo}\n")
        (tmp_path / name).chmod(0o755)
    cipher, output = "a$b $(shell touch ran) #1", "$$x/${y}"
    line = ["make", "-sf", ROOT / "Makefile", f"cipher={cipher}", f"output={output}"]
    printed = subprocess.check_output(line, cwd=tmp_path, env={"PATH": os.environ["PATH"]})
    assert json.loads(printed.splitlines()[-1]) == ["run", cipher, f"--output={output}"]
    assert not (tmp_path / "ran").exists()
