import json
from dataclasses import replace
from itertools import pairwise

import claims
import pytest
from helpers import FIXTURES, MIDGAME, board, command, random_game

from game2048 import Direction, Game, records
from game2048.advice import KINDS, Reason, grades, is_blunder
from game2048.engine import Solver
from game2048.lab import make_player
from game2048.review import Grade, GradedMove, Line, Review, Reviewer, review
from game2048.review.story import turning_point

GAMBLE = "32 128 256 1024 / 16 32 64 128 / 2 8 16 4 / 2 4 8 2"


@pytest.fixture(scope="module")
def games():
    weak = [random_game(seed) for seed in range(3)]
    return [
        *weak,
        *(make_player("club").play(seed) for seed in (4, 8)),
        make_player("strong").play(2),
    ]


@pytest.fixture(scope="module")
def results(games):
    return [review(game) for game in games]


@pytest.fixture(scope="module")
def explained(results):
    return [move for result in results for move in result.moves if move.lines]


def test_review_has_hints_voice(results):
    solver = Solver()
    faulted = [move for result in results for move in result.moves if move.grade != "best"]
    assert {move.grade for move in faulted} == {"good", "mistake", "blunder"}
    for move in faulted:
        analysis = solver.search(move.board)
        assert move.best == analysis.best != move.played
        assert move.is_flagged == (move.loss >= grades.MISTAKE)
        assert (move.grade == "blunder") == is_blunder(analysis, move.played)
        assert move.reason or not move.is_flagged


def test_reasons_are_true_and_nine_in_ten_name_a_cause(results, explained):
    for move in explained:
        if move.why.code != "deep":
            claims.check(move)
    moments = [result.moves[at] for result in results for at in result.key_moments]
    assert sum(move.why.code != "deep" for move in moments) >= 0.85 * len(moments)


def test_lines_can_be_played_and_a_retry_takes_the_better_move(explained):
    for move in explained:
        assert move.best in move.accepted and move.played not in move.accepted
        for line, first in zip(move.lines, (move.played, move.best), strict=True):
            game = Game(board=move.board)
            assert all(game.move(*step) for step in line.steps) and line.steps[0][0] == first
            assert not line.spawns or line.steps[0].spawn.cell in line.spawns


def test_the_better_line_stops_short_of_a_deadly_tile():
    move = Reviewer().grade(board("2 128 4 2 / 4 16 32 16 / 4 8 256 8 / 4 16 8 2"), "up")
    assert move.lines[1].steps == (("down", None),)


def test_each_lost_game_has_a_turning_point_before_its_death_and_a_lesson(results):
    for result in results:
        assert result.turning_point in result.key_moments
        assert result.turning_point < len(result.moves) - 1
        assert result.moves[result.turning_point].safety >= 0.6
        assert len(result.key_moments) <= grades.KEY_MOMENTS
        assert result.lesson.kind in {result.moves[at].kind for at in result.key_moments}
        assert KINDS[result.lesson.kind]["remedy"] in str(result.lesson)
    assert sum(len(result.key_moments) for result in results) >= 3 * len(results)


def story(length, marks):
    """Graded moves from {index: (safety from there on, cost, a reason's code and feature)}."""
    moves, safety = [], 0.99
    for index in range(length):
        safety, cost, *why = marks.get(index, (safety, 0.0))
        move = GradedMove(
            board(MIDGAME), Direction.UP, Direction.UP, Grade.BEST, 0, 0, safety=safety
        )
        if why:
            reason, line = Reason(why[0], {"feature": why[-1]}), Line((), (), ())
            move = replace(move, grade=Grade.MISTAKE, cost=cost, why=reason, lines=(line, line))
        moves.append(move)
    return tuple(moves)


def test_the_turning_point_is_the_mistake_that_the_game_never_got_over():
    marks = {50: (0.99, 0.5, "ends"), 280: (0.99, 0.1, "spoils", "corner"), 281: (0.97, 0)}
    moves = story(300, marks | {285: (0.6, 0), 299: (0.5, 0.4, "ends")})
    assert turning_point(moves) == (280, None)
    assert Review(0, moves, 280).key_moments == (50, 280, 299)


def test_bad_luck_is_called_so_only_when_no_mistake_follows():
    marks = {50: (0.99, 0.5, "ends"), 290: (0.4, 0)}
    assert turning_point(story(300, marks)) == (289, Reason("unlucky"))
    slipped = story(300, marks | {295: (0.4, 0.2, "ends")})
    assert turning_point(slipped) == (289, Reason("tightens"))


def test_a_game_of_hints_that_is_lost_was_bad_luck():
    start, solver = board("4096 8 2048 16 / 32 1024 4 512 / 256 2 128 8 / 0 0 0 0"), Solver()
    game = Game(1, start)
    while not game.is_over:
        slid = game.board.slide(way := solver.best_move(game.board))[0]
        spawns = [(cell, tile) for cell in slid.empty_cells for tile in (2, 4)]
        outlooks = [max(solver.analyse(slid.place(*it)).values(), default=0) for it in spawns]
        game.move(way, spawns[outlooks.index(min(outlooks))])
    result = review(game)
    assert {move.grade for move in result.moves} == {"best"}
    assert result.key_moments == (result.turning_point,) and "bad luck" in str(result.lesson)
    assert "went against you" in result.moves[result.turning_point].reason


def test_moments_are_varied_and_apart_and_a_habit_outweighs_one_blunder():
    marks = dict.fromkeys(range(20, 200, 8), (0.99, 0.2, "spoils", "corner"))
    marks |= {210: (0.99, 0.9, "ends"), 240: (0.99, 0.05, "misses", "pair")}
    result = Review(0, story(300, marks))
    assert result.lesson.kind == "corner" and {210, 240} < set(result.key_moments)
    assert all(b - a > grades.SAME_SLIP for a, b in pairwise(result.key_moments))


def test_haste_is_named_only_when_the_times_show_it():
    moves = story(100, dict.fromkeys(range(0, 100, 10), (0.99, 0.1, "ends")))

    def lesson(mistake_ms):
        times = [mistake_ms(at) if at % 10 == 0 else 500 + at for at in range(100)]
        return str(Review(0, moves, None, tuple(times)).lesson)

    assert "quicker" in lesson(lambda at: 200)
    for unhurried in (lambda at: 900, lambda at: 200 + 8 * at, lambda at: None):
        assert "quicker" not in lesson(unhurried)


def test_a_forced_move_is_best_and_a_blocked_one_is_refused():
    assert Reviewer().grade(board("512 256 128 64"), "down").grade == "best"
    with pytest.raises(ValueError, match="up moves nothing"):
        Reviewer().grade(board("512 256 128 64"), "up")


def test_luck_is_not_graded():
    games = [Game(board=board(GAMBLE)) for _ in "ab"]
    games[0].move("up", (12, 2))
    games[1].move("up", (12, 4))
    assert review(games[0]).moves == review(games[1]).moves
    assert review(games[0]).moves[0].grade == "blunder"


@pytest.mark.parametrize("judge_alone", [False, True])
@pytest.mark.parametrize("judge", [None, FIXTURES / "v1" / "network.safetensors.gz"])
def test_another_network_can_screen(judge, judge_alone):
    move = Reviewer(judge, judge_alone=judge_alone).grade(board(GAMBLE), "up")
    assert move.is_flagged and "ends the game" in move.reason


@pytest.mark.parametrize("size", ["2x4", "3x3", "3x4"])
def test_small_boards_get_a_lesson_and_true_reasons(size):
    for seed in range(3):
        result = review(random_game(seed, size=size))
        assert result.turning_point in result.key_moments and result.lesson.kind in KINDS
        for move in result.moves:
            if move.kind:
                assert move.best == Solver().best_move(move.board)
                claims.check(move)


def test_the_largest_board_is_not_covered():
    with pytest.raises(ValueError, match="does not cover 5x5"):
        review(Game(size="5x5"))


def test_the_command(games, results, tmp_path):
    game, result, path = games[3], results[3], tmp_path / "game.vrs"
    path.write_bytes(records.dumps_verse(game).encode("latin-1"))
    summary = json.loads(command("review", path, "--json").stdout)
    assert summary == result.summary() and summary["lesson"] == str(result.lesson)
    text = command("review", "-", input=records.dumps(game)).stdout
    assert text.isascii() and "turning point" in text
    for words in (str(result.lesson), *(result.moves[at].reason for at in result.key_moments)):
        assert words in text.replace("\n", " ")
    assert "No mistakes" in command("review", "-", input=records.dumps(random_game(1, 0))).stdout
