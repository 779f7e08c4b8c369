"""The solver in a process of its own: loading and compiling it would stall the keys."""

from __future__ import annotations

import asyncio
import os
from functools import cache
from typing import TYPE_CHECKING

from anyio import CapacityLimiter, to_process

from game2048.rules.board import Direction
from game2048.rules.game import Game
from game2048.session import Advice, Question
from game2048.strategy import Home, recent_home

if TYPE_CHECKING:
    from game2048.engine import Solver


class Adviser:
    def __init__(self) -> None:
        self.is_warm = False
        self._one_at_a_time = CapacityLimiter(1)
        self._launch: asyncio.Task[int] | None = None
        # Or a `random.py` in the player's folder would be imported by the new process.
        os.environ["PYTHONSAFEPATH"] = "1"

    async def advice(self, question: Question, game: Game) -> Advice:
        """Return the advice, or raise what the solver raised. A process that died is replaced."""
        played = game.turns[-1].direction if question.purpose == "check" else None
        home = recent_home(game, game.move_count - bool(played))
        self._launch = self._launch or asyncio.create_task(to_process.run_sync(os.getpid))
        await asyncio.wait([self._launch])
        answer = await to_process.run_sync(
            _advise, question, home, played, cancellable=True, limiter=self._one_at_a_time
        )
        self.is_warm = True
        return answer

    async def close(self) -> None:
        """Wait for a process that is starting or being killed, as anyio would leave it open."""
        async with self._one_at_a_time:
            if self._launch:
                await self._launch


@cache
def _solver() -> Solver:
    from game2048.engine import Solver

    return Solver()


def _advise(question: Question, home: Home, played: Direction | None) -> Advice:
    from game2048.advice import chances, chances_title, hint, warning

    analysis = _solver().search(board := question.board)
    assert analysis.best
    if question.purpose == "autoplay":
        return Advice(analysis.best)
    if played:
        return Advice(analysis.best, str(warning(board, analysis, played, home) or ""))
    move, reason = hint(board, analysis, home)
    return Advice(
        move or analysis.best,
        reason=str(reason),
        chances=chances(analysis),
        chances_title=chances_title(analysis),
    )
