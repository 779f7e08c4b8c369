"""Reasons: that they are true, that they name the cause that matters, and how they read."""

import random
import re
from itertools import permutations
from types import SimpleNamespace

import claims
import pytest
from helpers import DEAD, board, varied_boards

from game2048 import Board, Direction, Game
from game2048.advice import KINDS, Reason, chances, hint_reason, is_blunder
from game2048.advice.causes import main_cause
from game2048.advice.futures import Future
from game2048.advice.words import FEATURES, SENTENCES


def explained(position, played, best):
    """With no solver, so that these tests hold whichever network is shipped."""
    played, best = Direction(played), Direction(best)
    cause = main_cause(Future(position, played), Future(position, best), 0.1)
    why = Reason(cause.code, {"played": played, "best": best} | cause.values)
    return SimpleNamespace(
        board=position, played=played, best=best, why=why, reason=str(why), lines=[cause.worse]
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
    boards = [it for it in varied_boards(260) if len(it.empty_cells) < 5]
    for size in ("4x4", "2x4", "3x3", "3x4"):
        boards += crowded_boards(size, 32)
    cases = [(it, *ways) for it in boards for ways in list(permutations(it.legal_moves, 2))[::3]]
    seen = set()
    for case in cases + [(board(rows), played, best) for rows, played, best, _ in CAUSES]:
        move = explained(*case)
        seen |= {move.why.code, move.why.values.get("feature")}
        if move.why.code != "deep":
            claims.check(move)
            assert move.why.kind in KINDS and len(move.reason) < 125
    told = {code for code in SENTENCES if f"hint_{code}" in SENTENCES}
    assert seen >= told | set(FEATURES)


CAUSES = [
    (
        "2 2 64 4096 / 2 0 256 4096 / 16 2 512 128 / 64 16384 2 4",
        "down",
        "right",
        "leaves a tile walled in",
    ),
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
    (
        "2 512 1024 2 / 2 64 128 2048 / 8 8 64 256 / 2 2 4 16",
        "right",
        "left",
        "Left, then Up, usually merges two 64s.",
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


def test_a_corner_means_nothing_for_a_small_tile():
    assert "corner" not in explained(board("256 64 0 0 / 0 4 0 0"), "right", "left").reason


@pytest.mark.parametrize(
    ("values", "line"),
    [
        ({"left": 0.999, "right": 0.9, "down": 0.8}, "It keeps your 512 in a corner."),
        (
            {"left": 0.99, "up": 0.99, "down": 0.9, "right": 0.8},
            "It keeps your 512 in a corner. Up is as good.",
        ),
        ({"left": 0.99, "right": 0.9899}, "The directions hardly differ here."),
        ({"left": 0.02, "right": 0.0}, "Every direction loses, barring great luck."),
        ({"left": 0.02}, "It is the only move."),
    ],
)
def test_hints_line(values, line):
    assert str(hint_reason(board("512 64 0 0 / 0 0 0 0 / 0 4 0 0"), analysis(**values))) == line


def test_hints_line_is_short_on_any_board():
    assert hint_reason(board(DEAD), analysis()).code == "hint_over"
    for position in [*varied_boards(60), *crowded_boards("5x5", 8)]:
        values = {way: 0.9 - place / 10 for place, way in enumerate(position.legal_moves)}
        assert re.fullmatch(r"[A-Z][^{}]{10,62}\.", str(hint_reason(position, analysis(**values))))


def test_chances_are_plain_and_near_the_truth():
    said = chances(analysis(up=1.0, left=0.99857, down=0.34, right=0.0))
    assert list(said.values()) == ["almost none", "1 in 700", "2 in 3", "almost sure"]
    for risk in (0.97**power for power in range(400)):
        assert claims.is_about(chances(analysis(up=1 - risk))["up"], risk)


def test_a_blunder_is_a_large_rise_in_risk():
    values = analysis(up=0.9, left=0.89, down=0.3)
    assert [is_blunder(values, way) for way in Direction] == [False, False, True, False]
