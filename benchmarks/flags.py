"""Do the review's flags matter? Correct only flagged moves, and compare with random corrections."""

import argparse
import random
from collections.abc import Callable

from game2048 import Board, Direction, Game
from game2048.board import DIRECTIONS
from game2048.engine import Solver
from game2048.engine._packed import game_seed
from game2048.lab import _statistics
from game2048.lab._blind import luck
from game2048.lab._model import choose, pointer_to
from game2048.lab._tips import TIPS
from game2048.review import Reviewer

Correction = Callable[[Board, Direction], Direction | None]


def measure(name: str, tip: str, seeds: list[int], correction: Correction) -> float:
    """Play a club player with a tip until it wins or loses. Return the share of moves corrected."""
    rule, strict = pointer_to(TIPS[tip].rule), TIPS[tip].strict
    wins = moves = corrected = 0
    for seed in seeds:
        game, previous = Game(seed), 2
        while not (game.won or game.is_over):
            packed = sum(rank << 4 * cell for cell, rank in enumerate(game.board.ranks))
            packed -= packed >> 63 << 64
            own = DIRECTIONS[choose(rule, strict, 1, packed, previous, luck(seed, game.move_count))]
            better = correction(game.board, own)
            game.move(better or own)
            previous = DIRECTIONS.index(better or own)
            corrected += better is not None
        wins += game.won
        moves += game.move_count
    share, low, high = _statistics.rate(wins, len(seeds))
    print(
        f"{name:<20} wins {share:.1%} ({low:.1%} to {high:.1%}), corrected {corrected / moves:.2%}"
    )
    return corrected / moves


def solver_flag_share(moves: int, seed: int) -> None:
    solver, judge = Solver(), Reviewer(judge_alone=True)
    game, flags = Game(seed), 0
    for count in range(1, moves + 1):
        if game.is_over:
            game = Game(seed := seed + 1)
        direction = solver.best_move(game.board)
        assert direction
        flags += judge.grade(game.board, direction).is_flagged
        game.move(direction)
        if count in (4000, moves):
            print(
                f"The judge alone flags {flags / count:.2%} of the solver's first {count:,} moves"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--tip", default="snake", choices=TIPS)
    parser.add_argument("--solver-moves", type=int, default=15_000)
    options = parser.parse_args()
    seeds = [game_seed(1, index) for index in range(options.games)]
    reviewer, chance = Reviewer(), random.Random(1)

    def flagged(board: Board, own: Direction) -> Direction | None:
        move = reviewer.grade(board, own)
        return move.best if move.is_flagged else None

    print(f"club+{options.tip}, {options.games} games an arm, 95% intervals")
    measure("no corrections", options.tip, seeds, lambda board, own: None)
    share = measure("flagged moves", options.tip, seeds, flagged)
    owed = 0.0

    def at_random(board: Board, own: Direction) -> Direction | None:
        """Only a move that changes counts, so a turn with nothing to correct is carried over."""
        nonlocal owed
        owed += chance.random() < share
        if owed and (best := reviewer.grade(board, own).best) != own:
            owed -= 1
            return best
        return None

    measure("random moves", options.tip, seeds, at_random)
    if options.solver_moves:
        solver_flag_share(options.solver_moves, 1)


if __name__ == "__main__":
    main()
