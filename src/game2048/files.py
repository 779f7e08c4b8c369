"""Writing files so that a kill or a power cut leaves the old content or the new, never a mix."""

import errno
import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

# Windows will not replace a file while a reader, such as a virus scanner, has it open.
_WAITS = (0.01, 0.03, 0.1, 0.3, 0.5) if os.name == "nt" else ()


def check_writable(path: Path) -> None:
    """Fail now, and not after an hour's work."""
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        code = errno.EACCES if path.parent.is_dir() else errno.ENOENT
        raise OSError(code, os.strerror(code), str(path))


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
    """A file has one writer at a time, who takes over the draft that a killed one left."""
    draft = path.with_name(f".{path.name}.draft")
    try:
        draft.unlink(missing_ok=True)
        with draft.open("xb") as file:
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
    """Each draft, and the file that it was to become. Version 1 put a process number in them."""
    return {
        draft: folder / re.sub(r"(\.[0-9]+)?\.draft$", "", draft.name[1:])
        for draft in folder.glob(".?*.draft")
    }
