"""A review by stages, and exact grades in solved endgames."""

import json
from dataclasses import replace
from itertools import pairwise
from math import prod

import pytest
from helpers import MIDGAME, TIGHT_SNAKE, board, command, random_game, slipping_game

from game2048 import Board, Game, records
from game2048.advice.jams import outcomes
from game2048.engine import Solver
from game2048.review import Reviewer, review
from game2048.review.stages import stages_of

CLOSE_CALL = Board.parse("01011234789aedcb")


def one_move(position, way, spawn=None):
    game = Game(1, position)
    assert game.move(way, spawn)
    return game


@pytest.mark.parametrize(
    ("rows", "goals"),
    [
        ("1024 512 512 0", [(2048, None, True), (4096, None, False)]),
        ("2048 1024 512 512", [(4096, None, True), (2048, 4096, False)]),
        ("4096 1024 1024 0", [(2048, 4096, True), (8192, None, False)]),
        ("8192 2048 1024 1024", [(4096, 8192, True), (2048, 8192, False)]),
        ("8192 4096 2048 2048", [(16384, None, True), (8192, 16384, False)]),
        ("8192 4096 4096 0", [(16384, None, True), (8192, 16384, False)]),
        ("256 128 128 0", [(2048, None, False)]),
    ],
)
def test_a_game_is_split_where_each_large_tile_was_made(rows, goals):
    game = Game(1, board(rows))
    for cell in (7, 11, 15, 7, 11):
        assert game.move("left", (cell, 2))
    move = Reviewer().grade(board(MIDGAME), "down")
    stages = list(stages_of(game, [replace(move, value=0.4, safety=0.8, luck=0.1)] * 5))
    assert [(it.goal, it.beside, it.made) for it in stages] == goals
    assert sum(it.moves for it in stages) == 5
    for stage, following in pairwise(stages):
        assert following.first == stage.first + stage.moves
        before, after = (it.board for it in [game, *game.turns][following.first - 1 :][:2])
        assert stage.goal in after.tiles and (stage.moves == 1 or stage.goal not in before.tiles)
    for it in stages:
        assert (it.accuracy, it.luck) == pytest.approx((0.5**it.moves, 0.1 * it.moves))


def test_only_the_best_move_of_a_solved_endgame_is_best():
    best, second = (
        Reviewer().examine(CLOSE_CALL, it) for it in [*Solver().analyse(CLOSE_CALL)][:2]
    )
    assert (best.grade, second.grade, second.accepted) == ("best", "good", (best.played,))
    assert (second.goal, second.exact) == (128, True)
    assert f"{second.safety:.2%} {second.value:.2%}" == "78.26% 77.95%"
    [stage] = review(one_move(CLOSE_CALL, second.played)).stages
    assert stage.accuracy == stage.endgame.accuracy == pytest.approx(77.95 / 78.26, abs=1e-4)


def test_moves_that_are_equally_sure_of_the_goal_are_all_best():
    position = Board.parse("edcba98734563102")
    assert {Reviewer().grade(position, way).grade for way in ("up", "left")} == {"best"}
    assert Reviewer().grade(position, "down").accepted == ("up", "left")


@pytest.mark.parametrize(
    "position", [CLOSE_CALL, board("2 128 4 2 / 4 16 32 16 / 4 8 256 8 / 4 16 8 2")]
)
def test_luck_averages_nothing_over_the_tiles_that_can_land(position):
    reviewer, way = Reviewer(), Solver().best_move(position)
    move, tiles = reviewer.grade(position, way), outcomes(position.slide(way)[0])
    lucks = [reviewer.luck(move, spawn) for spawn, _, _ in tiles]
    assert min(lucks) < -0.001 and max(lucks) > 0
    mean = sum(luck * chance for luck, (_, chance, _) in zip(lucks, tiles, strict=True))
    assert mean == pytest.approx(0, abs=1e-4)


def test_bad_tiles_show_as_luck_and_leave_accuracy_whole():
    game, solver = Game(1, Board.parse("edcba98701121312")), Solver()
    while not game.is_over:
        tiles = outcomes(game.board.slide(way := solver.best_move(game.board))[0])
        worst = min(tiles, key=lambda it: max(solver.analyse(it[2]).values(), default=0))
        game.move(way, worst[0])
    [stage] = review(game).stages
    assert stage.accuracy == 1 and stage.luck < -0.1 and not stage.made


def test_the_command_gives_stages_for_a_long_game_or_when_asked():
    game, solver = slipping_game(TIGHT_SNAKE, 20), Solver()
    summary = json.loads(command("review", "-", "--json", input=records.dumps(game)).stdout)
    values = [solver.analyse(Board.parse(it["board"])) for it in summary["moves"]]
    kept = [
        it[turn.direction] / max(it.values()) for it, turn in zip(values, game.turns, strict=True)
    ]
    [stage] = summary["stages"]
    assert (stage["goal"], stage["first"], stage["moves"]) == (32768, 1, 20)
    assert stage["accuracy"] == prod(kept) < 1
    assert stage["endgame"]["worst"] == 1 + kept.index(min(kept))
    assert f"{prod(kept):.1%}" in command("review", "-", input=records.dumps(game)).stdout
    short = records.dumps(random_game(1, 20))
    assert "Accuracy" in command("review", "-", "--stages", input=short).stdout
