"""Put the exam's positions to a player."""

import os
import time
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from threading import Event

import numpy as np

from game2048.engine import Solver
from game2048.lab.exams.marks import ILLEGAL, Marks, choice_of
from game2048.lab.exams.paper import USUAL_HOME, Paper, paper_for
from game2048.lab.players.built_in import make_player
from game2048.lab.players.function import Policy
from game2048.lab.players.player import Integers, Player, no_rows
from game2048.lab.runs.checkpoint import Played
from game2048.lab.runs.run import Run
from game2048.lab.runs.workers import Workers
from game2048.rules.spawn import draw

# Two players often agree on one position, so resuming asks many again.
_FEWEST_REPEATED = 25


def exam(
    player: Player | Solver | Policy | str,
    *,
    home: str = USUAL_HOME,
    jobs: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    same_player: bool = False,
    progress: Callable[[int], None] | None = None,
) -> Marks:
    """Ask a player for a move in each of the exam's positions, and return its marks.

    `home` turns the boards toward the corner that it builds in. The rest is as for `simulate`.
    """
    paper, workers = paper_for(home), Workers(jobs, threads, executor)
    player = make_player(player, size="4x4")
    about = {"exam": f"v{paper.version}/{home}"}
    run = Run(player, partial(_answer_batch, home), len(paper), workers, about, _FEWEST_REPEATED)
    choices = np.full(len(paper), ILLEGAL)
    with closing(run.batches(checkpoint, same_player, progress)) as batches:
        for batch in batches:
            choices[batch.games] = batch.rows[:, 0]
    return Marks(player.name, paper, choices)


def ask(player: Player, paper: Paper, indexes: range) -> Integers:
    """Return the player's choice in each of those positions."""
    boards, lucks = [paper.boards[at] for at in indexes], [draw(0, at) for at in indexes]
    answers = zip(indexes, player._answers(boards, lucks), strict=True)
    return np.array([choice_of(paper, at, answer) for at, answer in answers])


def _answer_batch(home: str, player: Player, stop: Event, indexes: range) -> Played:
    rows, began = no_rows(len(indexes)), time.thread_time()
    rows[:, 0] = ask(player, paper_for(home), indexes)
    return Played(indexes.start, rows, time.thread_time() - began)
