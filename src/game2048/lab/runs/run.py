"""A player's numbered tasks, such as games, done once each however often the run is stopped."""

import math
import os
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from game2048.lab.players.function import FunctionPlayer
from game2048.lab.players.player import MOVES, SCORE, Player
from game2048.lab.runs.checkpoint import Checkpoint, Played
from game2048.lab.runs.workers import Work, WorkerError, Workers

# Resuming repeats this share of the stored tasks, to see that the player is still the same.
_REPEATED_SHARE, _MOST_REPEATED = 0.05, 50


@dataclass(frozen=True)
class Run:
    player: Player
    work: Work[Played]
    count: int
    workers: Workers
    about: dict[str, Any]
    """What else a checkpoint must agree on."""
    fewest_repeated: int = 3
    needs_moves: bool = False

    def batches(
        self,
        checkpoint: str | os.PathLike[str] | None,
        same_player: bool,
        progress: Callable[[int], None] | None,
    ) -> Generator[Played, None, None]:
        """Yield batches that cover each task once: first those in the checkpoint, then new ones."""
        is_done, finished = np.zeros(self.count, np.bool_), 0
        file = self._open(Path(checkpoint), same_player) if checkpoint else None
        try:
            with closing(self._stored_and_new(file, is_done)) as batches:
                for batch in batches:
                    is_done[batch.first : batch.games.stop] = True
                    yield batch
                    finished += len(batch.rows)
                    if progress:
                        progress(finished)
        except WorkerError as error:
            advice = f"run again to resume from {checkpoint}"
            advice = advice if checkpoint else "with a checkpoint, a run can resume"
            raise WorkerError(f"{error}; {advice}") from error.__cause__

    def _stored_and_new(
        self, file: Checkpoint | None, is_done: np.ndarray
    ) -> Generator[Played, None, None]:
        for batch in file or ():
            rows = batch.rows[: max(self.count - batch.first, 0)]
            is_new = len(rows) and not is_done[batch.first : batch.games.stop].any()
            if is_new and not (self.needs_moves and batch.moves is None):
                moves = None if batch.moves is None else batch.moves[: rows[:, MOVES].sum()]
                seconds = batch.core_seconds * len(rows) / len(batch.rows)
                yield Played(batch.first, rows, seconds, moves)
        missing = _gaps(is_done, self.player.batch_size)
        with closing(self.workers.map(self.work, self.player, missing)) as batches:
            for batch in batches:
                if file:
                    file.append(batch)
                yield batch

    def _open(self, path: Path, same_player: bool) -> Checkpoint:
        """Open a checkpoint, and raise `ValueError` unless this very player could have made it."""
        player = self.player
        file = Checkpoint(path, {"player": player.name, **self.about, **player._source_hashes()})
        is_function = isinstance(player, FunctionPlayer)
        if is_function and same_player:
            return file
        if edited := file.edited():
            fault = f"is from another version of {edited}"
        elif self._repeats(file):
            return file
        elif is_function:
            fault = f"holds moves that {player.name} does not repeat: it has changed or is random"
        else:
            other = ", or had another depth or network" if player.name.startswith("solver") else ""
            fault = f"holds other moves: the {player.name.split()[0]} has changed{other}"
        vouch = ", or vouch for it with --same-player (same_player=True)" if is_function else ""
        raise ValueError(f"{path} {fault}. Name a new checkpoint{vouch}")

    def _repeats(self, file: Checkpoint) -> bool:
        """Do some stored batches again, from the best to the worst, and say if nothing differs."""
        found = sorted((-it.rows[:, SCORE].max(), at, len(it.rows)) for at, it in enumerate(file))
        if not (stored := sum(length for *_, length in found)):
            return True
        wanted = max(self.fewest_repeated, min(_REPEATED_SHARE * stored, _MOST_REPEATED))
        places = np.linspace(0, len(found) - 1, math.ceil(len(found) * wanted / stored)).round()
        chosen = {found[int(place)][1] for place in places}
        before = {batch.games: batch for at, batch in enumerate(file) if at in chosen}
        with closing(self.workers.map(self.work, self.player, before)) as again:
            return all(_is_same(before[batch.games], batch) for batch in again)


def _is_same(a: Played, b: Played) -> bool:
    same_moves = a.moves is None or b.moves is None or np.array_equal(a.moves, b.moves)
    return same_moves and np.array_equal(a.rows, b.rows)


def _gaps(is_done: np.ndarray, longest: int) -> Iterator[range]:
    """Yield the tasks that are not done, in stretches of up to `longest`."""
    edges = np.flatnonzero(np.diff(is_done, prepend=True, append=True)).tolist()
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        for first in range(start, end, longest):
            yield range(first, min(first + longest, end))
