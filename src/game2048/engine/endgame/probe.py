"""The one way to ask for a solved risk, whether from the block table or solved on the spot."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game2048.engine.boards.packed import NONE, Bitboard, slides, symmetries
from game2048.engine.endgame.block import (
    LARGE,
    MISSING,
    BlockTable,
    block_risk,
    block_task,
    block_turn,
)
from game2048.engine.endgame.solving import (
    NO_TASK,
    STACK_WORDS,
    Task,
    is_solved,
    known_risk,
    moves_to_go,
    solve,
    walled,
)
from game2048.engine.endgame.tight import tight_task
from game2048.engine.jit import compiled, inline

__all__ = ["MEMO_WORDS", "MISSING", "Endgame", "endgame_of", "probe"]

# The largest tight endgame has 3.7 million afterstates, of which play meets an eighth.
_SLOTS = 2**22
# The slots, the stack, and a word that says which task the slots are for.
MEMO_WORDS = _SLOTS + STACK_WORDS + 1


class Endgame(NamedTuple):
    task: Task
    """Its goal is 0 where the board is no endgame."""
    turn: int
    """The symmetry that puts the walls at the top left."""
    walls: Bitboard
    """Their tiles, so turned."""
    moves_to_go: float
    table: BlockTable
    """Empty where the endgame is solved on the spot."""
    memo: NDArray[np.int64]


@compiled
def probe(endgame: Endgame, slid: Bitboard) -> float:
    """Return the chance that an afterstate fails of the goal with the walls still, or `MISSING`."""
    task, turned = endgame.task, symmetries(slid)[endgame.turn]
    if turned & task.walls != endgame.walls:
        return MISSING
    if is_solved(task, turned):
        return 0.0
    if len(endgame.table):
        return block_risk(endgame.table, task, turned)
    slots, start = endgame.memo[:_SLOTS], walled(task, turned)
    solve(slots, task, endgame.memo[_SLOTS:-1], start, _SLOTS)
    risk = known_risk(slots, task, start)
    # Where only moving a wall has any hope, a search must say how much.
    return risk if risk < 1 else MISSING


@inline
def _endgame(
    board: Bitboard, task: Task, turn: int, table: BlockTable, memo: NDArray[np.int64]
) -> Endgame:
    turned = symmetries(board)[turn]
    return Endgame(task, turn, turned & task.walls, moves_to_go(task, turned), table, memo)


@inline
def _has_solved_move(endgame: Endgame, board: Bitboard) -> bool:
    for slid in slides(board):  # noqa: SIM110 (Numba has no `any`)
        if slid != board and probe(endgame, slid) != MISSING:
            return True
    return False


@inline
def _prepare(memo: NDArray[np.int64], task: Task) -> None:
    """Forget what was solved for another task."""
    name = (task.walls ^ task.goal_cells) << 4 | task.goal
    if memo[-1] and memo[-1] != name:
        for slot in range(_SLOTS):
            memo[slot] = 0
    memo[-1] = name


@inline
def endgame_of(
    board: Bitboard, halved: int, table: BlockTable, memo: NDArray[np.int64], may_solve: bool
) -> Endgame:
    """Recognise a board's endgame. The table goes first, as it holds fewer tiles still.

    No tile that its goal is made from may be `halved`.
    """
    found = Endgame(NO_TASK, 0, 0, 0.0, table, memo)
    turn = block_turn(board) if len(table) else NONE
    if turn != NONE and halved > LARGE:
        found = _endgame(board, block_task(symmetries(board)[turn]), turn, table, memo)
    turn, task = tight_task(board if may_solve else 0)
    is_tight = turn != NONE and halved > task.goal
    if is_tight and not (found.task.goal and _has_solved_move(found, board)):
        _prepare(memo, task)
        found = _endgame(board, task, turn, table[:0], memo)
    return found
