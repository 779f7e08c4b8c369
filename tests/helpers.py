"""Boards and games that several test files use."""

import os
import random
import subprocess
import sys
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import numpy as np

from game2048 import Board, Game
from game2048.engine import Solver

ROOT = Path(__file__).parents[1]
FIXTURES = ROOT / "tests" / "fixtures"

ABOUT_TO_WIN = "1024 1024 0 0"
ABOUT_TO_LOSE = "0 2 4 8 / 8 2 4 8 / 2 4 8 16 / 16 8 4 2"
WINS_AND_LOSES = "1024 1024 16 32 / 4 8 64 128 / 8 16 32 64 / 16 32 64 128"
DEAD = "2 4 2 4 / 4 2 4 2 / 2 4 2 4 / 4 2 4 2"
MIDGAME = "2 0 0 0 / 4 8 2 0 / 16 32 8 4 / 1024 256 64 4"
BLOCK = "16384 8192 4096 2 / 2048 1024 512 8 / 128 32 8 2 / 4 2 0 0"
TIGHT_BLOCK = "8192 2048 512 0 / 4096 1024 256 0 / 128 64 4 2 / 2 2 2 2"
TIGHT_SNAKE = "16384 8192 4096 2048 / 1024 512 256 128 / 2 2 2 4 / 0 0 2 2"


def board(rows):
    """Missing rows are empty."""
    return Board.parse(rows + " / 0 0 0 0" * (3 - rows.count("/")))


def random_game(seed, moves=10**6, practice=True, size="4x4", timed=False):
    game, luck = Game(seed, size=size), random.Random(seed)
    game.practice, game.date = practice, datetime(2026, 1, 1, tzinfo=UTC) + timedelta(days=seed)
    while game.move_count < moves and not game.is_over:
        ms = int(2 ** luck.uniform(-1, 22)) if timed else None
        game.move(luck.choice(game.board.legal_moves), ms=ms)
    return game


def daily_game(moves=10**6, hour=9, luck=0):
    """A try at the daily game of 2 March 2026, begun at that hour."""
    game, choose = Game.daily(date(2026, 3, 2)), random.Random(luck).choice
    game.date = datetime(2026, 3, 2, hour, tzinfo=UTC)
    while game.move_count < moves and not game.is_over:
        game.move(choose(game.board.legal_moves))
    return game


def untimed(game):
    """All of a game but the time spent on its next move, which runs on while a test does."""
    return {name: it for name, it in vars(game).items() if name != "undone_ms"}


def varied_boards(count, seed=0):
    """Untidy boards of every fullness, with tiles up to 131072."""
    luck, boards = random.Random(seed), []
    while len(boards) < count:
        top, fullness = luck.randint(2, 17), luck.uniform(0.3, 1.1)
        ranks = [
            min(luck.randint(1, top), luck.randint(1, top + 4)) * (luck.random() < fullness)
            for _ in range(16)
        ]
        if 0 < sum(2**rank for rank in ranks if rank) < 2**18:
            boards.append(Board(tuple(ranks)))
    return boards


def long_game(moves):
    """A game that lasts: the solver plays, picks its own tiles in danger, and undoes its deaths."""
    game, solver, luck = Game(1), Solver(depth=3), random.Random(1)

    def outlook(position):
        return max(solver.analyse(position).values(), default=0)

    while game.move_count < moves:
        if game.is_over:
            for _ in range(2 ** luck.randint(3, 10)):
                game.undo()
        way, value = next(iter(solver.analyse(game.board).items()))
        slid = game.board.slide(way)[0]
        spawn = luck.choice(slid.empty_cells), 2
        if value < 0.95:
            spawns = [(cell, tile) for cell in slid.empty_cells for tile in (2, 4)]
            spawn = max(spawns, key=lambda it: outlook(slid.place(*it)))
        game.move(way, spawn)
    return game


def first_moves(game, count):
    """As a person's own game, with a person's time for each move."""
    shorter, luck = Game(board=game.start), random.Random(1)
    shorter.practice = False
    for turn in game.turns[:count]:
        shorter.move(turn.direction, turn.spawn, ms=int(luck.lognormvariate(6.3, 0.8)))
    return shorter


def last_moves(game, count):
    """The end of a game, as a person's own."""
    first, *turns = game.turns[-count - 1 :]
    ending = Game(board=first.board)
    ending.practice = False
    for turn in turns:
        ending.move(turn.direction, turn.spawn)
    return ending


def slipping_game(rows, moves):
    """The solver's game from a board, but for the second best move now and then."""
    game, solver = Game(1, board(rows)), Solver()
    while game.move_count < moves and not game.is_over:
        (way, top), *others = solver.analyse(game.board).items()
        is_slip = others and game.move_count % 7 == 1 and others[0][1] > 0.9 * top
        game.move(others[0][0] if is_slip else way)
    return game


def same(inputs, ours, theirs):
    for given, python, javascript in zip(inputs, ours, theirs, strict=True):
        assert python == javascript, given


def command(*arguments, **options):
    """Run `game2048` in a process of its own."""
    line = [sys.executable, "-m", "game2048", *map(str, arguments)]
    return subprocess.run(line, capture_output=True, text=True, timeout=300, **options)


def first_legal(position):
    return position.legal_moves[0]


def crash(position):
    os._exit(1)


def always_left(position):
    return "left"


def symmetries(position):
    grid = np.reshape(position.ranks, (4, 4))
    turned = [np.rot90(side, turns) for side in (grid, grid.T) for turns in range(4)]
    return [Board(it.ravel().tolist()) for it in turned]
