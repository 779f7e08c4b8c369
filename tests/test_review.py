import json
from itertools import pairwise

import pytest
from helpers import board, command, random_game, varied_boards

from game2048 import Game, grades, records
from game2048.engine import Solver
from game2048.lab import make_player
from game2048.review import Reviewer, review
from game2048.review._reasons import reason


@pytest.fixture(scope="module")
def game():
    return make_player("club").play(8)


@pytest.fixture(scope="module")
def result(game):
    return review(game)


def test_grades_follow_the_loss(result):
    assert {move.grade for move in result.moves} == {"best", "good", "mistake", "blunder"}
    for move in result.moves:
        limits = (grades.BEST, grades.MISTAKE, grades.BLUNDER)
        expected = ["best", "good", "mistake", "blunder"][sum(move.loss > it for it in limits)]
        assert move.grade == expected and bool(move.reason) == move.is_flagged


def test_review_never_contradicts_the_hint(game, result):
    solver, alone = Solver(), review(game, Reviewer(judge_alone=True))
    hints = [
        (move, solver.best_move(move.board))
        for move, first_opinion in zip(result.moves, alone.moves, strict=True)
        if first_opinion.is_flagged
    ]
    assert any(hint == move.played for move, hint in hints)
    for move, hint in hints:
        assert move.is_flagged == (hint != move.played)
        if move.is_flagged:
            assert {hint, move.best} <= set(move.accepted) and move.played not in move.accepted
            is_about_as_good = Reviewer(judge_alone=True).grade(move.board, hint).loss <= 0.03
            assert (move.best == hint) == is_about_as_good


def test_a_forced_move_is_best():
    assert Reviewer().grade(board("512 256 128 64"), "down").grade == "best"


def test_luck_is_not_graded():
    games = [Game(board=board("0 32 64 128 / 16 8 16 32 / 8 16 32 64 / 16 32 64 2")) for _ in "ab"]
    games[0].move("up", (12, 2))
    games[1].move("up", (12, 4))
    assert review(games[0]).moves == review(games[1]).moves


def test_key_moments_are_few_and_from_different_slips(result):
    moments = result.key_moments
    assert 2 <= len(moments) <= 5 and all(result.moves[at].is_flagged for at in moments)
    assert all(later - earlier > grades.SAME_SLIP for earlier, later in pairwise(moments))
    assert max(result.moves[at].cost for at in moments) == max(
        move.cost for move in result.moves if move.is_flagged
    )


@pytest.mark.parametrize(
    ("rows", "played", "best", "words"),
    [
        ("0 32 64 128 / 16 8 16 32 / 8 16 32 64 / 16 32 64 128", "left", "up", "Any new tile"),
        ("0 32 64 128 / 16 8 16 4 / 8 16 32 64 / 16 32 64 128", "left", "up", "A new 2 now ends"),
        ("0 32 64 128 / 16 8 16 2 / 8 16 32 64 / 16 32 64 128", "left", "up", "A new 4 now ends"),
        ("512 64 0 0 / 0 4 0 0", "right", "left", "pulls your 512 out of its corner"),
        ("2 1024 4 8 / 0 0 0 0 / 0 2 0 0", "down", "left", "pushes your 1024 off the edge"),
        ("64 64 0 0 / 2 0 0 0", "down", "left", "passes up merging two 64s"),
        ("128 0 0 0 / 64 0 0 2", "right", "down", "splits your 128 from the 64"),
        ("32 0 0 2 / 0 0 0 64", "right", "left", "walls in a small tile, the 2"),
        ("32 0 0 0 / 0 32 0 2", "right", "left", "bring two 32s together"),
        (
            "2 2 8 4 / 8 4 2 8 / 4 8 4 2 / 8 4 2 0",
            "down",
            "left",
            "1 cell free, where left leaves 2",
        ),
        ("0 512 0 0", "right", "down", "Moving down was better."),
        ("0 512 0 2", "right", "left", "put your 512 in a corner"),
        ("0 0 0 0 / 0 512 0 2", "right", "left", "leaves your 512 in the middle"),
        ("256 64 0 0 / 0 4 0 0", "right", "left", "Moving left was better."),
    ],
)
def test_reasons(rows, played, best, words):
    assert words in reason(board(rows), played, best)


def test_a_claim_of_death_is_true():
    claims = 0
    for position in varied_boards(3000):
        for played, best in pairwise(position.legal_moves):
            if "ends the game" in (text := reason(position, played, best)):
                claims += 1
                slid = position.slide(played)[0]
                kills = [all(slid.place(c, t).is_over for c in slid.empty_cells) for t in (2, 4)]
                assert kills == ["A new 4" not in text, "A new 2" not in text]
    assert claims > 20


def test_the_command(game, result, tmp_path):
    path = tmp_path / "game.vrs"
    path.write_bytes(records.dumps_verse(game).encode("latin-1"))
    assert json.loads(command("review", path, "--json").stdout) == result.summary()
    text = command("review", "-", input=records.dumps(game)).stdout
    assert text.count("Better") == len(result.key_moments)
    assert "No mistakes" in command("review", "-", input=records.dumps(random_game(1, 0))).stdout
