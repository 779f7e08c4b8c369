import json
import re
from dataclasses import replace
from itertools import pairwise

import claims
import pytest
from helpers import MIDGAME, board, command, last_moves, random_game
from learning import follower, played

from game2048 import Board, Direction, Game, records
from game2048.advice import KINDS, Reason, grades, hint, is_blunder
from game2048.advice.hints import hinted_move
from game2048.engine import Solver
from game2048.lab import make_player
from game2048.review import Grade, GradedMove, Line, Review, Reviewer, review
from game2048.review.story import turning_point
from game2048.strategy import HOMES, RULES, allowed, recent_home

GAMBLE = "32 128 256 1024 / 16 32 64 128 / 2 8 16 4 / 2 4 8 2"


@pytest.fixture(scope="module")
def games():
    weak = [random_game(seed) for seed in range(3)]
    club = [last_moves(make_player("club").play(seed), 300) for seed in (4, 8)]
    return [*weak, *club, last_moves(make_player("strong").play(2), 200)]


@pytest.fixture(scope="module")
def results(games):
    return [review(game) for game in games]


@pytest.fixture(scope="module")
def explained(results):
    return [move for result in results for move in result.moves if move.lines]


def test_review_and_hint_never_differ(games, results):
    solver, grades_seen = Solver(), set()
    for game, result in zip(games, results, strict=True):
        for index, move in enumerate(result.moves):
            if index % 3 and index not in result.key_moments:
                continue
            analysis = solver.search(move.board)
            home = result.home if index in result.examples else recent_home(game, index)
            hinted = hinted_move(move.board, analysis, home)
            assert move.best == (move.played if move.grade == "best" else hinted)
            assert move.grade == "best" or move.played != hinted
            assert (move.grade == "blunder") == is_blunder(analysis, move.played, move.board)
            assert move.reason or not move.is_flagged
            assert move.safety == analysis.values[analysis.best]
            grades_seen.add(move.grade)
    assert grades_seen == set(Grade)


def test_a_late_mistake_that_a_short_search_would_pass_is_found():
    game = Game(board=Board.parse("1dcb477a21313100"))
    game.move("right")
    for move in (review(game).moves[0], Reviewer().grade(game.start, "right")):
        assert move.is_flagged and move.best == hint(game.start, Solver().search(game.start)).move


def test_a_win_is_never_a_blunder():
    game = Game(board=board("128 8 0 32 / 32 16 64 2 / 4 4 32 128 / 1024 1024 4 8"))
    game.move("left")
    assert review(game).moves[0].grade == "best" and review(game).habit is None


def test_reasons_are_true_and_nine_in_ten_name_a_cause(results, explained):
    for move in explained:
        if move.why.code not in ("deep", "orders"):
            claims.check(move)
    moments = [result.moves[at] for result in results for at in result.key_moments]
    assert sum(move.why.code != "deep" for move in moments) >= 0.9 * len(moments) >= 10


@pytest.mark.parametrize(("rule", "home"), list(zip(RULES, HOMES[1:], strict=False)))
def test_a_planted_flaw_is_named_counted_and_shown(rule, home):
    game = played(follower(home, RULES, {rule: 1 if rule == "alive" else 0.3}), seed=2)
    result = review(game)
    assert (result.habit.rule, result.home) == (rule, home) and result.examples
    assert result.lesson.startswith(RULES[rule]["title"]) and set(result.examples) <= set(
        result.key_moments
    )
    for index in result.examples:
        move = result.moves[index]
        assert KINDS[move.kind]["rule"] == rule or move.why.code in ("feeds", "holds")
        assert index < game.move_count - grades.ENDING or rule == "alive"
        claims.check(move)


def test_the_recipe_the_solver_and_hints_have_no_weak_habit():
    solver = Solver()
    players = (
        follower(HOMES[5], RULES),
        lambda game, _: solver.best_move(game.board),
        lambda game, _: hinted_move(game.board, solver.search(game.board), recent_home(game)),
    )
    for player in players:
        result = review(played(player, seed=1))
        assert result.habit is None and result.lesson.startswith("No weak habit.")


def test_no_moment_beside_a_habit_shows_its_opposite(results):
    taught = [result for result in results if result.habit]
    # A largest tile that sits in the middle all game gives no board to show.
    assert sum(bool(result.examples) for result in taught) >= 4
    for result in taught:
        for move in (result.moves[at] for at in {*result.key_moments} - {*result.examples}):
            assert move.best in allowed(move.board, result.home, [result.habit.rule])


def test_a_player_with_no_corner_is_told_that_first(results):
    for result in results[:3]:
        assert re.match(
            r"Stay home\. Your largest tile was in a corner on only \d+%", result.lesson
        )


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


def test_lines_can_be_played_where_the_solver_sees_large_tiles_halved():
    move = Reviewer().examine(position := Board.parse("fed1cba945784101"), "left")
    for line in move.lines:
        game = Game(board=position)
        assert all(game.move(*step) for step in line.steps)


def test_a_turning_point_has_a_better_move_to_compare(results):
    turned = [result for result in results if result.turning_point is not None]
    for result in turned:
        assert result.turning_point in result.key_moments
        assert all(result.moves[at].lines for at in result.key_moments)
        assert len(result.key_moments) <= grades.KEY_MOMENTS
    assert len(turned) >= 4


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
    assert turning_point(moves) == 280
    assert Review(0, moves, 280).key_moments == (50, 280, 299)


def test_an_endgames_lower_chance_is_no_decline():
    """Its goal is harder than mere survival, so the slip just before it was got over."""
    marks = {235: (0.99, 0.1, "spoils", "corner"), 236: (0.98, 0), 240: (0.8, 0), 290: (0.1, 0)}
    moves = story(300, marks)
    assert turning_point(moves) == 235
    assert turning_point([*moves[:240], *(replace(it, goal=128) for it in moves[240:])]) is None


def test_a_retry_takes_either_move_on_a_symmetric_board():
    move = Reviewer().grade(board("2 0 0 2 / 8 8 0 0 / 16 16 8 0 / 256 16 8 2"), "right")
    assert set(Reviewer().example(move, "snake", HOMES[0]).accepted) == {"left", "down"}


def test_bad_luck_is_called_so_only_when_no_mistake_follows():
    marks = {50: (0.99, 0.5, "ends"), 290: (0.4, 0)}
    assert turning_point(story(300, marks)) is None
    slipped = story(300, marks | {295: (0.4, 0.2, "ends")})
    assert turning_point(slipped) == 295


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
    assert not result.key_moments and result.turning_point is None and "bad luck" in result.lesson


def test_moments_are_the_costliest_and_apart():
    marks = dict.fromkeys(range(20, 200, 8), (0.99, 0.2, "spoils", "corner"))
    moments = Review(0, story(300, marks | {210: (0.99, 0.9, "ends")})).key_moments
    assert 210 in moments and len(moments) == grades.KEY_MOMENTS
    assert all(b - a > grades.SAME_SLIP for a, b in pairwise(moments))


def test_a_solved_move_that_gave_much_away_outranks_a_slip_on_a_safe_board():
    moves = [*story(99, {20: (0.9997, 0.1, "ends"), 25: (0.77, 0.02, "ends")})]
    moves[25] = replace(moves[25], value=0.74, exact=True)
    assert Review(0, tuple(moves)).key_moments == (25,)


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


@pytest.mark.parametrize("size", ["2x4", "3x3", "3x4"])
def test_small_boards_get_key_moments_and_true_reasons(size):
    for seed in range(3):
        result = review(random_game(seed, size=size))
        assert result.key_moments and result.habit is None and "habit" not in result.lesson
        for move in result.moves:
            if move.kind:
                assert move.best == Solver().best_move(move.board)
                claims.check(move)


def test_the_largest_board_is_not_covered():
    with pytest.raises(ValueError, match="does not cover 5x5"):
        review(Game(size="5x5"))


def test_the_command(games, results, tmp_path):
    game, result, path = games[0], results[0], tmp_path / "game.vrs"
    path.write_bytes(records.dumps_verse(game).encode("latin-1"))
    summary = json.loads(command("review", path, "--json").stdout)
    assert summary == result.summary() and summary["lesson"] == result.lesson
    assert summary["habit"] == result.habit.rule
    text = command("review", "-", input=records.dumps(game)).stdout
    assert text.isascii() and "Played" in text and "Accuracy" not in text
    for words in (str(result.lesson), *(result.moves[at].reason for at in result.key_moments)):
        assert words in text.replace("\n", " ")
    assert "No mistakes" in command("review", "-", input=records.dumps(random_game(1, 0))).stdout
