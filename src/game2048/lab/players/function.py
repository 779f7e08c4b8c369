"""A user's own function as a player: one that takes a `Board`, or one that takes a batch."""

from __future__ import annotations

import hashlib
import inspect
import operator
import re
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from threading import Event
from typing import Any, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game2048.engine.boards.batch import Batch
from game2048.lab.players.player import Integers, Moves, Player, PlayerError, no_rows
from game2048.lab.players.source import Source
from game2048.rules.board import Board, Direction
from game2048.rules.game import Game
from game2048.rules.size import Size

BatchPolicy = Callable[[NDArray[np.uint8], NDArray[np.bool_]], ArrayLike]
Policy = Callable[[Board], Direction | str | SupportsIndex] | BatchPolicy

_MARK = "_game2048_games_at_once"


@overload
def batched(policy: BatchPolicy, *, games: int = ...) -> BatchPolicy: ...
@overload
def batched(*, games: int) -> Callable[[BatchPolicy], BatchPolicy]: ...
def batched(policy: BatchPolicy | None = None, *, games: int = 1024) -> Any:
    """Mark `policy(boards, legal)` as one that moves in up to `games` games at once.

    It gets (N, 4, 4) exponents and (N, 4) booleans. It returns N directions, from 0 to 3, or
    (N, 4) values, of which the highest legal one is played.
    """
    if operator.index(games) < 1:
        raise ValueError("games must be at least 1")
    if policy is None:
        return partial(batched, games=games)
    # A wrapper around a function could not be pickled under the function's name.
    marked = policy if inspect.isfunction(policy) else partial(policy)
    setattr(marked, _MARK, games)
    return marked


def function_player(policy: Policy | str, size: Size) -> FunctionPlayer:
    """`policy` is a function or its address."""
    source = Source.at(policy) if isinstance(policy, str) else None
    function = source.load() if source else policy
    games = getattr(function, _MARK, None)
    named = function.func if games and isinstance(function, partial) else function
    name = str(policy) if source else getattr(named, "__qualname__", type(named).__name__)
    if games:
        _check_arguments(function, 2, f"{name} is batched, so it must take (boards, legal)")
        return _BatchPlayer(name, source or function, size, games)
    advice = "for (boards, legal), mark it with game2048.lab.batched"
    _check_arguments(function, 1, f"{name} must take one Board; {advice}")
    return FunctionPlayer(name, source or function, size)


def _check_arguments(function: Any, count: int, complaint: str) -> None:
    try:
        inspect.signature(function, follow_wrapped=False).bind(*range(count))
    except ValueError:
        pass  # Some compiled functions do not tell.
    except TypeError:
        raise PlayerError(complaint) from None


@dataclass(frozen=True)
class FunctionPlayer(Player):
    label: str
    policy: Any
    """The function, or its `Source`."""
    size: Size
    batch_size: int = 5

    # The function may be random, and then a game cannot be played again from its seed.
    _keeps_moves = True

    @property
    def name(self) -> str:
        return self.label

    def _loaded(self) -> Any:
        return self.policy.load() if isinstance(self.policy, Source) else self.policy

    @cached_property
    def _portable(self) -> Any:
        return Source.of(self.policy) or self.policy

    def __reduce__(self) -> tuple[type[FunctionPlayer], tuple[Any, ...]]:
        return type(self), (self.label, self._portable, self.size, self.batch_size)

    def _fingerprint(self) -> dict[str, Any]:
        policy = self._loaded()
        # The repr holds a partial's arguments, but also addresses, which differ between runs.
        text = re.sub(r" at 0x\w+", "", repr(policy))
        with suppress(OSError, TypeError):
            text += inspect.getsource(policy.func if isinstance(policy, partial) else policy)
        files = self._portable.files if isinstance(self._portable, Source) else ()
        return {
            "code": _digest(text.encode(errors="replace")),
            "files": {file.name: _digest(file.content) for file in files},
        }

    def _play(self, seeds: Integers, rows: Integers, log: Moves, stop: Event) -> None:
        policy = self._loaded()
        for seed, row in zip(seeds.tolist(), rows, strict=True):
            game = Game(seed, size=self.size)
            while not game.is_over:
                direction = self._move(game, policy)
                if len(log):
                    log[game.move_count - 1] = direction.number
            row[:3] = game.score, game.move_count, game.board.largest_tile

    def _move(self, game: Game, policy: Any) -> Direction:
        board = game.board
        try:
            choice = policy(board)
        except (Exception, SystemExit) as error:
            raise self._failure(error, repr(board)) from error
        try:
            turn = game.move(choice)
        except (ValueError, TypeError):
            turn = None
        if turn is None:
            raise self._illegal(choice, board)
        return turn.direction

    def _failure(self, error: BaseException, where: str) -> PlayerError:
        """Name the deepest line of the function's own file, as the command prints no traceback."""
        frames = traceback.extract_tb(error.__traceback__)[1:]
        own = [frame for frame in frames if frame.filename == frames[0].filename]
        line = f", at {Path(own[-1].filename).name}, line {own[-1].lineno}" if own else ""
        return PlayerError(f"{self.name} raised {error!r} on {where}{line}")

    def _illegal(self, choice: object, board: Board) -> PlayerError:
        shown = choice if isinstance(choice, Direction) else f"{choice!r:.40}"
        is_number = isinstance(choice, int | np.integer)
        legal = ", ".join(
            f"{way.number} ({way})" if is_number else way for way in board.legal_moves
        )
        return PlayerError(f"{self.name} played {shown} on {board!r}, which allows {legal}")


class _BatchPlayer(FunctionPlayer):
    def _play(self, seeds: Integers, rows: Integers, log: Moves, stop: Event) -> None:
        rows[:], moves = self._rows_and_moves(seeds, stop)
        if len(log):
            log[: rows[-1, 1]] = moves[-rows[-1, 1] :]

    def _rows_and_moves(self, seeds: Integers, stop: Event | None = None) -> tuple[Integers, Moves]:
        policy, batch, rows = self._loaded(), Batch(len(seeds), self.size), no_rows(len(seeds))
        for game, seed in enumerate(seeds):
            batch.start(game, seed)
        live, steps = np.arange(len(seeds)), []
        while len(live):
            steps.append(self._directions(policy, batch))
            batch.step(steps[-1])
            if (ended := batch.ended != 0).any():
                largest = 1 << batch.boards[ended].max(axis=(1, 2)).astype(np.int64)
                rows[live[ended], :3] = np.c_[batch.scores[ended], batch.steps[ended], largest]
                live = live[~ended]
                batch.keep(~ended)
        counts = rows[:, 1]
        starts, moves = counts.cumsum() - counts, np.empty(counts.sum(), np.uint8)
        for number, directions in enumerate(steps):
            moves[starts[counts > number] + number] = directions
        return rows, moves

    def _directions(self, policy: Any, batch: Batch) -> Moves:
        count, legal = len(batch.boards), batch.masks != 0
        try:
            given = policy(batch.boards.copy(), legal.copy())
            # NumPy refuses a PyTorch tensor that has a gradient or is on a graphics card.
            answer = np.asarray(given.tolist() if hasattr(given, "detach") else given)
        except (Exception, SystemExit) as error:
            raise self._failure(error, f"a batch of {count} boards") from error
        if answer.shape == (count, 4) and answer.dtype.kind in "biuf":
            # An illegal direction must lose even to a legal one that is worth −∞.
            values = np.where(legal, np.maximum(answer, -np.finfo(float).max, dtype=float), -np.inf)
            if np.isnan(values).any():
                board = _board(batch, np.isnan(values).any(axis=1).argmax())
                raise PlayerError(f"{self.name} gave a legal direction the value NaN on {board!r}")
            return np.asarray(values.argmax(axis=1), np.uint8)
        if answer.shape != (count,) or answer.dtype.kind not in "iu":
            raise PlayerError(
                f"{self.name} must return {count} whole numbers or ({count}, 4) values, "
                f"not {answer.dtype} of shape {answer.shape}"
            )
        allowed = (legal & (answer[:, None] == np.arange(4))).any(axis=1)
        if not allowed.all():
            raise self._illegal(int(answer[allowed.argmin()]), _board(batch, allowed.argmin()))
        return answer.astype(np.uint8)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _board(batch: Batch, game: SupportsIndex) -> Board:
    return Board(tuple(batch.boards[game].flat))
