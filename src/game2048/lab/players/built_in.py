"""The built-in players, and choosing a player by name."""

import re
from dataclasses import dataclass
from threading import Event
from typing import Any

from game2048.engine import Solver, selfplay
from game2048.engine.boards.packed import DOWN
from game2048.lab.players.blind import PATTERNS, choose_blind, play_blind
from game2048.lab.players.function import Policy, function_player
from game2048.lab.players.model import ANY_WAY, choose, play_model, pointer_to
from game2048.lab.players.player import (
    ILLEGAL_ANSWERS,
    MOVES,
    SCORE,
    Integers,
    Moves,
    Player,
    PlayerError,
    pack,
)
from game2048.lab.players.tips import STRICT, TIPS, no_preference
from game2048.lab.strategy.player import RecipePlayer
from game2048.rules.board import Board
from game2048.rules.size import Size

LEVELS = ("beginner", "club", "strong")
NAMES = ("solver", "recipe", *PATTERNS, *LEVELS)


@dataclass(frozen=True)
class _Blind(Player):
    pattern: str
    size: Size
    batch_size = 10_000

    @property
    def name(self) -> str:
        return self.pattern

    def _play(self, seeds: Integers, rows: Integers, log: Moves, stop: Event) -> None:
        play_blind(self.pattern, (self.size.rows, self.size.columns), seeds, rows, log)

    def _answers(self, boards: list[Board], lucks: list[int]) -> list[Any]:
        return [choose_blind(self.pattern, *each) for each in zip(boards, lucks, strict=True)]


class ModelPlayer(Player):
    """A `beginner`, `club` or `strong` player, perhaps following a tip."""

    def __init__(self, level: str, tip: str | None = None) -> None:
        if tip and tip not in TIPS:
            raise PlayerError(f"there is no tip {tip!r}: use {', '.join(TIPS)}")
        self.level, self.tip = level, tip
        self.batch_size = (2000, 500, 20)[LEVELS.index(level)]

    @property
    def name(self) -> str:
        return f"{self.level}+{self.tip}" if self.tip else self.level

    def _play(self, seeds: Integers, rows: Integers, log: Moves, stop: Event) -> None:
        play_model(*self._habits(), seeds, rows, log)

    def _answers(self, boards: list[Board], lucks: list[int]) -> list[Any]:
        each = zip(map(pack, boards), lucks, strict=True)
        return [choose(*self._habits(), board, DOWN, luck, ANY_WAY) for board, luck in each]

    def _habits(self) -> tuple[Any, bool, int]:
        rule = TIPS[self.tip] if self.tip else no_preference
        return pointer_to(rule), rule in STRICT, LEVELS.index(self.level)


class _Searching(Player):
    _keeps_moves = True

    def __init__(self, solver: Solver, size: Size) -> None:
        solver._searches(size)  # Refuses a network for another size.
        self.solver, self.size = solver, size
        self.batch_size = 25 if solver.depth == 1 else 1

    @property
    def name(self) -> str:
        details = [f"depth {self.solver.depth}"] if self.solver.depth else []
        details += ["own network"] if self.solver._own_network else []
        return f"solver ({', '.join(details)})" if details else "solver"

    def _play(self, seeds: Integers, rows: Integers, log: Moves, stop: Event) -> None:
        for seed, row in zip(seeds.tolist(), rows, strict=True):
            for directions, points, largest in selfplay.play(self.solver, seed, self.size):
                if len(log):
                    log[row[MOVES] : row[MOVES] + len(directions)] = list(directions)
                row[:ILLEGAL_ANSWERS] = row[SCORE] + points, row[MOVES] + len(directions), largest
                if stop.is_set() or row[MOVES] >= self._max_moves:
                    break
            if stop.is_set():
                return

    def _answers(self, boards: list[Board], lucks: list[int]) -> list[Any]:
        return [self.solver.best_move(board) for board in boards]


def make_player(
    player: Player | Solver | Policy | str, *, size: Size | str | None = None
) -> Player:
    """Turn a name (`club`, `solver-2`, `module:function`), solver or function into a player."""
    made = _player(player, Size("4x4" if size is None else size))
    if size is not None and made.size != Size(size):
        raise PlayerError(f"{made.name} plays only on {made.size}, not on {size}")
    return made


def _player(player: Player | Solver | Policy | str, size: Size) -> Player:
    if isinstance(player, Player):
        return player
    if isinstance(player, Solver):
        return _Searching(player, size)
    name = player.strip().lower() if isinstance(player, str) else ""
    if callable(player) or ":" in name:
        return function_player(player, size)
    if match := re.fullmatch(r"solver(?:-([0-9]{1,9}))?", name):
        return _Searching(Solver(int(match[1]) if match[1] else None), size)
    if name == "recipe":
        return RecipePlayer()
    if name in PATTERNS:
        return _Blind(name, size)
    level, _, tip = name.partition("+")
    if level in LEVELS:
        return ModelPlayer(level, tip or None)
    if name.endswith(".py"):
        raise PlayerError(f"name the function too, as in {player}:play")
    raise PlayerError(f"there is no player {player!r}: use {', '.join(NAMES)} or file.py:function")
