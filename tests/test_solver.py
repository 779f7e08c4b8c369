import os
import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import numpy as np
import pytest
from helpers import DEAD, MIDGAME, board, command, varied_boards

from game2048 import Board, Direction, Game
from game2048.data.shipped import shipped_network
from game2048.engine import Limit, Solver
from game2048.engine.boards import exact, packed
from game2048.engine.network.tuples import TUPLES, UNIT
from game2048.rules.spawn import spawn


def pack(position):
    return int(
        np.array(sum(r << 4 * c for c, r in enumerate(position.ranks)), np.uint64).view("i8")
    )


def plain_risk(network, slid, depth):
    """Expectimax and the network, written the obvious way."""
    if depth == 1:
        grid = np.reshape(slid.ranks, (4, 4))
        views = [np.rot90(side, turns).ravel() for side in (grid, grid.T) for turns in range(4)]
        total = sum(
            int(
                network.weights[
                    (table << 20) + sum(int(v[c]) << 4 * i for i, c in enumerate(cells))
                ]
            )
            for v in views
            for table, cells in enumerate(TUPLES)
        )
        return 1 / (1 + np.exp(np.clip(total / UNIT, -8, 24)))
    total = 0
    for cell, (tile, chance) in product(slid.empty_cells, [(2, 0.9), (4, 0.1)]):
        after = slid.place(cell, tile)
        risks = [plain_risk(network, after.slide(way)[0], depth - 1) for way in after.legal_moves]
        total += chance * (network.discount * min(risks) if risks else 1)
    return total / len(slid.empty_cells)


@pytest.mark.parametrize(("depth", "count"), [(1, 40), (2, 10), (3, 2)])
def test_values_are_those_of_plain_expectimax(depth, count):
    solver = Solver(depth, shipped_network("solver"))
    tight = [b for b in varied_boards(300) if b.largest_tile < 2**13 and len(b.empty_cells) < 4]
    for position in tight[:count]:
        expected = {
            way: 1 - plain_risk(solver.network, position.slide(way)[0], depth)
            for way in position.legal_moves
        }
        assert solver.analyse(position) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(("code", "crowd"), [(MIDGAME, 0), ("000012306789cba9", 2)])
def test_a_shipped_networks_chances_are_calibrated(code, crowd):
    network, position = Solver().network, Board.parse(code)
    offset, _, hidden, odds, crowding = network.calibration
    for way, value in Solver(1).analyse(position).items():
        living = 1 / plain_risk(network, position.slide(way)[0], 1) - 1
        risk = 1 / (1 + living * np.exp(offset) / (odds * crowding**crowd))
        assert 1 - value == pytest.approx(1 - (1 - risk) * (1 - hidden * risk**3), rel=0.01)


def test_more_effort_searches_more():
    position = board("0 32 64 128 / 16 8 16 32 / 0 16 4 64 / 16 2 256 1024")
    usual, deeper = (Solver().search(position, Limit(effort=it)) for it in (1, 5))
    assert deeper.nodes > 2 * usual.nodes


def test_node_counts_are_pinned():
    """Any change to the search or the network shows here. Remeasure the docs when it does."""
    assert [Solver(depth).search(board(MIDGAME)).nodes for depth in (1, 2, 4, None)] == [
        3,
        55,
        10032,
        524,
    ]


def test_exactly_the_legal_moves_are_rated_up_to_131072():
    solver = Solver(2)
    for position in varied_boards(3000):
        assert set(solver.analyse(position)) == set(position.legal_moves), position


@pytest.mark.parametrize("tile", [1024, 32768, 65536])
def test_the_only_way_out_is_found(tile):
    position = board(f"{tile} {tile} 16 8 / 2 4 8 16 / 4 8 16 32 / 8 16 32 64")
    assert Solver().best_move(position) in ("left", "right")


@pytest.mark.parametrize("top", ["ced", "dec", "edc", "cde"])
def test_a_finished_block_is_merged_whatever_its_order(top):
    for seed in range(12):
        game = Game(seed, Board.parse(f"{top}1ba9912010000"))
        while game.board.largest_tile < 32768:
            game.move(Solver().best_move(game.board))
            assert game.move_count < 80, seed


def test_lines_can_be_played_on_the_true_board():
    halved = [it for it in varied_boards(600) if it.largest_tile > 16384]
    for start in [Board.parse("fed1cba945784101"), Board.parse("fedc89ab65441001"), *halved]:
        for line in Solver().search(start, Limit(nodes=20_000)).lines.values():
            position = start
            for direction, tile in line:
                assert direction in position.legal_moves, start
                position = position.slide(direction)[0]
                assert not tile or tile.cell in position.empty_cells, start
                position = position.place(*tile) if tile else position


def test_a_move_that_dies_at_once_is_avoided():
    position = board("0 32 64 128 / 16 8 16 32 / 8 16 32 64 / 16 32 64 128")
    values = Solver().analyse(position)
    assert values["left"] == pytest.approx(0) and next(iter(values)) == "up"


def test_no_move_when_the_game_is_over():
    assert Solver().best_move(board(DEAD)) is None


def test_answers_repeat_across_threads_and_pickles():
    solver, positions = Solver(), varied_boards(20)
    expected = [solver.analyse(position) for position in positions]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(pickle.loads(pickle.dumps(solver)).analyse, positions)) == expected


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="depth must be from 1 to 6"):
        Solver(0)
    with pytest.raises(ValueError, match="effort must be from 1 to 10"):
        Limit(effort=11)
    with pytest.raises(TypeError, match="takes a Board"):
        Solver().best_move(MIDGAME)


def test_compiled_moves_follow_the_rules():
    for number, position in enumerate(varied_boards(1500)):
        legal = exact.legal_bits((4, 4), np.array(position.ranks, np.uint8))
        assert legal == sum(1 << list(Direction).index(way) for way in position.legal_moves)
        for index, way in enumerate(Direction):
            slid, points = position.slide(way)
            ranks = np.array(position.ranks, np.uint8)
            assert (exact.slide((4, 4), ranks, index), tuple(ranks)) == (points, slid.ranks)
            if slid == position:
                continue
            seed = 2**52 + number
            after = slid.place(*spawn(slid, seed, number))
            exact.add_spawn(ranks, seed, number)
            assert tuple(ranks) == after.ranks
            if slid.largest_tile <= 32768:
                assert packed.slides(pack(position))[index] == pack(slid)
                assert packed.points(pack(position), index) == points
                assert packed.add_spawn(pack(slid), seed, number) == pack(after)


def test_a_fresh_cache_then_a_warm_one_then_none_at_all(tmp_path):
    """On 5×5, which compiles in a fifth of the time."""
    position = Board.parse("1024118354671931364142413", "5x5")

    def hint(cache):
        environment = os.environ | {"NUMBA_CACHE_DIR": str(cache)}
        return command("hint", position.code, "--size", "5x5", env=environment)

    (tmp_path / "file").touch()
    first, second, unwritable = hint(tmp_path), hint(tmp_path), hint(tmp_path / "file" / "cache")
    assert "Compiling" in first.stderr and not second.stderr
    assert first.stdout == second.stdout == unwritable.stdout
    assert first.stdout.split()[0] == Solver().best_move(position)


def test_a_death_that_the_network_cannot_see_is_counted():
    # After up, a 4 on the second empty cell leaves only moves that a 2 then kills.
    values = Solver().analyse(board("1024 2048 4096 8192 / 512 256 128 64 / 0 8 16 32 / 2 0 2 4"))
    assert values["up"] < 1 - 0.05 * 0.9 * 0.98 and next(iter(values)) != "up"


def test_a_solver_cannot_be_relabelled():
    with pytest.raises(AttributeError):
        Solver(1).depth = 2
