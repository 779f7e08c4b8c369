"""The recipe, held to the words of the strategy page."""

import pytest
from following import sieve, turns

from game2048 import Board
from game2048.engine import Solver
from game2048.engine.boards.packed import empty_count
from game2048.engine.jit import inline
from game2048.lab import PlayerError, make_player, simulate
from game2048.lab.strategy.player import RecipePlayer
from game2048.strategy import HOMES, PRIORITY, RULES, crossed_out


def test_the_player_does_what_the_rules_say():
    deciders = set()
    for board, played in turns(make_player("recipe"), range(5)):
        left = sieve(board)
        assert played in left[-1], board
        out = {way: rule for at, rule in enumerate(PRIORITY) for way in left[at] - left[at + 1]}
        assert RecipePlayer().crossed_out(board) == crossed_out(board, HOMES[0]) == out
        deciders |= set(out.values())
    assert deciders == set(PRIORITY)


@pytest.mark.parametrize("name", PRIORITY)
def test_each_example_is_decided_by_its_own_rule_and_the_solver_agrees(name):
    example, place = RULES[name]["example"], PRIORITY.index(name)
    board, right, wrong = (
        Board.parse(example["board"]),
        example["right"][0][0],
        example["wrong"][0][0],
    )
    left = sieve(board)
    assert left[-1] == {right} and wrong in left[place] - left[place + 1]
    values = Solver(3).search(board).values
    # In the roomy examples neither move is in danger, and the solver may see nothing between them.
    assert values[right] > values[wrong] - 0.001


def test_it_wins_about_three_games_in_four():
    assert simulate("recipe", 1000, seed=5).reach_estimate(2048).low > 0.7


@pytest.mark.parametrize("firm", [0, 3])
def test_it_slips_as_often_as_told_and_never_past_a_firm_rule(firm):
    slips = chances = 0
    for board, played in turns(RecipePlayer(slips=0.2, firm=firm), range(4 if firm else 20)):
        left = sieve(board)
        assert played in left[firm]
        if len(left[-1]) == 1 < len(left[firm]):
            chances += 1
            slips += played not in left[-1]
    assert slips / chances == pytest.approx(0.2, abs=0.03)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"rules": ("home", "snek")}, "no rule 'snek'"), ({"slips": 3}, "from 0 to 1")],
)
def test_a_bad_recipe_is_named(options, message):
    with pytest.raises(PlayerError, match=message):
        RecipePlayer(**options)


def test_a_compiled_comparison_of_the_empty_cells_is_right_wherever_they_are():
    is_tight = inline(lambda board: empty_count(board) <= 3)
    for count in range(17):
        for first in range(17 - count):
            board = 0x1111111111111111 & ~((1 << 4 * count) - 1 << 4 * first)
            assert (empty_count(board), is_tight(board)) == (count, count <= 3)
