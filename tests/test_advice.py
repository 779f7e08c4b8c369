"""Reasons: that they are true, that they name the cause that matters, and how they read."""

import random
import re
from itertools import permutations
from types import SimpleNamespace

import claims
import pytest
from helpers import DEAD, board, varied_boards
from learning import follower, played, turned

from game2048 import Board, Direction, Game
from game2048.advice import KINDS, chances, hint, hint_reason, is_blunder, warning
from game2048.advice.causes import main_cause
from game2048.advice.risk import is_worse
from game2048.advice.words import SENTENCES
from game2048.engine import Solver
from game2048.review import Line
from game2048.strategy import HOMES, RULES, allowed, home_of

OUTGROWN = board("0 0 0 0 / 0 32 0 0 / 2 32 0 0 / 32 4 8 2"), "down", "right", HOMES[0]


def explained(position, played, best, home=None):
    """With no solver, so that these tests hold whichever network is shipped."""
    played, best = Direction(played), Direction(best)
    cause = main_cause(position, played, best, 0.1, home)
    lines = [Line((), marked, cause.spawns) for marked in cause.marked]
    why = cause.reason
    return SimpleNamespace(
        board=position, played=played, best=best, why=why, reason=str(why), lines=lines
    )


def analysis(**values):
    return SimpleNamespace(values={Direction(way): value for way, value in values.items()})


def crowded_boards(size, count):
    """The last positions of careless games, with the larger tiles made larger still."""
    boards, luck = [], random.Random(1)
    while len(boards) < count:
        game = Game(len(boards), size=size)
        while not game.is_over:
            game.move(luck.choice(game.board.legal_moves))
        for turn in game.turns[-9:-1:2]:
            lift = luck.randint(0, 3)
            boards.append(Board(tuple(it + lift * (it > 3) for it in turn.board.ranks)))
    return boards


def test_every_sentence_is_true_of_its_board_at_every_size():
    boards = [it for it in varied_boards(120) if len(it.empty_cells) < 5]
    for size in ("4x4", "2x4", "3x3", "3x4"):
        boards += crowded_boards(size, 16)
    cases = [(it, *ways) for it in boards for ways in list(permutations(it.legal_moves, 2))[::3]]
    for home in HOMES[::3]:
        game = played(follower(home, RULES, dict.fromkeys(RULES, 0.03)), seed=1)
        for position in (turn.board for turn in game.turns[-150::4]):
            ways = permutations(position.legal_moves, 2)
            cases += [(position, *it, home) for it in ways if it[1] in allowed(position, home)]
    cases += [OUTGROWN, (board("0 0 0 0 / 4 0 0 0 / 8 2 2 0 / 32 4 2 0"), "down", "left", HOMES[0])]
    seen = set()
    for case in cases + [(board(rows), *ways) for rows, *ways, _ in CAUSES]:
        move = explained(*case)
        seen |= {move.why.code, move.why.values.get("feature")}
        if move.why.code not in ("deep", "orders"):
            claims.check(move)
            assert move.why.kind in KINDS and len(move.reason) < 125
    # A jam outweighs a gamble here. A habit's examples tell those: see test_review.py.
    told = {code for code in SENTENCES if f"hint_{code}" in SENTENCES} - {"gambles"}
    assert seen >= told | {"corner", "edge", "chain", "pair", "merge"}


CAUSES = [
    ("1024 1024 0 0", "down", "left", "Left wins the game at once"),
    ("512 64 0 0 / 0 4 0 0", "right", "left", "Right pulls your 512 out of its corner"),
    ("2 1024 4 8 / 0 0 0 0 / 0 2 0 0", "down", "left", "Down pushes your 1024 into the middle"),
    (
        "4096 2048 16 4 / 0 16 32 64 / 4 2 8 4",
        "left",
        "up",
        "After Left, a new 2 here (1 in 6) forces Down, which pulls your 4096 out of its corner.",
    ),
    (
        "32 128 256 1024 / 16 32 64 128 / 2 8 16 4 / 2 4 8 2",
        "up",
        "down",
        "Up leaves nothing to merge, so a new 2 (9 in 10) ends the game. Down leaves two 32s",
    ),
    (
        "2 2 8 4 / 16 64 16 4 / 2048 128 256 16 / 4 1024 512 256",
        "down",
        "up",
        "any new tile all but jams the board. Up leaves two 256s to merge.",
    ),
    (
        "2 8 8 2 / 4 16 32 8 / 4 4 16 256 / 16 128 256 1024",
        "down",
        "left",
        "Left lines up two 256s, and Down does not.",
    ),
]


@pytest.mark.parametrize(("rows", "played", "best", "words"), CAUSES)
def test_the_cause_that_matters_is_named(rows, played, best, words):
    move = explained(board(rows), played, best)
    assert words in move.reason
    claims.check(move)


@pytest.mark.parametrize(("rows", "played", "best", "_"), CAUSES)
def test_the_checker_refuses_a_sentence_with_a_number_changed(rows, played, best, _):
    move = explained(board(rows), played, best)
    for number in re.finditer(r"\d+", reason := move.reason):
        move.reason = f"{reason[: number.start()]}{8 * int(number[0])}{reason[number.end() :]}"
        with pytest.raises(AssertionError):
            claims.check(move)


def test_a_tile_that_is_at_home_already_is_not_said_to_get_there():
    move = explained(*OUTGROWN)
    assert move.reason == "Down makes your largest tile outside your corner, and Right does not."


def test_the_snake_is_no_reason_while_the_largest_tile_is_away_from_home():
    position = board("2 16 0 2 / 4 64 8 4 / 8 4 32 4 / 2 32 2 16")
    assert "snake" not in explained(position, "up", "down", HOMES[0]).reason


def test_a_corner_means_nothing_for_a_small_tile():
    assert "corner" not in explained(board("256 64 0 0 / 0 4 0 0"), "right", "left").reason


@pytest.mark.parametrize(
    ("values", "line"),
    [
        ({"left": 0.999, "right": 0.9, "down": 0.8}, "It keeps your 512 in a corner."),
        ({"left": 0.99, "right": 0.9899}, "The directions hardly differ here."),
        ({"left": 0.02, "right": 0.0}, "Every direction loses, barring great luck."),
        ({"left": 0.02}, "It is the only move."),
    ],
)
def test_hints_line(values, line):
    assert str(hint_reason(board("512 64 0 0 / 0 0 0 0 / 0 4 0 0"), analysis(**values))) == line


def test_hints_line_is_short_on_any_board():
    assert hint_reason(board(DEAD), analysis()).code == "hint_over"
    for position in [*varied_boards(30), *crowded_boards("5x5", 8)]:
        values = {way: 0.9 - place / 10 for place, way in enumerate(position.legal_moves)}
        assert re.fullmatch(r"[A-Z][^{}]{10,62}\.", str(hint_reason(position, analysis(**values))))


def test_chances_are_plain_and_near_the_truth():
    said = chances(analysis(up=1.0, left=0.99857, down=0.34, right=0.0))
    assert list(said.values()) == ["almost none", "1 in 700", "2 in 3", "almost sure"]
    for risk in (0.97**power for power in range(400)):
        assert claims.is_about(chances(analysis(up=1 - risk))["up"], risk)


def test_a_move_that_is_called_worse_never_has_the_same_chance():
    for risks in permutations([0.9**power for power in range(0, 120, 2)], 2):
        values = analysis(up=1 - risks[0], left=1 - risks[1])
        assert len(set(chances(values).values())) == 2 or not is_worse(*values.values.values())
    position = board("0 2 512 2 / 2 64 128 256 / 8 32 16 4 / 2 16 4 2")
    move, reason = hint(position, found := Solver().search(position))
    assert (
        "rule" in reason.values or chances(found)[reason.values["played"]] != chances(found)[move]
    )


@pytest.mark.parametrize(
    "rows",
    ["4 2 0 2 / 8 4 0 0 / 32 8 2 2 / 256 32 16 4", "8 16 4 0 / 8 32 2 0 / 64 4 0 0 / 256 2 0 0"],
)
def test_hint_follows_the_recipe_from_any_corner_and_names_the_rule(rows):
    for position, home in ((turned(board(rows), home), home) for home in HOMES):
        move, reason = hint(position, Solver().search(position), home)
        assert move in allowed(position, home)
        assert str(reason).startswith(RULES[reason.values["rule"]]["title"])
        assert home_of([position]).cells[12] == home.cells[12]


def test_hint_says_why_it_overrules_the_recipe_and_leaves_it_after_the_win():
    position = board("0 0 0 0 / 0 0 0 0 / 2 4 0 0 / 128 16 16 4")
    assert hint(position, analysis(up=0.9991, left=0.999, right=0.9)).move == "left"
    move, reason = hint(position, analysis(up=0.999, left=0.9, right=0.9))
    assert move == "up" and "outweighs the five rules" in str(reason)
    won = position.place(0, 2048)
    assert hint(won, analysis(up=0.9991, left=0.999, right=0.9), HOMES[0]).move == "up"


def test_a_win_is_hinted_with_its_risk_and_never_warned_of():
    position = board("128 8 0 32 / 32 16 64 2 / 4 4 32 128 / 1024 1024 4 8")
    found = Solver().search(position)
    move, reason = hint(position, found)
    assert move == "left" and re.match(
        r"Left wins now\. To play on it is riskier \(\d", str(reason)
    )
    assert is_blunder(found, "left") and not is_blunder(found, "left", position)
    assert warning(position, found, Direction.LEFT) is None


def test_a_warning_says_why_and_guards_the_corner():
    position = board("0 0 0 2 / 0 0 8 4 / 0 4 16 32 / 2048 1024 512 256")
    found = Solver().search(position)
    said = {way: warning(position, found, way) for way in found.values}
    assert "Up pulls your 2048 out of its corner" in str(said["up"]) and said["left"] is None


def test_a_blunder_is_a_large_rise_in_risk():
    values = analysis(up=0.9, left=0.89, down=0.3)
    assert [is_blunder(values, way) for way in Direction] == [False, False, True, False]
