"""Writing files so that a kill or a power cut leaves the old content or the new, never a mix."""

import os
import re
import time
from contextlib import suppress
from pathlib import Path

# Windows will not replace a file while a reader, such as a virus scanner, has it open.
_WAITS = (0.01, 0.03, 0.1, 0.3, 0.5) if os.name == "nt" else ()


def write_atomically(path: Path, content: bytes) -> None:
    """A file has one writer at a time, who takes over the draft that a killed one left."""
    draft = path.with_name(f".{path.name}.draft")
    try:
        draft.unlink(missing_ok=True)
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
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
