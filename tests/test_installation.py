"""The package as others get it: from a git URL, as a wheel, outside any checkout."""

import csv
import os
import shutil
import subprocess
import sys
import sysconfig
import venv

from support import ROOT
from toy import Toy


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def repository_of_the_working_tree(destination):
    listing = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listing.split("\0"):
        if (ROOT / name).is_file():
            (destination / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, destination / name)
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for arguments in (("init",), ("add", "."), (*identity, "commit", "--no-gpg-sign", "-m", "All")):
        run("git", *arguments, cwd=destination)
    return destination


def test_a_wheel_from_a_git_url_builds_without_warnings_and_runs_anywhere(tmp_path):
    repository = repository_of_the_working_tree(tmp_path / "repository")
    pip = (sys.executable, "-m", "pip", "--disable-pip-version-check")
    offline = ("--no-deps", "--no-index", "--no-cache-dir")
    strict = ("--no-build-isolation", "--config-settings=cmake.define.AEADBENCH_WERROR=ON")
    run(*pip, "wheel", *offline, *strict, "-w", tmp_path, f"git+{repository.as_uri()}")
    shutil.rmtree(repository)

    home = tmp_path / "an environment"
    venv.create(home, symlinks=True)
    run(*pip, "--python", home / "bin" / "python", "install", *offline, *tmp_path.glob("*.whl"))
    # The libraries are borrowed from this environment. Its own aeadbench is not: that takes a hook.
    (site,) = home.glob("lib/python*/site-packages")
    (site / "libraries.pth").write_text(sysconfig.get_path("purelib"))

    work = tmp_path / "work"
    Toy(work / "toy")
    aeadbench = home / "bin" / "aeadbench"
    assert str(site) in run(aeadbench, "list", "--json", cwd=work)
    quick = ("-i", "portable", "--opt", "Os")
    run(aeadbench, "run", "ascon-128", "toy", "-s", "1c", *quick, "--format", "html", cwd=work)
    rows = csv.DictReader((work / "reports/latest/ranking.csv").read_text().splitlines())
    assert {(row["rank"], row["cipher"]) for row in rows} == {("1", "toy"), ("2", "ascon-128")}
    assert "ok, 3 vectors" in run(aeadbench, "check", "toy", "-p", "host", cwd=work)
    assert "avr.S" in run(aeadbench, "new", "ciphers/mine", "-p", "avr", cwd=work)
    assert "mine" in run(aeadbench, "list", "mine", cwd=work)
    assert "xoodyak" in run(aeadbench, "table", "reference", "-s", "1c", cwd=work)


def test_make_passes_its_variables_on_and_sets_up_nothing_twice(tmp_path):
    toy = Toy(tmp_path / "a folder" / "toy")
    variables = (f"cipher={toy.directory}", "scenario=2c", "platform=msp", "opt=Os")
    reporting = ("format=csv,markdown", "weights=time=2,ram=1,code=1", f"output={tmp_path}/my out")
    outside_make = {k: v for k, v in os.environ.items() if not k.startswith("MAKE")}
    done = subprocess.run(
        ["make", *variables, *reporting], cwd=ROOT, env=outside_make, capture_output=True, text=True
    )
    assert (done.returncode, "setup:" in done.stderr) == (0, False), done.stderr
    (row,) = csv.DictReader((tmp_path / "my out" / "ranking.csv").read_text().splitlines())
    # Alone, a cipher is the least in each metric, so its FOM is the sum of the weights.
    assert (row["scenario"], row["cipher"], float(row["fom"])) == ("2c", "toy", 4)
    assert (tmp_path / "my out" / "ranking.md").exists()


def test_make_report_ranks_the_reference_and_asks_for_no_compiler(tmp_path):
    assert "Scenario 2c" in run("make", "report", "scenario=2c", "platform=msp", cwd=ROOT)
    script = ROOT / "scripts" / "missing_packages.py"
    assert not run(sys.executable, script, "--platform=none", env={"PATH": str(tmp_path)}).split()


def test_set_up_asks_only_for_the_compilers_of_the_platforms_that_are_named(tmp_path):
    def missing(*arguments):
        script = ROOT / "scripts" / "missing_packages.py"
        return run(sys.executable, script, *arguments, env={"PATH": str(tmp_path)}).split()

    assert missing("--platform=MSP") == ["clang-19", "lld-19", "llvm-19"]
    assert missing("--platform=due") == missing("--platform=arm")
    assert {"gcc-avr", "clang-19", "gcc-arm-none-eabi"} <= set(missing())
    assert {"gcc", "cmake", "libsimavr-dev"} <= set(missing("--to-build"))
