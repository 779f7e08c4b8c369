"""Writing files so that a kill or a power cut leaves the old content or the new, never a mix.

A path that the user named is an *output*, and replaces a file only if they ask.
"""

import errno
import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

# Windows will not replace a file while a reader, such as a virus scanner, has it open.
_WAITS = (0.01, 0.03, 0.1, 0.3, 0.5) if os.name == "nt" else ()


def check_output(path: Path, overwrite: bool) -> None:
    """Raise `OSError` if writing to `path` would fail, or would cost the user a file."""
    if not overwrite and path.is_file() and path.stat().st_size:
        advice = "already exists: choose another name, or use --overwrite (overwrite=True)"
        raise FileExistsError(errno.EEXIST, advice, str(path))
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        code = errno.EACCES if path.parent.is_dir() else errno.ENOENT
        raise OSError(code, os.strerror(code), str(path))


def write_output(path: Path, content: bytes, overwrite: bool) -> None:
    """Write a file that the user named. It is checked again, as the work may have taken hours."""
    check_output(path, overwrite)
    write_atomically(path, content)


def write_atomically(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yield a draft that takes the file's place if the block ends well. Errors name the file."""
    try:
        # A pipe or a device, such as /dev/stdout, cannot be replaced, and a link should stay one.
        is_stream = path.exists() and not path.is_file()
        with path.open("wb") if is_stream else _draft_of(path.resolve()) as file:
            yield file
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


@contextmanager
def _draft_of(path: Path) -> Iterator[BinaryIO]:
    """Yield a hidden file beside `path`. One that a killed writer left there is replaced."""
    draft = path.with_name(f".{path.name}.draft")
    try:
        draft.unlink(missing_ok=True)
        with draft.open("xb") as file:
            with suppress(OSError):
                shutil.copymode(path, draft)  # A private file stays private.
            yield file
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _replace(draft: Path, path: Path) -> None:
    for seconds in _WAITS:
        try:
            draft.replace(path)
            return
        except PermissionError:
            time.sleep(seconds)
    draft.replace(path)


def drafts_in(folder: Path) -> dict[Path, Path]:
    """Map each draft to the file that it was to become. Version 1's have a process number."""
    return {
        draft: folder / re.sub(r"(\.[0-9]+)?\.draft$", "", draft.name[1:])
        for draft in folder.glob(".?*.draft")
    }
