"""Do the review's flags matter? Correct only the flagged moves of model players, and count wins."""

import argparse
import random
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from game2048 import Board, Direction, Game, records
from game2048.engine import Solver
from game2048.engine.boards.packed import game_seed
from game2048.lab import make_player
from game2048.lab.results import statistics
from game2048.review import Reviewer, review

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
import claims
from learning import model

Correction = Callable[[Board, Direction], Direction | None]

GOALS = {"club+snake": 2048, "strong+snake": 8192}
# No threshold or weight was tuned on the games of these.
REVIEWED = (
    "priority",
    "beginner+snake",
    "club+corner",
    "club+anchor-row",
    "strong",
    "strong+corner",
)


def measure(label: str, player: str, seeds: list[int], correction: Correction) -> float:
    """Play until the goal or the end, and return the share of moves corrected."""
    choose, wins, moves, corrected = model(player), 0, 0, 0
    for seed in seeds:
        game, luck = Game(seed), random.Random(seed)
        while game.board.largest_tile < GOALS[player] and not game.is_over:
            better = correction(game.board, own := choose(game, luck))
            game.move(better or own)
            corrected += better is not None
        wins += game.board.largest_tile >= GOALS[player]
        moves += game.move_count
    print(f"  {label:<15} {rate(wins, len(seeds))}, {corrected / moves:.2%} corrected", flush=True)
    return corrected / moves


def compare_corrections(player: str, seeds: list[int]) -> None:
    reviewer, solver, chance = Reviewer(), Solver(), random.Random(1)

    def flagged(board: Board, own: Direction) -> Direction | None:
        move = reviewer.grade(board, own)
        return move.best if move.is_flagged else None

    print(f"{player} reaching {GOALS[player]}, {len(seeds)} games a row")
    share, owed = measure("flagged moves", player, seeds, flagged), 0

    def at_random(board: Board, own: Direction) -> Direction | None:
        """Only a move that changes counts, so a turn with nothing to correct is carried over."""
        nonlocal owed
        owed += chance.random() < share
        if owed and (best := solver.best_move(board)) != own:
            owed -= 1
            return best
        return None

    measure("random moves", player, seeds, at_random)
    measure("none", player, seeds, lambda board, own: None)


def check_reasons(games: list[Game]) -> None:
    """Count the key moments by reason, and check each sentence against its board."""
    codes, lessons, flags = Counter[str](), Counter[str](), 0
    for game in games:
        result = review(game)
        lessons[result.summary()["lesson_kind"]] += 1
        flags += sum(move.is_flagged for move in result.moves)
        for move in (result.moves[index] for index in result.key_moments):
            assert move.why
            codes[move.why.code] += 1
            if move.lines and move.why.code not in ("deep", "orders"):
                claims.check(move)  # It raises on a false one.
    moments, moves = codes.total(), sum(game.move_count for game in games)
    print(f"  {flags / moves:.2%} of {moves:,} moves flagged; {moments} key moments")
    print(f"  with a true reason: {rate(moments - codes['deep'] - codes['orders'], moments)}")
    for name, counts in (("reasons", codes), ("lessons", lessons)):
        print(f"  {name}: " + ", ".join(f"{it} {count}" for it, count in counts.most_common()))


def rate(count: int, total: int) -> str:
    return "{:.1%} ({:.1%} to {:.1%})".format(*statistics.rate(count, total))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="*", help="records or replays to review too")
    parser.add_argument("--games", type=int, default=300, help="of club+snake")
    parser.add_argument("--strong-games", type=int, default=80, help="of strong+snake")
    parser.add_argument("--reviews", type=int, default=6, help="of each of six model players")
    parser.add_argument("--seed", type=int, default=79)
    options = parser.parse_args()

    def seeds(count: int) -> list[int]:
        return [game_seed(options.seed, index) for index in range(count)]

    for player, count in zip(GOALS, (options.games, options.strong_games), strict=True):
        if count:
            compare_corrections(player, seeds(count))
    if options.reviews:
        print(f"Reviews of {options.reviews} games each of {', '.join(REVIEWED)}")
        players = [make_player(name) for name in REVIEWED]
        check_reasons([it.play(seed) for it in players for seed in seeds(options.reviews)])
    for path in options.files:
        print(path.name)
        check_reasons([records.loads(path.read_bytes())])


if __name__ == "__main__":
    main()
