"""Review a whole game, and find its key moments. Twin: `moments.js`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from game2048.game import Game
from game2048.grades import KEY_MOMENTS, SAME_SLIP
from game2048.review._grading import GradedMove, Reviewer


@dataclass(frozen=True)
class Review:
    score: int
    moves: tuple[GradedMove, ...] = field(repr=False)

    @property
    def key_moments(self) -> tuple[int, ...]:
        """Indexes into `moves`, in order: the worst move of each of the costliest slips."""
        slips: list[list[int]] = []
        for index, move in enumerate(self.moves):
            if move.is_flagged:
                if not slips or index - slips[-1][-1] > SAME_SLIP:
                    slips.append([])
                slips[-1].append(index)

        def cost(index: int) -> float:
            return self.moves[index].cost

        worst = sorted((max(slip, key=cost) for slip in slips), key=cost, reverse=True)
        return tuple(sorted(worst[:KEY_MOMENTS]))

    def summary(self) -> dict[str, Any]:
        """The review, ready for JSON. Its `key_moments` count moves from 1."""
        names = ("played", "best", "grade", "loss", "reason")
        return {
            "score": self.score,
            "key_moments": [index + 1 for index in self.key_moments],
            "moves": [
                {"board": move.board.code} | {name: getattr(move, name) for name in names}
                for move in self.moves
            ],
        }


def review(
    game: Game, reviewer: Reviewer | None = None, progress: Callable[[int], None] | None = None
) -> Review:
    """Grade every move of a game. `progress` gets the number graded so far."""
    if not isinstance(game, Game):
        raise TypeError("review takes a Game: see records.loads")
    reviewer, board = reviewer or Reviewer(), game.start
    moves = []
    for turn in game.turns:
        moves.append(reviewer.grade(board, turn.direction))
        board = turn.board
        if progress:
            progress(len(moves))
    return Review(game.score, tuple(moves))
