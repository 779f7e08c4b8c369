"""The solver on boards other than 4×4."""

from itertools import product

import numpy as np
import pytest
from helpers import command, random_game

from game2048 import Board, Game
from game2048.data.shipped import shipped_network
from game2048.engine import Network, Recipe, Solver
from game2048.lab import make_player, simulate

SMALL = ("2x4", "3x3", "3x4")


def boards_of(size):
    return [turn.board for seed in range(3) for turn in random_game(seed, 200, size=size).turns]


@pytest.mark.parametrize("size", [*SMALL, "5x5"])
def test_exactly_the_legal_moves_are_rated_one_by_one_and_in_arrays(size):
    solver, boards = Solver(2), boards_of(size)[::3]
    found = [solver.analyse(it) for it in boards]
    assert [set(it) for it in found] == [set(it.legal_moves) for it in boards]
    ranks = np.reshape([it.ranks for it in boards], (-1, int(size[0]), int(size[2])))
    expected = [[it.get(way, np.nan) for way in ("up", "right", "down", "left")] for it in found]
    np.testing.assert_array_equal(solver.values(ranks, size), expected)


@pytest.mark.parametrize("size", SMALL)
def test_a_second_move_of_search_follows_the_rules(size):
    network = Network.load(shipped_network(size))
    shallow, deep = Solver(1, network), Solver(2, network)
    for position in boards_of(size)[::9]:
        for way, value in deep.analyse(position).items():
            slid, risk = position.slide(way)[0], 0
            for cell, (tile, chance) in product(slid.empty_cells, [(2, 0.9), (4, 0.1)]):
                replies = shallow.analyse(slid.place(cell, tile)).values()
                risk += chance * (network.discount * (1 - max(replies)) if replies else 1)
            assert 1 - value == pytest.approx(risk / len(slid.empty_cells))


@pytest.mark.parametrize(("size", "least"), [("2x4", 1500), ("3x3", 4000), ("3x4", 25_000)])
def test_each_small_network_plays_well(size, least):
    assert simulate("solver-1", 100, size=size).mean_score > least


def test_the_wide_layout_is_as_the_docs_describe():
    network = Network.load(shipped_network("3x4"))
    tuples = ("012456", "012345", "014589", "12569a", "045678", "012458", "014567", "012356")
    for position in boards_of("3x4")[::20]:
        for way, value in Solver(1, network).analyse(position).items():
            grid, total = np.reshape(position.slide(way)[0].ranks, (3, 4)), 0
            for view, (table, cells) in product(
                (grid, grid[::-1], grid[:, ::-1], grid[::-1, ::-1]), enumerate(tuples)
            ):
                key = sum(int(view.flat[int(it, 16)]) << 4 * int(it, 16) for it in cells)
                place = (key * 0x9E3779B1 + (key >> 32) * 0x85EBCA6B) % 2**32 >> 12
                total += int(network.weights[(table << 20) + place])
            assert 1 - value == pytest.approx(1 / (1 + np.exp(np.clip(total / 128, -8, 24))))


def test_compiled_games_are_those_of_the_solver():
    played, solver = make_player("solver-2", size="3x3").play(4), Solver(2)
    game = Game(4, size="3x3")
    while not game.is_over:
        game.move(solver.best_move(game.board))
    assert (game.board, game.score) == (played.board, played.score)


def test_the_look_ahead_lasts_on_5x5():
    game, solver = Game(1, size="5x5"), Solver()
    while not game.is_over and game.board.largest_tile < 1024:
        game.move(solver.best_move(game.board))
    assert not game.is_over


def chance_of_lasting(slid, moves):
    if len(slid.empty_cells) > moves:
        return 1
    total = 0
    for cell, (tile, chance) in product(slid.empty_cells, [(2, 0.9), (4, 0.1)]):
        after = slid.place(cell, tile)
        replies = (chance_of_lasting(after.slide(way)[0], moves - 1) for way in after.legal_moves)
        total += chance * max(replies, default=0)
    return total / len(slid.empty_cells)


def test_a_5x5_value_is_the_exact_chance_of_lasting_its_horizon():
    position = Board.parse("1024118354671931364142413", "5x5")
    found = Solver().search(position)
    exact = {it: chance_of_lasting(position.slide(it)[0], found.horizon) for it in found.values}
    assert found.values == pytest.approx(exact)
    assert found.best == "down" and min(found.values.values()) < 0.6


def test_a_trained_network_knows_its_size(tmp_path):
    output = tmp_path / "small.gz"
    command("train", output, "--moves", 0.3, "--size", "2x4", "--horizon", 30, "--jobs", 1)
    assert Network.load(output).size == "2x4"
    assert simulate(Solver(1, output), 100, size="2x4").mean_score > 500
    with pytest.raises(ValueError, match="this network is for 2x4, not 4x4"):
        Solver(1, output).best_move(Board.parse("2 0 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0"))
    with pytest.raises(ValueError, match="no network covers 5x5"):
        Recipe(1, size="5x5")
