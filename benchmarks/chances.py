"""Set the chances that the solver shows against what happens when it plays on.

With --fit, find the last three numbers of each calibration, which change only what is shown.
"""

import argparse
import json
import random
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.stats import binomtest
from stages import NAMES, STARTS, read

from game2048 import Board, Game
from game2048.engine import Analysis, Solver, shipped
from game2048.engine.network.network import Calibration
from game2048.engine.search.answering import needs
from game2048.engine.search.plan import Request
from game2048.lab import make_player

# People who play for 32768 build a snake or a block. These are the starts of their last 2048.
FORMATIONS = (
    "16384 8192 4096 2048 / 0 0 0 0 / 0 0 2 0 / 0 0 0 0",
    "8192 4096 2048 1024 / 0 0 0 512 / 0 0 2 0 / 0 0 0 0",
    "16384 4096 1024 0 / 8192 2048 0 0 / 0 0 2 0 / 0 0 0 0",
)
UNTIDY_PLAYERS = ("random", "club", "club+snake", "recipe")
SOURCES = ("own", "expert", "untidy", "2x4", "3x3", "3x4")
BANDS = (0.5, 0.7, 0.8, 0.9, 0.97)


class Sample(NamedTuple):
    source: str
    tiles: list[list[int]]
    size: str
    shown: float
    goal: int | None
    came_true: bool


def lost_game(source: str, chance: random.Random) -> Game:
    seed = chance.getrandbits(53)
    if source == "untidy":
        return make_player(chance.choice(UNTIDY_PLAYERS)).play(seed)
    if source not in ("own", "expert"):
        return make_player(chance.choice(("solver-1", "random")), size=source).play(seed)
    own = json.loads(STARTS.read_text())[chance.choice(NAMES[3:])].split()
    # A shallow search meets danger sooner, in the same formations.
    game = Game(seed, Board.parse(chance.choice(own if source == "own" else FORMATIONS)))
    solver = Solver(1 if source == "own" else 2)
    while not game.is_over and game.move_count < 1500:
        game.move(solver.best_move(game.board))
    return game if game.is_over else lost_game(source, chance)


def comes_true(found: Analysis, board: Board, seed: int) -> bool:
    def large(it: Board) -> int:
        return sum(tile for tile in it.tiles if tile >= found.goal)

    game, solver = Game(seed, board), Solver()
    while not game.is_over:
        if large(game.board) > large(board) if found.goal else game.move_count >= found.horizon:
            return True
        game.move(solver.best_move(game.board))
    return False


def draw(source: str, chance: random.Random) -> Sample:
    """Play on from a board near the end of a game. Its own later tiles play no part."""
    turns = lost_game(source, chance).turns[:-1]
    board = turns[-1 - min(int(chance.expovariate(1 / 12)), len(turns) - 1)].board
    found = Solver().search(board)
    result = comes_true(found, board, chance.getrandbits(53))
    return Sample(source, board.rows, board.size, found.values[found.best], found.goal, result)


def report(samples: list[Sample]) -> Iterator[str]:
    def group(it: Sample) -> tuple[str, str, int]:
        return it.source, "goal" if it.goal else "survival", int(np.digitize(it.shown, BANDS))

    for key in sorted(set(map(group, samples))):
        band = [it for it in samples if group(it) == key]
        shown = np.mean([it.shown for it in band])
        test = binomtest(sum(it.came_true for it in band), len(band))
        low, high = test.proportion_ci(method="wilson")
        is_off = abs(shown - test.statistic) > 0.05 and not low <= shown <= high
        yield (
            f"{key[0]:<7}{key[1]:<9}{len(band):>4} boards, shown {shown:6.1%}, came true "
            f"{test.statistic:6.1%} ({low:.0%} to {high:.0%}){'  OFF' if is_off else ''}"
        )


def role_of(board: Board) -> str:
    if board.size != "4x4":
        return board.size
    is_late = needs(Request(4, 4, 0, 0, 1), np.array(board.ranks, np.uint8)).late_net
    return "endgame" if is_late else "solver"


def surprise(numbers: np.ndarray, raw: np.ndarray, large: np.ndarray, lived: np.ndarray) -> float:
    """Return the log loss of the chances that `rating.chance` would show with these numbers."""
    hidden, odds, crowding = numbers
    dying = (1 - raw) * odds * crowding ** np.maximum(0, large - 3)
    share = dying / (dying + raw)
    shown = ((1 - share) * (1 - hidden * share**3)).clip(0.001, 0.999)
    return -np.log(np.where(lived, shown, 1 - shown)).sum()


def fit(samples: list[Sample]) -> Iterator[str]:
    """Search each board again without those numbers, and find the least surprising ones."""
    pairs = [(Board.from_rows(it.tiles, it.size), it.came_true) for it in samples if not it.goal]
    for role in sorted({role_of(board) for board, _ in pairs}):
        boards, lived = zip(*(it for it in pairs if role_of(it[0]) == role), strict=True)
        network = shipped.network(role)
        plain = Solver(
            network=replace(network, calibration=Calibration(network.calibration.offset))
        )
        raw = np.array([max(plain.analyse(it).values()) for it in boards])
        large = np.array([sum(tile >= 512 for tile in it.tiles) for it in boards])
        bounds = [(0, 1), (1e-3, 9), (1e-3, 9)]
        if role == "solver":
            # The coach's thresholds are set on this scale, so boards before the win keep it.
            bounds[:2] = (1, 1), (1, 1)
        best = minimize(surprise, (1, 1, 1), (raw, large, lived), bounds=bounds)
        yield f"{role}: hidden, odds and crowding {best.x.round(3)}, from {len(boards)} boards"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", type=Path, help="where results are kept, so that a run resumes")
    parser.add_argument("--tries", type=int, default=0, help="how many the log should hold")
    parser.add_argument("--sources", nargs="+", choices=SOURCES, default=SOURCES[:3])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--fit", action="store_true")
    options = parser.parse_args()
    for number in range(len(read(options.log)), options.tries):
        source = options.sources[number % len(options.sources)]
        with options.log.open("a") as log:
            print(json.dumps(draw(source, random.Random(options.seed * 10**6 + number))), file=log)
    samples = [Sample(*it) for it in read(options.log)]
    for line in (fit if options.fit else report)(samples):
        print(line, flush=True)


if __name__ == "__main__":
    main()
