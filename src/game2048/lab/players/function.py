"""A user's own function as a player: one that takes a `Board`, or one that takes a batch."""

from __future__ import annotations

import hashlib
import inspect
import operator
import pickle
import re
import traceback
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Event
from typing import Any, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game2048.engine.boards.batch import Batch
from game2048.lab.players.importing import Project, load, pickle_by_value
from game2048.lab.players.player import (
    ILLEGAL_ANSWERS,
    MOVES,
    Integers,
    Moves,
    Player,
    PlayerError,
    Terms,
    no_rows,
)
from game2048.rules.board import Board, Direction
from game2048.rules.game import Game
from game2048.rules.size import Size
from game2048.rules.spawn import draw

BatchPolicy = Callable[[NDArray[np.uint8], NDArray[np.bool_]], ArrayLike]
Policy = Callable[[Board], Direction | str | SupportsIndex] | BatchPolicy

_MARK = "_game2048_games_at_once"
# A language model's "**Left**." names one direction as clearly as "left" does.
_AROUND_A_WORD = " \t\r\n.!*`'\""


@overload
def batched(policy: BatchPolicy, *, games: int = ...) -> BatchPolicy: ...
@overload
def batched(*, games: int) -> Callable[[BatchPolicy], BatchPolicy]: ...
def batched(policy: BatchPolicy | None = None, *, games: int = 1024) -> Any:
    """Mark `policy(boards, legal)` as one that moves in up to `games` games at once.

    It gets (N, 4, 4) exponents and (N, 4) booleans. It returns N directions, or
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


def function_player(
    policy: Policy | str, size: Size, terms: Terms | None = None, here: str | None = None
) -> FunctionPlayer:
    """Make a player of a function, or of its address as seen from the folder `here`."""
    address = policy if isinstance(policy, str) else None
    function, project = load(address, here or str(Path.cwd())) if address else (policy, Project())
    games = getattr(function, _MARK, None)
    named = function.func if games and isinstance(function, partial) else function
    name = address or getattr(named, "__qualname__", type(named).__name__)
    if inspect.iscoroutinefunction(function):
        raise PlayerError(f"{name} is async: call it with asyncio.run, and use threads")
    if games:
        _check_arguments(function, 2, f"{name} is batched, so it must take (boards, legal)")
    else:
        advice = "for (boards, legal), mark it with game2048.lab.batched"
        _check_arguments(function, 1, f"{name} must take one Board; {advice}")
    kind = _BatchPlayer if games else FunctionPlayer
    return kind(name, function, address, project, games or 1, size, terms or Terms())


def _check_arguments(function: Any, count: int, complaint: str) -> None:
    try:
        inspect.signature(function, follow_wrapped=False).bind(*range(count))
    except ValueError:
        pass  # Some compiled functions have no signature.
    except TypeError:
        raise PlayerError(complaint) from None


class _Call:
    """Unpickles as the result of a call."""

    def __init__(self, function: Callable[..., Any], *arguments: Any) -> None:
        self._call = function, arguments

    def __reduce__(self) -> tuple[Any, ...]:
        return self._call


@dataclass(frozen=True)
class FunctionPlayer(Player):
    label: str
    policy: Any
    address: str | None
    project: Project
    batch_size: int
    size: Size
    _terms: Terms

    # The function may be random, and then a game cannot be played again from its seed.
    _keeps_moves = True

    @property
    def name(self) -> str:
        return self.label

    def _pickled(self, shares_files: bool) -> bytes:
        if self.address and shares_files:
            # A worker that imports it can have what no pickle holds, such as a connection.
            here = self.project.folders[-1]
            return pickle.dumps(_Call(function_player, self.address, self.size, self._terms, here))
        try:
            with self.project:
                return pickle_by_value(self)
        except Exception as error:
            advice = "use threads, or name it as file.py:function on one machine"
            raise PlayerError(f"cannot send {self.name} to workers ({error}): {advice}") from error

    def _source_hashes(self) -> dict[str, Any]:
        # The repr holds a partial's arguments, but also addresses, which differ between runs.
        policy, text = self.policy, re.sub(r" at 0x\w+", "", repr(self.policy))
        with suppress(OSError, TypeError), self.project:
            text += inspect.getsource(policy.func if isinstance(policy, partial) else policy)
        files = {name: _digest(source) for name, source in self.project.sources().items()}
        return {"code": _digest(text.encode(errors="replace")), "files": files}

    def _play(self, seeds: Integers, rows: Integers, log: Moves, stop: Event) -> None:
        with self.project:
            for seed, row in zip(seeds.tolist(), rows, strict=True):
                game, most = Game(seed, size=self.size), self._max_moves
                while not (game.is_over or game.move_count == most or stop.is_set()):
                    answer = self._ask(game.board)
                    if (way := legal_direction(answer, game.board)) is None:
                        row[ILLEGAL_ANSWERS] += 1
                        way = self._instead_of(answer, game.board, seed, game.move_count)
                        if self._terms.illegal == "end":
                            break
                    if len(log):
                        log[game.move_count] = way.number
                    game.move(way)
                row[:ILLEGAL_ANSWERS] = game.score, game.move_count, game.board.largest_tile

    def _answers(self, boards: list[Board], lucks: list[int]) -> list[Any]:
        with self.project:
            return [self._ask(board) for board in boards]

    def _ask(self, *arguments: Any) -> Any:
        """Call the function. An error names its deepest line, as commands print no traceback."""
        try:
            return self.policy(*arguments)
        except (Exception, SystemExit) as error:
            frames = traceback.extract_tb(error.__traceback__)[1:]
            own = [frame for frame in frames if frame.filename == frames[0].filename]
            line = f", at {Path(own[-1].filename).name}, line {own[-1].lineno}" if own else ""
            boards = arguments[0]
            where = repr(boards) if len(arguments) == 1 else f"a batch of {len(boards)} boards"
            raise PlayerError(f"{self.name} raised {error!r} on {where}{line}") from error

    def _instead_of(self, answer: object, board: Board, seed: int, move: int) -> Direction:
        """Return a random legal direction for an illegal answer, unless that is an error."""
        ways = board.legal_moves
        if self._terms.illegal != "error":
            return ways[draw(seed, ~move) * len(ways) >> 32]
        shown = answer if isinstance(answer, Direction) else f"{answer!r:.40}"
        is_number = isinstance(answer, int | np.integer)
        legal = ", ".join(f"{way.number} ({way})" if is_number else way for way in ways)
        raise PlayerError(
            f"{self.name} played {shown} on {board!r}, which allows {legal}; "
            "to go on after such an answer, use --illegal end or random"
        )


class _BatchPlayer(FunctionPlayer):
    def _rows_and_moves(self, seeds: Integers, stop: Event | None = None) -> tuple[Integers, Moves]:
        batch = Batch(len(seeds), self.size, max_steps=self._max_moves)
        for game, seed in enumerate(seeds):
            batch.start(game, seed)
        rows, live = no_rows(len(seeds)), np.arange(len(seeds))
        steps: list[Moves] = []
        with self.project:
            while len(live) and not (stop and stop.is_set()):
                answers, ways = self._directions(batch.boards, batch.masks != 0)
                is_legal = ways >= 0
                rows[live, ILLEGAL_ANSWERS] += ~is_legal
                for at in np.flatnonzero(~is_legal):
                    board, seed = Board(tuple(batch.boards[at].flat)), int(batch.seeds[at])
                    ways[at] = self._instead_of(answers.item(at), board, seed, len(steps)).number
                ended = ~is_legal & (self._terms.illegal == "end")
                if ended.any():
                    live, ways = _retire(batch, ended, live, rows), ways[~ended]
                steps.append(ways.astype(np.uint8))
                batch.step(steps[-1])
                if batch.ended.any():
                    live = _retire(batch, batch.ended != 0, live, rows)
        counts = rows[:, MOVES]
        starts, moves = counts.cumsum() - counts, np.empty(counts.sum(), np.uint8)
        for number, directions in enumerate(() if len(live) else steps):
            moves[starts[counts > number] + number] = directions
        return rows, moves

    def _answers(self, boards: list[Board], lucks: list[int]) -> list[Any]:
        legal = np.array([[way in board.legal_moves for way in Direction] for board in boards])
        ranks = np.array([board.ranks for board in boards], np.uint8).reshape(-1, 4, 4)
        with self.project:
            return list(self._directions(ranks, legal)[0])

    def _directions(
        self, boards: NDArray[np.uint8], legal: NDArray[np.bool_]
    ) -> tuple[NDArray[Any], Integers]:
        """Return the function's answer for each board, and its number, or -1 if it is illegal."""
        count, given = len(boards), self._ask(boards.copy(), legal.copy())
        try:
            # NumPy refuses a PyTorch tensor that has a gradient or is on a graphics card.
            answer = np.array(given.tolist() if hasattr(given, "detach") else given)
        except (ValueError, TypeError, RuntimeError) as error:
            raise PlayerError(f"{self.name} must return an array: {error}") from error
        if answer.shape == (count, 4) and answer.dtype.kind in "biuf":
            # An illegal direction must lose even to a legal one that is worth −∞.
            values = np.where(legal, np.maximum(answer, -np.finfo(float).max, dtype=float), -np.inf)
            if np.isnan(values).any():
                board = Board(tuple(boards[np.isnan(values).any(axis=1).argmax()].flat))
                raise PlayerError(f"{self.name} gave a legal direction the value NaN on {board!r}")
            answer = values.argmax(axis=1)
        if answer.shape == (count,) and answer.dtype.kind in "UO":
            answer = np.array(given, object)  # As text, a 3 among names would become "3".
            ways = map(legal_direction, answer, (Board(tuple(it.flat)) for it in boards))
            return answer, np.array([way.number if way else -1 for way in ways])
        if answer.shape != (count,) or answer.dtype.kind not in "iu":
            raise PlayerError(
                f"{self.name} must return {count} directions or ({count}, 4) values, "
                f"not {answer.dtype} of shape {answer.shape}"
            )
        is_legal = (legal & (answer[:, None] == np.arange(4))).any(axis=1)
        return answer, np.where(is_legal, answer.astype(np.int64), -1)


def legal_direction(answer: Any, board: Board) -> Direction | None:
    """Return the direction that an answer names, or None if it names none that is legal."""
    if type(answer) is str:
        answer = unicodedata.normalize("NFKC", answer).strip(_AROUND_A_WORD)
    try:
        direction = Direction(answer)
    except (ValueError, TypeError):
        return None
    return direction if board.slide(direction)[0] != board else None


def _retire(batch: Batch, ended: NDArray[np.bool_], live: Integers, rows: Integers) -> Integers:
    """Move the games that have ended from the batch to their rows, and return the others."""
    largest = 1 << batch.boards[ended].max(axis=(1, 2)).astype(np.int64)
    rows[live[ended], :ILLEGAL_ANSWERS] = np.c_[batch.scores[ended], batch.steps[ended], largest]
    batch.keep(~ended)
    return live[~ended]


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
