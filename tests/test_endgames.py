"""Late positions: tight endgames, the block table and the endgame network."""

import random
from collections import Counter
from functools import cache
from itertools import product

import numpy as np
import pytest
from helpers import BLOCK, MIDGAME, TIGHT_BLOCK, TIGHT_SNAKE, board, symmetries

from game2048 import Board, Direction, Game
from game2048.engine import Limit, Solver, shipped
from game2048.engine.endgame import block
from game2048.engine.endgame.block import LEVEL_BITS, LEVELS

# With its large tiles in order, the block table would answer, and for a later goal.
OUT_OF_ORDER = "8192 2048 256 0 / 4096 1024 512 0 / 128 64 4 2 / 2 2 2 2"


@pytest.mark.parametrize(
    ("text", "best", "published"),
    [(OUT_OF_ORDER, "up", 0.990791), (TIGHT_SNAKE, "right", 0.782384)],
)
def test_tight_endgames_have_the_published_values_in_every_symmetry(text, best, published):
    """The values are macroxue's."""
    position = board(text)
    slid = symmetries(position.slide(Direction(best))[0])
    for turned, expected in zip(symmetries(position), slid, strict=True):
        found = Solver().search(turned)
        assert found.exact and found.goal in (64, 128) and turned.slide(found.best)[0] == expected
        assert found.values[found.best] == pytest.approx(published, abs=1e-5)


def test_solved_values_are_those_of_a_slow_plain_solver():
    position = board("16384 8192 4096 2048 / 64 128 512 1024 / 32 16 8 2 / 4 2 0 4")

    @cache
    def chance(slid):
        if slid.ranks[:8] != position.ranks[:8] or sum(slid.tiles[8:]) > 100:
            return 0
        if slid.tiles[8] == 64:
            return 1
        total = 0
        for cell, (tile, odds) in product(slid.empty_cells, ((2, 0.9), (4, 0.1))):
            after = slid.place(cell, tile)
            total += odds * max((chance(after.slide(it)[0]) for it in after.legal_moves), default=0)
        return total / len(slid.empty_cells)

    found = Solver().search(position)
    assert found.goal == 64 and found.solved == {"left", "right"}
    for way in found.solved:
        assert found.values[way] == pytest.approx(chance(position.slide(way)[0]), abs=1e-4)


def test_close_moves_keep_their_own_chances():
    found = Solver().search(Board.parse("01011234789aedcb"))
    assert [round(100 * it, 2) for it in found.values.values()][:2] == [78.26, 77.95]


def test_a_guess_is_never_called_solved():
    found = Solver().search(board("16384 8192 4096 2 / 2048 1024 256 256 / 8 4 8 2 / 4 2 0 0"))
    # Left makes the 512 with three cells empty. Right moves the large tiles, so it is estimated.
    assert (found.goal, found.values["left"]) == (512, 1) and "right" not in found.solved
    assert not Solver().search(board(MIDGAME)).solved


@pytest.mark.parametrize(
    ("second_row", "goal"),
    [("512 256 64 4", 256), ("1024 512 64 4", 512), ("2048 1024 512 64", 1024)],
)
def test_the_goal_in_the_block_follows_from_its_least_wall(second_row, goal):
    found = Solver().search(board(f"16384 8192 4096 2 / {second_row} / 2 4 8 2 / 0 0 2 0"))
    assert found.goal == goal


def test_an_answer_does_not_depend_on_what_was_asked_before():
    game, solver = Game(3, board(TIGHT_SNAKE)), Solver()
    for _ in range(12):
        game.move(solver.best_move(game.board))
    warm = solver.search(game.board)
    Solver().search(board(OUT_OF_ORDER))
    assert warm.exact and Solver().search(game.board) == warm


def test_a_limit_on_nodes_or_depth_turns_solving_off():
    for limit in (Limit(nodes=1000), Limit(depth=2)):
        found = Solver().search(board(TIGHT_SNAKE), limit)
        assert not found.exact and found.nodes <= 1000


def test_a_tight_endgame_is_won_at_its_exact_rate():
    solver, wins = Solver(), 0
    for seed in range(20):
        game = Game(seed, board(TIGHT_BLOCK))
        while not game.is_over and game.board.largest_tile < 16384:
            game.move(solver.best_move(game.board))
        wins += not game.is_over
    assert wins >= 19


@pytest.mark.parametrize(
    "walls",
    [
        "16384 8192 4096 2 / 2048 1024 512 8",
        "16384 4096 1024 2 / 8192 2048 512 8",
        "65536 16384 4096 2 / 2048 1024 512 8",
    ],
)
def test_the_block_is_answered_from_the_table_in_every_symmetry(walls):
    found = [Solver().search(it) for it in symmetries(board(walls + " / 128 32 8 2 / 4 2 0 0"))]
    assert all(it.exact for it in found)
    assert len({round(it.values[it.best], 9) for it in found}) == 1


@pytest.mark.parametrize(
    "walls",
    [
        "16384 8192 4096 2 / 1024 2048 512 8",
        "16384 8192 4096 2 / 2048 2048 512 8",
        "16384 8192 4096 2 / 2048 512 1024 8",
    ],
)
def test_the_table_is_not_asked_where_its_goal_would_not_merge(walls):
    assert not Solver().search(board(walls + " / 128 32 8 2 / 4 2 0 0")).exact


def test_the_shipped_table_agrees_with_the_rules():
    """Each risk is the mean of the least risks after the next tile."""
    table = shipped.block_table()
    keys = table >> LEVEL_BITS
    walls = board("32768 16384 8192 0 / 4096 2048 0 0").ranks
    free = (3, *range(6, 16))

    def risk(slid, goal):
        if any(wall and wall != rank for wall, rank in zip(walls, slid.ranks, strict=True)):
            return 1.0
        if slid.tiles[6] == goal and (goal == 1024 or len(slid.empty_cells) >= 3):
            return 0.0
        key = sum(slid.ranks[cell] << 4 * at for at, cell in enumerate(free)) + (goal // 512 << 44)
        at = np.searchsorted(keys[:-1], key)
        return (table[at] % 2**LEVEL_BITS / LEVELS) ** 2 if keys[at] == key else np.nan

    checked = Counter()
    for key in random.Random(0).choices(keys[::7].tolist(), k=2000):
        ranks = dict(zip(free, (key >> 4 * at & 15 for at in range(11)), strict=True))
        slid, mean = Board([ranks.get(cell) or walls[cell] for cell in range(16)]), 0.0
        goal = 256 << (key >> 44)
        for cell, (tile, chance) in product(slid.empty_cells, ((2, 0.9), (4, 0.1))):
            after = slid.place(cell, tile)
            least = np.min([risk(after.slide(way)[0], goal) for way in after.legal_moves] or [1])
            mean += chance * least / len(slid.empty_cells)
        if not np.isnan(mean):
            assert risk(slid, goal) == pytest.approx(mean, abs=1e-3), slid
            checked[goal] += 1
    assert min(checked[goal] for goal in (256, 512, 1024)) > 10


def test_the_endgame_network_sees_only_the_order_of_tiles_from_1024_up():
    solver, rest = Solver(1, shipped.network("endgame")), " / 64 8 2 0 / 4 2 0 0"
    tops = [
        "16384 8192 4096 0 / 2048 512",
        "8192 4096 2048 0 / 1024 512",
        "16384 4096 2048 0 / 1024 512",
    ]
    first, *others = (solver.analyse(board(top + " 4 0" + rest)) for top in tops)
    assert others == [first, first]
    assert solver.analyse(board("8192 16384 4096 0 / 2048 512 4 0" + rest)) != first


def test_a_table_survives_its_file():
    part = shipped.block_table()[::97]
    assert (block.from_bytes(block.to_bytes(part, "")) == part).all()


def test_an_ordinary_board_reads_no_endgame_file(monkeypatch):
    asked, network = [], shipped.network
    monkeypatch.setattr(shipped, "network", lambda role: asked.append(role) or network(role))
    Solver().search(board("4096 2048 64 2 / 2 4 0 0"))
    assert set(asked) == {"solver"}
    Solver().search(board(BLOCK))
    assert set(asked) == {"solver", "endgame"}


def test_large_tiles_in_the_middle_of_an_edge_are_brought_to_a_corner():
    solver = Solver()
    for seed in range(6):
        game = Game(seed, board("0 16384 4096 0 / 0 512 256 0"))
        while game.move_count < 200:
            game.move(solver.best_move(game.board))
        assert max(game.board.tiles[corner] for corner in (0, 3, 12, 15)) >= 4096


def test_a_wall_moves_only_when_solved_play_has_little_hope():
    walls = "16384 8192 4096 2048 / 128 256 512 1024 / "
    assert Solver().search(board(walls + "64 32 4 2 / 2 2 2 0")).exact
    assert Solver().best_move(board(walls + "64 32 8 2 / 4 2 4 2")) == "down"
