"""The solver, as programs use it. `search/answering.py` has its steps."""

from __future__ import annotations

import math
import os
import threading

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game2048.engine import shipped
from game2048.engine.analysis import Analysis, Limit, Step
from game2048.engine.boards.arrays import checked_boards
from game2048.engine.boards.exact import Ranks
from game2048.engine.boards.packed import NONE
from game2048.engine.endgame.block import NO_TABLE
from game2048.engine.network.network import Network
from game2048.engine.network.tuples import LAYOUTS
from game2048.engine.search.answering import (
    Knowledge,
    Memory,
    analyse,
    analyse_each,
    needs,
)
from game2048.engine.search.lines import LINE_BYTES, Line
from game2048.engine.search.look_ahead import SCRATCH_BYTES, SCRATCH_FLOATS, look_ahead
from game2048.engine.search.plan import Request, Summary
from game2048.engine.search.rating import Net
from game2048.engine.search.ties import Values
from game2048.engine.threads import spread
from game2048.rules.board import DIRECTIONS, Board, Direction
from game2048.rules.size import Size
from game2048.rules.spawn import Spawn

_NO_LINES = np.empty(0, np.int8)
# Each thread has one `Memory`, which all its solvers share.
_local = threading.local()


class Solver:
    """Finds the move most likely to keep a game alive. It sees a board and never the seed.

    `depth` counts the player's own moves, from 1 to 6. By default the depth follows the danger.
    `network` is a `Network` or its file, in place of all that is shipped. It is thread-safe.
    """

    def __init__(
        self, depth: int | None = None, network: Network | str | os.PathLike[str] | None = None
    ) -> None:
        self._limit = Limit(depth)
        if network is not None and not isinstance(network, Network):
            network = Network.load(network)
        is_own = network is not None and network is not shipped.network("solver")
        self._own_network = network if is_own else None

    @property
    def depth(self) -> int | None:
        return self._limit.depth

    @property
    def network(self) -> Network:
        return self._own_network or shipped.network("solver")

    def search(self, board: Board, limit: Limit | None = None) -> Analysis:
        """Analyse a board within `limit`, or else at this solver's own depth."""
        lines = np.full(4 * LINE_BYTES, NONE, np.int8)
        values, (nodes, depth, goal, horizon, solved) = self._answer(board, limit, lines)
        steps = dict(zip(DIRECTIONS, map(_steps, lines.reshape(4, -1)), strict=True))
        return Analysis(
            values,
            2**goal if goal else None,
            horizon,
            frozenset(way for way in values if solved >> way.number & 1),
            depth,
            nodes,
            {way: steps[way] or (Step(way, None),) for way in values},
        )

    def analyse(self, board: Board) -> dict[Direction, float]:
        """Return each legal direction's value, from 0 to 1, with the best first."""
        return self._answer(board, None, _NO_LINES)[0]

    def best_move(self, board: Board) -> Direction | None:
        """Return the best direction, or None when the game is over."""
        return next(iter(self.analyse(board)), None)

    def values(
        self, boards: ArrayLike, size: Size | str = "4x4", *, jobs: int | None = None
    ) -> NDArray[np.float64]:
        """Analyse an (N, 4, 4) array of exponents. Return (N, 4), with NaN where it is illegal."""
        size = Size(size)
        ranks = checked_boards(boards, size).reshape(-1, size.cells)
        values = np.empty((len(ranks), 4))

        def work(part: slice) -> None:
            if self._searches(size):
                analyse_each(*self._equipment(size), ranks[part], values[part])
            else:
                for board, row in zip(ranks[part], values[part], strict=True):
                    _look_ahead(size, board, row)

        # A part takes a fraction of a second, so that Ctrl-C is heard.
        spread(work, len(ranks), max(1, 8 ** (5 - (self.depth or 4))), jobs)
        return values

    def _answer(
        self, board: Board, limit: Limit | None, lines: Line
    ) -> tuple[dict[Direction, float], Summary]:
        if not isinstance(board, Board):
            raise TypeError("the solver takes a Board: see Board.parse and Board.from_rows")
        ranks, values = np.array(board.ranks, np.uint8), np.empty(4)
        if self._searches(board.size):
            summary = analyse(*self._equipment(board.size, limit, ranks), ranks, values, lines)
        else:
            summary = _look_ahead(board.size, ranks, values)
        legal = (
            it for it in zip(DIRECTIONS, values.tolist(), strict=True) if not math.isnan(it[1])
        )
        return dict(sorted(legal, key=lambda it: -it[1])), summary

    def _searches(self, size: Size) -> bool:
        """Whether a network covers that size."""
        if self._own_network and self._own_network.size != size:
            raise ValueError(f"this network is for {self._own_network.size}, not {size}")
        return size != "5x5"

    def _equipment(
        self, size: Size, limit: Limit | None = None, ranks: Ranks | None = None
    ) -> tuple[Knowledge, Memory, Request]:
        """Gather what `analyse` takes: for one board, or with no `ranks` for any of that size."""
        limit = limit or self._limit
        depth, nodes, effort = (int(it or 0) for it in (limit.depth, limit.nodes, limit.effort))
        request = Request(size.rows, size.columns, depth, nodes, effort)
        wanted = needs(request, np.empty(0, np.uint8) if ranks is None else ranks)

        network = self._own_network or shipped.network("solver" if size == "4x4" else size.value)
        late, table = network, NO_TABLE
        if size == "4x4" and not self._own_network:
            late = shipped.network("endgame") if wanted.late_net or ranks is None else late
            table = shipped.block_table() if wanted.table or ranks is None else table

        memory = getattr(_local, "memory", None)
        if memory is None or len(memory.tree) < wanted.tree_words:
            memo = memory.memo if memory else np.zeros(wanted.memo_words, np.int64)
            memory = _local.memory = Memory(np.empty(wanted.tree_words, np.int64), memo)
        return Knowledge(_net(network), _net(late), table), memory, request

    def __reduce__(self) -> tuple[type[Solver], tuple[int | None, Network | None]]:
        return Solver, (self.depth, self._own_network)

    def __repr__(self) -> str:
        return f"Solver(depth={self.depth})" if self.depth else "Solver()"


def _net(network: Network) -> Net:
    layout = LAYOUTS.index(network.layout)
    return Net(network.weights, layout, network.discount, *network.calibration)


def _look_ahead(size: Size, ranks: Ranks, values: Values) -> Summary:
    request = Request(size.rows, size.columns, 0, 0, 0)
    return look_ahead(request, np.resize(ranks, SCRATCH_BYTES), values, np.zeros(SCRATCH_FLOATS))


def _steps(line: Line) -> tuple[Step, ...]:
    return tuple(
        Step(DIRECTIONS[direction], Spawn(cell, 2**rank) if rank else None)
        for direction, cell, rank in line.reshape(-1, 3).tolist()
        if direction != NONE
    )
