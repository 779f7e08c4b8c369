"""Make a version of the exam: python scripts/make_exam.py OUTPUT --version N

A published version's file never changes. A later solver gives other values, so a new version.
"""

import json
import random
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from typing import Any

import click
import numpy as np

from game2048 import Board, Direction, __version__
from game2048.data.shipped import shipped_network
from game2048.engine import Limit, Solver
from game2048.files import check_output, write_output
from game2048.lab import Marks, make_player, simulate
from game2048.lab.exams.paper import Paper
from game2048.lab.exams.sitting import ask
from game2048.strategy import HOMES, crossed_out, home_of

# By the largest tile.
STAGES = {"16-64": (16, 64), "128-256": (128, 256), "512": (512, 512), "1024": (1024, 1024)}
STAGES |= {"2048-8192": (2048, 8192)}
SOURCES = {"tidy": ("recipe", "solver-1"), "untidy": ("beginner", "club", "strong")}
STANDINGS = ("solver", "solver-2", "solver-1", "recipe", "strong", "club", "priority", "random")
# From this sum of tiles the solver may use its endgame knowledge, whose values mean other things.
ENDGAME_SUM, MOST_MOVES = 12_288, 5_600
# With less regret than this for the second best move, the best one is a matter of taste.
LEAST_LEAD = 0.25
SECOND_OPINION = Limit(depth=4)
MEANING = (
    "For up, right, down and left: the chance of surviving about 120 more moves, as the solver's "
    "default search estimated it when this file was made, or null if the move is illegal. "
    "A move's regret is log2((1 - value) / (1 - best value))."
)


def paper_of(positions: list[dict[str, Any]]) -> Paper:
    return Paper({"version": 0, "standings": {}}, positions, HOMES[0])


def marked(board: Board, stage: str, kind: str, solver: Solver) -> dict[str, Any] | None:
    """Return a position with its home at the bottom left, or None if it is no fair question."""
    board = Board([board.ranks[cell] for cell in home_of([board]).cells])
    found, rules = solver.search(board), crossed_out(board, HOMES[0])
    if found.exact or len(found.values) < 2:
        return None
    values = [round(found.values[way], 10) if way in found.values else None for way in Direction]
    position = {"board": board.code, "stage": stage, "kind": kind, "values": values}
    position["rules"] = [rules.get(way) for way in Direction]
    if np.sort(paper_of([position]).regrets[0])[1] < LEAST_LEAD:
        return None
    return position if solver.search(board, SECOND_OPINION).best == found.best else None


def positions_of(kind: str, each: int, luck: random.Random) -> Iterator[dict[str, Any]]:
    """Yield `each` positions of every stage. A game gives at most one to a stage."""
    solver, wanted, seen = Solver(), dict.fromkeys(STAGES, each), set()
    for name in cycle(SOURCES[kind]):
        game = simulate(name, 1, luck.getrandbits(48), max_moves=MOST_MOVES, jobs=1).replay(0)
        boards = [turn.board for turn in game.turns[:-1] if sum(turn.board.tiles) < ENDGAME_SUM]
        luck.shuffle(boards)
        for stage in [stage for stage in STAGES if wanted[stage]]:
            low, high = STAGES[stage]
            tried = (
                marked(it, stage, kind, solver) for it in boards if low <= it.largest_tile <= high
            )
            if position := next((it for it in tried if it and it["board"] not in seen), None):
                seen.add(position["board"])
                wanted[stage] -= 1
                yield position
        if not any(wanted.values()):
            return


@click.command(help=__doc__)
@click.argument("output", type=Path)
@click.option("--version", type=click.IntRange(1), required=True)
@click.option("--seed", default=0)
@click.option("--each", type=click.IntRange(1), default=50, help="Positions of a stage and kind.")
def main(output: Path, version: int, seed: int, each: int) -> None:
    check_output(output, overwrite=False)
    luck = random.Random(seed)
    positions = [it for kind in SOURCES for it in positions_of(kind, each, luck)]
    positions.sort(key=lambda it: list(STAGES).index(it["stage"]))
    paper, standings = paper_of(positions), {}
    for player in map(make_player, STANDINGS):
        choices = ask(player, paper, range(len(paper)))
        standings[player.name] = round(Marks(player.name, paper, choices).regret, 4)
    header = {
        "format": "game2048-exam",
        "version": version,
        "command": f"scripts/make_exam.py --version {version} --seed {seed} --each {each}",
        "made_with": f"game2048 {__version__}, {shipped_network('solver').name}",
        "values": MEANING,
        "standings": standings,
    }
    lines = [json.dumps(it, separators=(",", ":")) + "\n" for it in (header, *positions)]
    write_output(output, "".join(lines).encode(), overwrite=False)


if __name__ == "__main__":
    main()
