"""The recipe, held to the words of the strategy page."""

import pytest

from game2048.engine._jit import inline
from game2048.engine._packed import empty_count
from game2048.lab import PlayerError, make_player, simulate
from game2048.lab._recipe import RECIPE, RecipePlayer

SNAKE = (12, 13, 14, 15, 11, 10, 9, 8, 4, 5, 6, 7)


def alive(after, way):
    if after.tiles.count(0) > 1:
        return 10
    cell = after.tiles.index(0)
    return sum(odds for tile, odds in ((2, 9), (4, 1)) if after.place(cell, tile).legal_moves)


def home(after, way):
    return way != "up" and after.tiles[12] == after.largest_tile


def gap(after, way):
    rows = list(after.rows)
    while not any(rows[0]):
        del rows[0]
    return sum(row.count(0) for row in rows) != 1


def now(after, way):
    return [after.tiles[cell] for cell in SNAKE]


def snake(after, way):
    seconds = [after.slide(second)[0] for second in ("left", "down", "right")]
    return max(now(board, way) for board in (after, *seconds))


def sieve(board, rules=(alive, home, gap, snake, now)):
    """The directions left at first and after each rule, worked out apart from the player."""
    left = [set(board.legal_moves)]
    for rule in rules:
        worth = {way: rule(board.slide(way)[0], way) for way in left[-1]}
        left.append({way for way in worth if worth[way] == max(worth.values())})
    return left


def turns(player, seeds):
    for seed in seeds:
        game = player.play(seed)
        boards = [game.start, *(turn.board for turn in game.turns)]
        yield from zip(boards, (turn.direction for turn in game.turns), strict=False)


def test_the_player_does_what_the_rules_say():
    deciders = set()
    for board, played in turns(make_player("recipe"), range(5)):
        left = sieve(board)
        assert played in left[-1], board
        deciders |= {rule for at, rule in enumerate(RECIPE) if left[at] != left[at + 1]}
    assert deciders == set(RECIPE)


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
