"""Other boards, the clock and the daily game."""

import pickle
from datetime import date, datetime

import pytest
from helpers import board, random_game

from game2048 import Board, BoardError, Game, Milestone, Size, records


def only(size, *tiles):
    return Board.parse(" ".join(map(str, tiles + (0,) * (Size(size).cells - len(tiles)))), size)


@pytest.mark.parametrize(
    ("direction", "after", "points"),
    [
        ("left", "4 2 0 0 / 2 8 0 0", 12),
        ("right", "0 0 2 4 / 0 0 2 8", 12),
        ("up", "4 2 2 4 / 0 4 0 0", 4),
        ("down", "0 2 0 0 / 4 4 2 4", 4),
    ],
)
def test_a_board_that_is_not_square(direction, after, points):
    position = Board.parse("2 2 2 0 / 2 4 0 4", "2x4")
    assert position.slide(direction) == (Board.parse(after, "2x4"), points)


def test_five_in_a_row_pair_from_the_edge():
    assert only("5x5", 4, 4, 4, 4, 4).slide("right") == (only("5x5", 0, 0, 4, 8, 8), 16)


@pytest.mark.parametrize("size", Size)
def test_the_score_follows_from_the_tiles(size):
    game = random_game(1, size=size)
    assert game.size == size and len(game.start.empty_cells) == size.cells - 2
    assert game.is_over and not game.board.empty_cells
    fours = game.start.tiles.count(4) + sum(turn.spawn.tile == 4 for turn in game.turns)
    assert game.score == sum((r - 1) * 2**r for r in game.board.ranks) - 4 * fours
    assert vars(pickle.loads(pickle.dumps(game))) == vars(game)


@pytest.mark.parametrize(
    ("size", "winning", "largest"),
    [("2x4", 128, 512), ("3x3", 256, 1024), ("3x4", 1024, 8192), ("5x5", 2048, 2**26)],
)
def test_each_size_has_its_winning_tile_and_its_limit(size, winning, largest):
    game = Game(board=only(size, winning // 2, winning // 2))
    assert not game.won and game.move("left") and game.won
    assert game.win == Milestone(winning, 1, winning, None)
    assert only(size, largest // 2, largest // 2).slide("left") == (only(size, largest), largest)
    with pytest.raises(BoardError, match="not a tile"):
        only(size, 2 * largest)
    with pytest.raises(BoardError, match=f"stays below {2 * largest}"):
        only(size, largest, largest)


def test_a_game_ends_before_it_is_too_long_to_open(monkeypatch):
    monkeypatch.setattr(Size.FIVE_BY_FIVE, "max_moves", 10)
    game = random_game(1, size="5x5")
    assert game.move_count == 10 and game.move(game.board.legal_moves[0]) is None
    assert records.loads(records.dumps(game)).is_over


def test_a_size_is_named_and_never_guessed():
    assert Game(size="3×4").size == "3x4" and not Game(size="3x3").practice
    for call, message in [
        (lambda: Game(size="4x3"), "'4x3' is not a size"),
        (lambda: Game(board=board("2 0 0 0"), size="3x3"), "the board is 4x4, not 3x3"),
        (lambda: Board.from_rows([[2, 0, 0, 0]] * 3), "expected 4 rows, found 3"),
    ]:
        with pytest.raises(ValueError, match=message):
            call()


def test_the_clock_runs_on_through_undo_and_a_reload():
    game = Game(1, board("4 4 0 0"))
    game.move("down", (0, 2), ms=100.9)
    game.move("left", (1, 2), ms=2000)
    assert game.milestones == (Milestone(8, 2, 8, 2100),)
    game.undo()
    game = records.loads(records.dumps(game))
    assert (game.elapsed, game.milestones) == (2100, ())
    assert game.move("left", ms=30).ms == 2030
    assert (game.elapsed, game.milestones) == (2130, (Milestone(8, 2, 8, 2130),))


def test_one_unknown_time_means_no_split():
    game = Game(1, board("4 4 0 0"))
    game.move("down")
    game.move("left", ms=50)
    assert (game.elapsed, game.milestones[0].ms) == (50, None)


def test_any_time_can_be_saved():
    game = Game(1, board("4 4 0 0"))
    for way, ms in [("down", -5), ("left", float("inf")), ("up", None), ("right", 32)]:
        game.move(way, ms=ms)
    times = [turn.ms for turn in records.loads(records.dumps(game)).turns]
    assert times == [0, 2**30 - 1, None, 32]


def test_the_daily_game_follows_from_the_date():
    game = records.loads(records.dumps(Game.daily(datetime(2026, 12, 26, 23, 59))))
    assert (game.seed, game.day, game.practice) == (20261226, date(2026, 12, 26), False)
    assert game.start == Game(20261226).start and game.fork().day is None
