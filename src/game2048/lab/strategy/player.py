"""The player that follows a few rules in order, as a person can. See docs/strategy.md."""

from __future__ import annotations

from dataclasses import dataclass
from threading import Event
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game2048.engine.boards.packed import (
    DOWN,
    TOP_RANK,
    add_spawn,
    opening,
    points,
    slides,
    top_rank,
    view,
)
from game2048.engine.jit import compiled, inline
from game2048.lab.players.blind import luck
from game2048.lab.players.model import Move
from game2048.lab.players.player import Integers, Player, PlayerError, pack
from game2048.lab.strategy.rules import RULES, apply_rule
from game2048.rules.board import Board, Direction
from game2048.rules.spawn import mix
from game2048.strategy import PRIORITY


@dataclass(frozen=True)
class RecipePlayer(Player):
    """Each rule keeps the directions that do best by it, and a last tie goes to chance.

    On a share `slips` of its turns it plays another direction than the one it chose, if there is
    one that passes its first `firm` rules.
    """

    rules: tuple[str, ...] = PRIORITY
    slips: float = 0.0
    firm: int = 0
    batch_size = 250

    def __post_init__(self) -> None:
        for rule in self.rules:
            if rule not in RULES:
                raise PlayerError(f"there is no rule {rule!r}: use {', '.join(RULES)}")
        if not 0 <= self.slips <= 1:
            raise PlayerError(f"slips is a share of the turns, from 0 to 1, not {self.slips}")

    @property
    def name(self) -> str:
        details = [] if self.rules == PRIORITY else [", ".join(self.rules)]
        if self.slips:
            details.append(f"slips {self.slips:g}" + (f", {self.firm} firm" if self.firm else ""))
        return f"recipe ({'; '.join(details)})" if details else "recipe"

    def crossed_out(self, board: Board) -> dict[Direction, str]:
        """For each legal direction that the player would not choose, the rule that rejects it."""
        if board.size != "4x4":
            raise PlayerError(f"the recipe covers only 4x4, not {board.size}")
        packed = view(np.array(board.ranks, np.uint8), TOP_RANK)
        moves = {
            way: Move(packed, way.number, slides(packed)[way.number], DOWN, 0)
            for way in board.legal_moves
        }
        out: dict[Direction, str] = {}
        for rule in self.rules:
            worth = {way: RULES[rule](move) for way, move in moves.items() if way not in out}
            out |= {way: rule for way in worth if worth[way] < max(worth.values())}
        return out

    def _play(self, seeds: Integers, rows: Integers, log: NDArray[np.uint8], stop: Event) -> None:
        _play_recipe(*self._habits(), seeds, rows, log)

    def _answers(self, boards: list[Board], lucks: list[int]) -> list[Any]:
        each = zip(map(pack, boards), lucks, strict=True)
        return [_choose(*self._habits(), board, DOWN, luck) for board, luck in each]

    def _habits(self) -> tuple[Integers, float, int]:
        numbers = np.array([list(RULES).index(rule) for rule in self.rules], np.int64)
        return numbers, float(self.slips), self.firm


@inline
def _count(ways: int) -> int:
    return (ways & 1) + (ways >> 1 & 1) + (ways >> 2 & 1) + (ways >> 3)


@inline
def _any_of(ways: int, bits: int) -> int:
    """One of a set of directions, which has a bit for each."""
    for _ in range(bits * _count(ways) >> 32):
        ways &= ways - 1
    return _count((ways & -ways) - 1)


@inline
def _best_by(
    rule: int, ways: int, board: int, options: tuple[int, ...], previous: int, bits: int
) -> int:
    kept, best = 0, -np.inf
    for way in range(4):
        if ways >> way & 1:
            worth = apply_rule(rule, Move(board, way, options[way], previous, mix(bits + way)))
            if worth > best:
                kept, best = 0, worth
            if worth == best:
                kept |= 1 << way
    return kept


@compiled
def _choose(rules: Integers, slips: float, firm: int, board: int, previous: int, bits: int) -> int:
    """Return the player's direction, or −1 if it has none."""
    options, ways = slides(board), 0
    for way in range(4):
        ways |= (options[way] != board) << way
    if not ways:
        return -1
    open_to_slips = ways
    for place in range(len(rules)):
        if _count(ways) > 1:
            ways = _best_by(rules[place], ways, board, options, previous, bits)
        if place < firm:
            open_to_slips = ways
    direction = _any_of(ways, mix(bits + 4))
    open_to_slips ^= 1 << direction
    if bits < slips * 2**32 and open_to_slips:
        return _any_of(open_to_slips, mix(bits + 5))
    return direction


@compiled
def _play_recipe(
    rules: Integers,
    slips: float,
    firm: int,
    seeds: Integers,
    rows: Integers,
    log: NDArray[np.uint8],
) -> None:
    for game in range(len(seeds)):
        seed = seeds[game]
        board, direction, score, moves = opening(seed), DOWN, 0, 0
        while True:
            direction = _choose(rules, slips, firm, board, direction, luck(seed, moves))
            if direction < 0:
                break
            if moves < len(log):
                log[moves] = direction
            score += points(board, direction)
            moves += 1
            board = add_spawn(slides(board)[direction], seed, moves + 1)
        rows[game, 0], rows[game, 1], rows[game, 2] = score, moves, 1 << top_rank(board)
