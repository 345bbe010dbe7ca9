"""Other programs, which read our files as users do."""

import subprocess


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, errors="replace", timeout=300)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr
    return done.stdout


def typeset(folder, name):
    """The text of a TeX file's pages, and the log."""
    log = run("pdflatex", "-interaction=nonstopmode", "-halt-on-error", name, cwd=folder)
    return run("pdftotext", "-layout", f"{name}.pdf", "-", cwd=folder), log
