# SPDX-License-Identifier: GPL-3.0-or-later
"""Writing files so that nobody ever finds half of one, and nothing of the user's is lost."""

import filecmp
import itertools
import logging
import os
import tempfile
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from aeadbench.errors import UsageError, printable
from aeadbench.paths import shown

# A path stands for a finished draft on the same file system, which is moved into place.
Content = str | bytes | Path


def warn(text: str) -> None:
    """To standard error, unless the calling program has set up logging."""
    logging.getLogger("aeadbench").warning("warning: %s", printable(text))


def _is_stream(path: Path) -> bool:
    """A device or a pipe. /dev/stdout counts even where the shell has led it to a file."""
    if path.is_symlink():
        folder = path.parent.resolve()
        if folder == Path("/dev") or folder.is_relative_to("/proc"):
            return True
    return path.exists() and not (path.is_file() or path.is_dir())


@contextmanager
def _drafted(path: Path, content: Content) -> Iterator[Path | None]:
    """The content in a file beside `path`, or None once a stream has taken it."""
    draft = path.parent / f".{uuid.uuid4().hex}.partial"
    data = content.encode() if isinstance(content, str) else content
    try:
        if isinstance(data, Path):
            yield data
        elif _is_stream(path):
            with path.open("ab") as stream:
                stream.write(data)
            yield None
        else:
            draft.write_bytes(data)
            yield draft
    except OSError as error:
        raise UsageError(f"cannot write {shown(path)}: {error.strerror}") from None
    finally:
        if os.path.lexists(draft):
            draft.unlink()


def write_atomically(path: Path, content: Content) -> None:
    """For files that are aeadbench's alone. Whatever a user may own goes through `save`."""
    with _drafted(path, content) as draft:
        if draft:
            draft.replace(path)


def _are_alike(one: Path, other: Path) -> bool:
    filecmp.clear_cache()
    return one.is_file() and other.is_file() and filecmp.cmp(one, other, shallow=False)


def set_aside(path: Path) -> None:
    """Rename a file or link to NAME.old, or else to NAME.old.2 and so on, and say so."""
    for number in itertools.count(1):
        # The ending changes, so that no search for sources or vectors finds the old file.
        kept = path.with_name(f"{path.name}.old" + f".{number}" * (number > 1))
        is_copy = not (path.is_symlink() or kept.is_symlink()) and _are_alike(path, kept)
        if is_copy or not os.path.lexists(kept):
            break
    what = "link" if path.is_symlink() else "file"
    path.replace(kept)
    warn(f"{shown(path)} was there already; the earlier {what} is kept as {kept.name}")


def save(path: Path, content: Content, is_spent: Callable[[Path], bool] = lambda _: False) -> None:
    """Write a file for the user. An earlier one is set aside, unless `is_spent` says of it that
    nothing is lost with it. A link is never written through, so its target stays as it is.
    """
    with _drafted(path, content) as draft:
        if draft and not _are_alike(draft, path):
            if path.is_symlink() or (path.is_file() and path.stat().st_size and not is_spent(path)):
                set_aside(path)
            draft.replace(path)


def writable_directory(path: Path, remedy: str = "choose another folder with -o") -> Path:
    """Create a directory and try it, so that work is not done only to be lost."""
    try:
        path.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path).close()
    except RecursionError:
        raise UsageError(f"cannot write to {shown(path)}: it lies too deep; {remedy}") from None
    except OSError as error:
        cause = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise UsageError(f"cannot write to {shown(path)}: {cause}; {remedy}") from None
    return path
