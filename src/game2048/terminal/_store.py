"""Saved games on disk: a record for each game, and the best score.

A game has one file, and one terminal holds that file's lock. So terminals never write over each
other, and a file that cannot be read is simply left alone.
"""

from __future__ import annotations

import json
import os
import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import filelock
import platformdirs

from game2048 import records
from game2048._files import write_atomically
from game2048.game import Game


def data_folder() -> Path:
    return Path(os.environ.get("GAME2048_DATA") or platformdirs.user_data_dir("game2048", False))


class Slot:
    """A game and the file that it lives in."""

    def __init__(self, game: Game, path: Path, lock: filelock.BaseFileLock | None = None) -> None:
        self.game, self.path = game, path
        self.is_saved = lock is not None
        self._lock = lock or _lock_for(path)

    def save(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self._lock.is_locked:
                self._lock.acquire()
            write_atomically(self.path, records.dumps(self.game).encode() + b"\n")
        except OSError:
            self.is_saved = False
        else:
            self.is_saved = True

    def release(self) -> None:
        self._lock.release()

    def discard(self) -> None:
        with suppress(OSError):
            self.path.unlink()
        self.release()
        with suppress(OSError):
            Path(self._lock.lock_file).unlink()


class Store:
    def __init__(self, folder: Path) -> None:
        self._games, self._best_file = folder / "games", folder / "best.json"
        self.best = 0
        self.credit(0)

    def new_slot(self, game: Game) -> Slot:
        name = f"{datetime.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(3)}.json"
        return Slot(game, self._games / name)

    def paths(self) -> list[Path]:
        """Every saved game, the one played last at the end."""
        try:
            return sorted(self._games.glob("*.json"), key=lambda path: path.stat().st_mtime_ns)
        except OSError:
            return []

    def open(self, path: Path) -> tuple[Slot | None, str]:
        """The game in a file, or a note that tells the player why not."""
        lock = _lock_for(path)
        try:
            lock.acquire()
        except filelock.Timeout:
            return None, "Your last game is open in another terminal, so this is a new one."
        except OSError:
            pass
        try:
            with path.open("rb") as file:
                game = records.loads(file.read(records.MAX_BYTES + 1))
        except (records.RecordError, OSError):
            lock.release()
            return None, f"{path.name} cannot be read, and is left as it is."
        # Without the lock, play goes on in a file of its own.
        return Slot(game, path, lock) if lock.is_locked else self.new_slot(game), ""

    def credit(self, score: int) -> None:
        """Raise the best score to `score`, or to what another terminal has reached."""
        stored = self._stored_best()
        self.best = max(self.best, stored, score)
        if self.best > stored:
            with suppress(OSError):
                self._best_file.parent.mkdir(parents=True, exist_ok=True)
                with filelock.FileLock(self._best_file.with_name(".best.lock"), timeout=1):
                    self.best = max(self.best, self._stored_best())
                    write_atomically(self._best_file, json.dumps({"score": self.best}).encode())

    def _stored_best(self) -> int:
        try:
            score = json.loads(self._best_file.read_bytes())["score"]
        except (OSError, ValueError, KeyError, TypeError, RecursionError):
            return 0
        return score if type(score) is int else 0


def _lock_for(path: Path) -> filelock.BaseFileLock:
    return filelock.FileLock(path.with_name(f".{path.stem}.lock"), timeout=0, thread_local=False)
