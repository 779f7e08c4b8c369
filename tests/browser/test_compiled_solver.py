"""The browser's solver against Python's: the same values, lines and node counts, to the bit."""

import runpy

import pytest
from helpers import (
    BLOCK,
    MIDGAME,
    ROOT,
    TIGHT_BLOCK,
    TIGHT_SNAKE,
    board,
    random_game,
    same,
    symmetries,
    varied_boards,
)

from game2048 import Game
from game2048.engine import Limit, Solver
from game2048.lab import make_player
from game2048.rules.board import DIRECTIONS


def as_in_browser(analysis):
    def step(direction, spawn):
        tile = {"cell": spawn.cell, "rank": spawn.tile // 2} if spawn else {}
        return {"direction": DIRECTIONS.index(direction)} | tile

    return {
        "values": [[DIRECTIONS.index(way), value] for way, value in analysis.values.items()],
        "best": DIRECTIONS.index(analysis.best) if analysis.best else None,
        "depth": analysis.depth,
        "nodes": analysis.nodes,
        "goal": analysis.goal,
        "horizon": analysis.horizon,
        "solved": sorted(way.number for way in analysis.solved),
        "exact": analysis.exact,
        "lines": [[step(*it) for it in analysis.lines.get(way, ())] for way in DIRECTIONS],
    }


def check(call, boards, **limit):
    """The browser is asked in the opposite order, so no answer can rest on an earlier one."""
    theirs = call(
        "platform/solver/download core/solver/solver",
        """async (m, [boards, limit]) => {
            const [solver, found] = [new m.Solver(m.sourceOfFiles(() => {})), []];
            for (const board of boards.reverse()) found.unshift(await solver.search(board, limit));
            return found;
        }""",
        [[it.ranks for it in boards], limit],
    )
    solver = Solver()
    same(boards, (as_in_browser(solver.search(it, Limit(**limit))) for it in boards), theirs)
    return theirs


def played_from(text, moves, every):
    game, solver = Game(1, board(text)), Solver(2)
    while game.move_count < moves and not game.is_over:
        game.move(solver.best_move(game.board))
    return [symmetries(turn.board)[at % 8] for at, turn in enumerate(game.turns[::every])]


def test_the_module_was_compiled_from_these_sources():
    script = runpy.run_path(ROOT / "scripts" / "webassembly.py")
    assert script["MODULE"].read_bytes().endswith(script["stamp"]()), "run scripts/compile-solver"


def test_untidy_boards_and_a_whole_game(call):
    played = make_player("solver-1").play(1).turns
    whole_game = (turn.board for turn in played[:: len(played) // 200])
    check(call, [board(MIDGAME), *varied_boards(150), *whole_game])


def test_endgames(call):
    boards = [
        *played_from("16384 8192 4096 0 / 2048 0 0 0 / 0 2 0 0", 400, 10),
        *played_from(BLOCK, 200, 4),
        *played_from("0 16384 8192 0 / 0 1024 4 0", 16, 2),
        *played_from("8192 4096 2048 0 / 512 128 64 0 / 32 16 2 0", 200, 8),
        *played_from("16384 8192 2048 0 / 1024 512 256 0 / 128 64 8 2", 60, 2),
        *played_from("65536 16384 8192 0 / 2048 1024 512 0 / 128 32 8 2 / 4 2 0 0", 40, 4),
        *played_from(TIGHT_BLOCK, 16, 1),
        *played_from(TIGHT_SNAKE, 16, 1),
        board("128 16384 4096 256 / 8192 2048 512 1024 / 2 2 2 4 / 0 0 2 2"),
        *symmetries(board("8192 4096 2048 1024 / 64 128 256 512 / 4 2 2 0 / 0 0 2 0")),
    ]
    assert 40 < sum(it["exact"] for it in check(call, boards)) < len(boards) - 30


@pytest.mark.parametrize("limit", [{"depth": 1}, {"depth": 3}, {"nodes": 1000}, {"effort": 2}])
def test_limits(call, limit):
    check(call, [board(BLOCK), board(TIGHT_SNAKE), *varied_boards(30, seed=1)], **limit)


def test_other_sizes(call):
    games = [random_game(1, 600, size=size) for size in ("2x4", "3x3", "3x4", "5x5")]
    boards = [turn.board for game in games for turn in game.turns[:: 1 + game.move_count // 40]]
    check(call, [*boards, *(game.board for game in games)])
