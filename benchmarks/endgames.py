"""How the solver does in the endgames that decide long games, and whether its chances are true."""

import argparse
import math
import random
import subprocess
import time
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from game2048 import Board, Direction, Game
from game2048.engine import Solver
from game2048.lab import make_player

FORMATIONS = {
    "snake": "16384 8192 4096 2048 / 0 0 0 1024 / 0 0 0 0 / 0 0 0 0",
    "block": "16384 4096 1024 0 / 8192 2048 0 0 / 0 0 0 0 / 0 0 0 0",
}
# Each with the tile that ends it well, and the exact chance of that while no wall moves.
TIGHT = {
    "snake": ("16384 8192 4096 2048 / 128 256 512 1024 / 4 2 2 2 / 2 2 0 0", 32768, 0.7824),
    "two rows": ("16384 4096 1024 256 / 8192 2048 512 128 / 2 2 2 4 / 0 0 2 2", 32768, 0.7824),
    "block": ("8192 2048 512 0 / 4096 1024 256 0 / 128 64 4 2 / 2 2 2 2", 16384, 0.9908),
}
HORIZON = 120
BANDS = (0.0, 0.5, 0.7, 0.8, 0.9, 0.97, 1.0)
# For each band, the chances shown and whether the player then survived.
Bands = list[list[tuple[float, bool]]]


class Peer:
    """The standalone engine of 2048EndgameTablebase, at its fastest setting."""

    def __init__(self, worker: Path) -> None:
        line = ["node", Path(__file__).with_name("egtb.mjs"), worker]
        self._node = subprocess.Popen(line, 1, None, subprocess.PIPE, subprocess.PIPE, text=True)
        self.seconds = 0.0

    def best_move(self, board: Board) -> Direction:
        print("".join(f"{rank:x}" for rank in board.ranks), file=self._node.stdin)
        way, seconds = self._node.stdout.readline().split()
        self.seconds = float(seconds)
        # It gives up on a hopeless board.
        return Direction(way) if way in board.legal_moves else board.legal_moves[0]


def rate(successes: int, tries: int) -> str:
    """With Wilson's 95% interval."""
    share, z2 = successes / tries, 1.96**2
    middle = (successes + z2 / 2) / (tries + z2)
    half = 1.96 * math.sqrt(tries * share * (1 - share) + z2 / 4) / (tries + z2)
    return f"{share:6.1%} ({max(0, middle - half):.1%} to {middle + half:.1%}) of {tries}"


def turned(board: Board, chance: random.Random) -> Board:
    rows = [list(row) for row in board.rows]
    for _ in range(chance.randrange(4)):
        rows = [list(row) for row in zip(*rows[::-1], strict=True)]
    return Board.from_rows(rows[:: chance.choice((1, -1))])


def play(solver: Solver | Peer, board: Board, seed: int, until: Callable[[Game], bool]) -> Game:
    game = Game(seed, board)
    while not game.is_over and not until(game):
        game.move(solver.best_move(game.board))
    return game


def reaching(tile: int) -> Callable[[Game], bool]:
    return lambda game: game.board.largest_tile >= tile


def starts(name: str, chance: random.Random) -> Iterator[Board]:
    """Boards at the start of the last 1024."""
    while True:
        if name == "own":
            # Depth 2 gets there quickly, in the same formation as the default search.
            turns = make_player("solver-2").play(chance.getrandbits(53)).turns
            large = {16384, 8192, 4096, 2048, 1024}
            yield from islice((it.board for it in turns if large <= {*it.board.tiles}), 1)
        else:
            board = Board.parse(FORMATIONS[name])
            for tile in (2, 2, 4):
                board = board.place(chance.choice(board.empty_cells[-8:]), tile)
            yield turned(board, chance)


def last_1024(solver: Solver, tries: int, chance: random.Random, peer: Peer | None = None) -> None:
    players = [("ours", solver, time.process_time)]
    if peer:
        players.append(("EGTB", peer, lambda: peer.seconds))
    for name in ("own", *FORMATIONS):
        boards = [(it, chance.getrandbits(53)) for it in islice(starts(name, chance), tries)]
        for who, player, clock in players:
            began = clock()
            games = [play(player, board, seed, reaching(32768)) for board, seed in boards]
            each = 1000 * (clock() - began) / sum(game.move_count for game in games)
            wins = sum(not game.is_over for game in games)
            print(f"{name:<7}{who:<5}{rate(wins, tries)}, {each:.1f} ms a move", flush=True)


def tight(solver: Solver, tries: int, chance: random.Random) -> None:
    """Success beside the exact rate, and how often a search alone finds the exact best move."""
    plain = Solver(solver.depth or 3)
    for name, (text, goal, exact) in TIGHT.items():
        wins = agreed = solved = 0
        for _ in range(tries):
            start = turned(Board.parse(text), chance)
            game = play(solver, start, chance.getrandbits(53), reaching(goal))
            wins += not game.is_over
            board = chance.choice(game.turns).board
            if (analysis := Solver().search(board)).exact:
                values, solved = analysis.values, solved + 1
                agreed += values[plain.best_move(board)] > values[analysis.best] - 1e-4
        print(f"{name:<9}{rate(wins, tries)}, exact {exact:.1%}", end="; ")
        print(f"{plain} agrees in {rate(agreed, solved)}", flush=True)


def calibration(solver: Solver, tries: int, chance: random.Random) -> None:
    """The chance shown, against survival for `HORIZON` moves, with each band sampled alike."""
    cheap = Solver(2)

    def from_starts(name: str) -> Callable[[], Game]:
        boards = starts(name, chance)
        return lambda: play(cheap, next(boards), chance.getrandbits(53), reaching(32768))

    sources = {name: from_starts(name) for name in ("own", *FORMATIONS)}
    for name in ("club+snake", "recipe"):
        sources[name] = lambda name=name: make_player(name).play(chance.getrandbits(53))
    pooled: Bands = [[] for _ in BANDS[1:]]
    for name, next_game in sources.items():
        found: Bands = [[] for _ in BANDS[1:]]
        for _ in range(6 * tries):
            turns = next_game().turns
            board = turns[-1 - min(int(chance.expovariate(1 / 25)), len(turns) - 1)].board
            if board.is_over:
                continue
            shown = max(solver.analyse(board).values())
            band = found[sum(shown > edge for edge in BANDS[1:-1])]
            if len(band) < tries:
                game = play(
                    solver, board, chance.getrandbits(53), lambda it: it.move_count >= HORIZON
                )
                band.append((shown, not game.is_over))
        print_bands(name, found)
        pooled = [old + new for old, new in zip(pooled, found, strict=True)]
    print_bands("all", pooled)


def print_bands(name: str, bands: Bands) -> None:
    for band in filter(None, bands):
        shown, survived = map(sum, zip(*band, strict=True))
        print(f"{name:<11}shown {shown / len(band):6.1%}, survived {rate(survived, len(band))}")


def main() -> None:
    measures = {"last-1024": last_1024, "tight": tight, "calibration": calibration}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--tries", type=int, default=100)
    parser.add_argument("--depth", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--peer", type=Path, help="EGTB's worker.js, to race in the last 1024")
    options = parser.parse_args()
    peer = {"peer": Peer(options.peer)} if options.peer else {}
    chance = random.Random(options.seed)
    measures[options.measure](Solver(options.depth), options.tries, chance, **peer)


if __name__ == "__main__":
    main()
