"""The starter set, and the command that makes it."""

import json
from collections import Counter

import following
from helpers import command
from puzzling import STARTERS, board_of, check_reasons

from game2048.advice import grades
from game2048.engine import Solver
from game2048.rules.board import DIRECTIONS
from game2048.strategy import PRIORITY

THEMES = {*PRIORITY, "beyond"}


def check(puzzle):
    board, best, theme = board_of(puzzle), DIRECTIONS[puzzle["best"]], puzzle["theme"]
    (hint, top), (_, second), *_ = Solver().analyse(board).items()
    assert hint == best and (1 - second) ** 0.25 - (1 - top) ** 0.25 >= grades.CLEAR_LEAD, board
    wrong = [DIRECTIONS[mistake["played"]] for mistake in puzzle["mistakes"]]
    assert len(wrong) >= 2 and {best, *wrong} == set(board.legal_moves)
    check_reasons(puzzle)

    left = following.sieve(board)
    if theme == "beyond":
        assert puzzle["level"] == "hard" and best not in left[-1]
    else:
        lacking = [getattr(following, rule) for rule in PRIORITY if rule != theme]
        assert left[-1] == {best} and wrong[0] in following.sieve(board, lacking)[-1]
        assert puzzle["level"] == ("easy" if left[3] == {best} else "medium")


def test_each_starter_has_one_clearly_best_move_true_reasons_and_its_grade():
    for puzzle in STARTERS:
        check(puzzle)


def test_the_set_is_graded_and_varied():
    levels = [puzzle["level"] for puzzle in STARTERS]
    assert levels == sorted(levels, key=["easy", "medium", "hard"].index)
    assert len({puzzle["board"] for puzzle in STARTERS}) == len(STARTERS)
    is_small = [board_of(puzzle).largest_tile < 1024 for puzzle in STARTERS]
    assert all(is_small[:10]) and 2 * sum(is_small) > len(STARTERS)
    for theme in THEMES:
        answers = Counter(puzzle["best"] for puzzle in STARTERS if puzzle["theme"] == theme)
        assert answers.total() >= 8 and max(answers.values()) <= 5


def test_the_command_makes_such_puzzles(tmp_path):
    result = command("puzzles", "--each", 1, "--seed", 1000, cwd=tmp_path)
    made = json.loads((tmp_path / "puzzles.json").read_text())["puzzles"]
    assert {puzzle["theme"] for puzzle in made} == THEMES and "1 beyond" in result.stdout
    for puzzle in made:
        check(puzzle)


def test_a_file_that_cannot_be_written_is_refused_first(tmp_path):
    result = command("puzzles", tmp_path / "missing" / "puzzles.json")
    assert result.returncode == 2 and "missing" in result.stderr and not result.stdout
