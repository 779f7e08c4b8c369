"""Late positions: tight endgames, the block table and the endgame network."""

import random

import numpy as np
import pytest
from helpers import BLOCK, TIGHT_BLOCK, TIGHT_SNAKE, board, symmetries

from game2048 import Board, Direction, Game
from game2048.engine import Limit, Solver, _block, _shipped, _tight


@pytest.mark.parametrize(
    ("text", "best", "published"), [(TIGHT_BLOCK, "up", 0.990791), (TIGHT_SNAKE, "right", 0.782384)]
)
def test_tight_endgames_have_the_published_values_in_every_symmetry(text, best, published):
    """The values are macroxue's."""
    position = board(text)
    slid = symmetries(position.slide(Direction(best))[0])
    for turned, expected in zip(symmetries(position), slid, strict=True):
        found = Solver().search(turned)
        assert found.exact and turned.slide(found.best)[0] == expected
        assert found.values[found.best] == pytest.approx(published, abs=1e-5)


def test_an_answer_does_not_depend_on_what_was_asked_before():
    game, solver = Game(3, board(TIGHT_SNAKE)), Solver()
    for _ in range(12):
        game.move(solver.best_move(game.board))
    warm = solver.search(game.board)
    _tight._memory.cache_clear()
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


def test_the_block_is_answered_from_the_table_in_every_symmetry():
    found = [Solver().search(turned) for turned in symmetries(board(BLOCK))]
    assert all(it.exact for it in found)
    assert len({round(it.values[it.best], 9) for it in found}) == 1


def test_the_shipped_table_agrees_with_the_rules():
    """Each risk is the discounted mean of the least risks after the next tile."""
    table = _shipped.block_table()
    walls = board("16384 8192 4096 0 / 512 1024 2048 0").ranks
    free = (3, 7, *range(8, 16))

    def risk(slid):
        if any(wall and wall != rank for wall, rank in zip(walls, slid.ranks, strict=True)):
            return 1.0
        key = sum(slid.ranks[cell] << 4 * at for at, cell in enumerate(free))
        at = np.searchsorted(table.keys[:-1], key)
        return ((table.levels[at] + 0.5) / _block.LEVELS) ** 2 if table.keys[at] == key else None

    checked = 0
    for key in random.Random(0).choices(table.keys.tolist(), k=600):
        ranks = dict(zip(free, (key >> 4 * at & 15 for at in range(10)), strict=True))
        slid, mean = Board([ranks.get(cell) or walls[cell] for cell in range(16)]), 0.0
        for cell in slid.empty_cells:
            for tile, chance in ((2, 0.9), (4, 0.1)):
                after = slid.place(cell, tile)
                risks = [risk(after.slide(way)[0]) for way in after.legal_moves]
                least = None if None in risks else min(risks, default=1.0)
                step = np.nan if least is None else least * (119 / 120 if least < 1 else 1)
                mean += chance * step / len(slid.empty_cells)
        if not np.isnan(mean):
            assert risk(slid) == pytest.approx(mean, abs=3e-4), slid
            checked += 1
    assert checked > 10


def test_a_table_survives_its_file():
    table = _shipped.block_table()
    part = _block.BlockTable(table.keys[::97], table.levels[::97])
    for before, after in zip(part, _block.from_bytes(_block.to_bytes(part, "")), strict=True):
        assert (before == after).all()


def test_an_ordinary_board_reads_no_endgame_file(monkeypatch):
    asked, network = [], _shipped.network
    monkeypatch.setattr(_shipped, "network", lambda role: asked.append(role) or network(role))
    Solver().search(board("4096 2048 64 2 / 2 4 0 0"))
    assert set(asked) == {"solver"}
    Solver().search(board(BLOCK))
    assert set(asked) == {"solver", "endgame"}


def test_a_64_in_the_networks_own_snake_is_left_to_search():
    familiar = "8192 4096 2048 1024 / 64 128 256 512 / 4 2 2 0 / 0 0 2 0"
    unfamiliar = "8192 2048 512 128 / 4096 1024 256 64 / 0 2 2 4 / 0 2 0 0"
    for text, is_exact in ((familiar, False), (unfamiliar, True)):
        assert {Solver().search(it).exact for it in symmetries(board(text))} == {is_exact}


def test_a_wall_moves_only_when_solved_play_has_little_hope():
    walls = "16384 8192 4096 2048 / 128 256 512 1024 / "
    assert Solver().search(board(walls + "64 32 4 2 / 2 2 2 0")).exact
    assert Solver().best_move(board(walls + "64 32 8 2 / 4 2 4 2")) == "down"
