"""How often the solver makes 32768, stage by stage, with the luck of the new tiles taken out.

A move's luck is the value after the real new tile, less the mean over all new tiles. Its mean is
zero whatever gives the values, so success less luck is a fair measure with less noise. The values
come from a shallow search, which overrates danger, so luck is scaled by its slope against success.
"""

import argparse
import json
import math
import random
import subprocess
import time
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game2048 import Board, Direction, Game, Turn
from game2048.engine import Solver

STARTS = Path(__file__).with_name("starts.json")
# Each stage makes one more tile. The last makes a second 512, and so the 32768.
TILES = (16384, 8192, 4096, 2048, 1024, 512, 512)
NAMES = ("16384", "8192", "4096", "2048", "1024", "512", "last 512")
SUMS = list(accumulate(TILES))
# On safer boards the new tile hardly matters, so no time is spent on their luck.
SAFE = 0.997


class Try(NamedTuple):
    stage: int
    start: str
    made: bool
    luck: float
    moves: int
    seconds: float


class Peer:
    """The standalone engine of 2048EndgameTablebase, at its fastest setting."""

    def __init__(self, worker: Path) -> None:
        line = ["node", Path(__file__).with_name("egtb.mjs"), worker]
        self._node = subprocess.Popen(line, 1, None, subprocess.PIPE, subprocess.PIPE, text=True)
        self.seconds = 0.0

    def best_move(self, board: Board) -> Direction:
        print(board.code, file=self._node.stdin)
        way, seconds = self._node.stdout.readline().split()
        self.seconds = float(seconds)
        # It gives up on a hopeless board.
        return Direction(way) if way in board.legal_moves else board.legal_moves[0]


def is_made(stage: int, board: Board) -> bool:
    large = sum(tile for tile in board.tiles if tile >= TILES[stage])
    return large >= SUMS[stage] and board.largest_tile >= (32768 if stage == 6 else 16384)


def best_values(boards: list[Board], depth: int) -> np.ndarray:
    ranks = np.array([it.ranks for it in boards], np.uint8).reshape(-1, 4, 4)
    return np.nan_to_num(Solver(depth).values(ranks, jobs=1)).max(axis=1, initial=0)


def luck_of(start: Board, turns: tuple[Turn, ...]) -> float:
    before, boards, weights = [start, *(it.board for it in turns)][:-1], [], []
    for board, turn, value in zip(before, turns, best_values(before, 1), strict=True):
        slid = board.slide(turn.direction)[0]
        for cell in slid.empty_cells if value < SAFE else ():
            for tile, chance in ((2, 0.9), (4, 0.1)):
                boards.append(slid.place(cell, tile))
                weights.append((turn.spawn == (cell, tile)) - chance / len(slid.empty_cells))
    return float(best_values(boards, 2) @ weights)


def play_stage(player: Solver | Peer, game: Game, stage: int) -> Try:
    def clock() -> float:
        return player.seconds if isinstance(player, Peer) else time.process_time()

    start, first, began = game.board, game.move_count, clock()
    while not is_made(stage, game.board) and not game.is_over:
        game.move(player.best_move(game.board))
    seconds, turns = clock() - began, game.turns[first:]
    made = is_made(stage, game.board)
    return Try(stage, start.code, made, luck_of(start, turns), len(turns), seconds)


def whole_game(player: Solver | Peer, seed: int, to_the_end: bool) -> dict:
    game, tries = Game(seed), []
    while len(tries) < len(TILES) and all(it.made for it in tries):
        tries.append(play_stage(player, game, len(tries)))
    while to_the_end and not game.is_over:
        game.move(player.best_move(game.board))
    return {"tries": tries, "made": tries[-1].made, "score": game.score if game.is_over else None}


def from_start(player: Solver | Peer, seed: int, stage: int, starts: list[str]) -> dict:
    game = Game(seed, Board.parse(random.Random(seed).choice(starts)))
    return {"tries": [play_stage(player, game, stage)]}


def estimate(samples: list[float]) -> tuple[float, float]:
    """Return the mean, and half of its 95% interval."""
    return float(np.mean(samples)), 1.96 * float(np.std(samples, ddof=1)) / len(samples) ** 0.5


def less_luck(tries: list[Try]) -> np.ndarray:
    made, luck = np.array([(it.made, it.luck) for it in tries]).T
    return made - luck * np.polyfit(luck, made, 1)[0]


def report(results: list[dict]) -> Iterator[str]:
    tries, rates = [Try(*it) for result in results for it in result["tries"]], []
    for stage, name in enumerate(NAMES):
        if len(own := [it for it in tries if it.stage == stage]) > 1:
            mean, half = estimate(less_luck(own))
            # As if one more try had failed, or a stage that never did would claim certainty.
            rates.append((mean, math.hypot(half, 1.96 / len(own))))
            each = 1000 * sum(it.seconds for it in own) / sum(it.moves for it in own)
            yield (
                f"{name:>8}: {len(own)} tries, made {np.mean([it.made for it in own]):.1%}, "
                f"less luck {rates[-1][0]:.1%} ± {100 * rates[-1][1]:.1f}, {each:.2f} ms a move"
            )
    if len(rates) == len(NAMES):
        product = math.prod(mean for mean, _ in rates)
        spread = product * math.hypot(*(half / mean for mean, half in rates))
        yield f"32768 by stages: {product:.1%} ± {100 * spread:.1f}"
    if len(made := [it["made"] for it in results if "made" in it]) > 1:
        mean, half = estimate(made)
        yield f"32768 in {len(made)} whole games: {mean:.1%} ± {100 * half:.1f}"
    if made and len(scores := [it["score"] for it in results if it.get("score")]) == len(made):
        yield "mean score: {:,.0f} ± {:,.0f}".format(*estimate(scores))


def read(log: Path) -> list[dict]:
    return [json.loads(it) for it in log.read_text().splitlines()] if log.exists() else []


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", nargs="+", type=Path, help="all are reported; the first resumes")
    parser.add_argument("--tries", type=int, default=0, help="how many the first log should hold")
    parser.add_argument("--stage", choices=NAMES, help="play from stored starts, not whole games")
    parser.add_argument("--starts", type=Path, default=STARTS)
    parser.add_argument("--keep-starts", action="store_true", help="store those of these logs")
    parser.add_argument("--to-the-end", action="store_true", help="play on after 32768")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--depth", type=int)
    parser.add_argument("--peer", type=Path, help="EGTB's worker.js, to play in our place")
    options = parser.parse_args()

    player = Peer(options.peer) if options.peer else Solver(options.depth)
    for number in range(len(read(options.logs[0])), options.tries):
        seed = options.seed * 10**6 + number
        if options.stage:
            starts = json.loads(options.starts.read_text())[options.stage].split()
            result = from_start(player, seed, NAMES.index(options.stage), starts)
        else:
            result = whole_game(player, seed, options.to_the_end)
        with options.logs[0].open("a") as log:
            print(json.dumps(result), file=log)

    results = [result for log in options.logs for result in read(log)]
    print(*report(results), sep="\n")
    if options.keep_starts:
        tries = [Try(*it) for result in results for it in result["tries"]]
        found = {
            name: " ".join(it.start for it in tries if NAMES[it.stage] == name)
            for name in NAMES[1:]
        }
        options.starts.write_text(json.dumps(found, indent=2) + "\n")


if __name__ == "__main__":
    main()
