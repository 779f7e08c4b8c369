import copy
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from helpers import ABOUT_TO_LOSE, WINS_AND_LOSES, board, random_game
from hypothesis import given, settings
from hypothesis import strategies as st

from game2048 import Board, BoardError, Direction, Game, records
from game2048.rules.spawn import MAX_SEED, opening, spawn

seeded = settings(derandomize=True, deadline=None, database=None)
boards = st.tuples(*[st.integers(0, 13) | st.integers(0, 2)] * 16).map(Board)
directions = st.sampled_from(Direction)


@pytest.mark.parametrize(
    ("before", "direction", "after", "points"),
    [
        ("4 4 4 4", "left", "8 8 0 0", 16),
        ("4 4 4 0", "left", "8 4 0 0", 8),
        ("4 4 4 0", "right", "0 0 4 8", 8),
        ("8 8 16 0", "left", "16 16 0 0", 16),
        ("2 2 2 2", "right", "0 0 4 4", 8),
        ("2 0 0 2", "LEFT", "4 0 0 0", 4),
        ("2 0 0 0 / 2 0 0 0 / 2 0 0 0", "down", "0 0 0 0 / 0 0 0 0 / 2 0 0 0 / 4 0 0 0", 4),
        ("32768 32768 0 0", "left", "65536 0 0 0", 65536),
        ("65536 65536 0 0", "left", "131072 0 0 0", 131072),
    ],
)
def test_slide(before, direction, after, points):
    assert board(before).slide(direction) == (board(after), points)


@pytest.mark.parametrize("direction", ["left", "up"])
def test_a_blocked_direction_changes_nothing(direction):
    game, untouched = Game(3, board("2 4 0 0")), Game(3, board("2 4 0 0"))
    assert game.move(direction) is None
    assert (game.board, game.score, game.turns) == (board("2 4 0 0"), 0, ())
    assert game.move("down") == untouched.move("down")


def test_a_full_board_with_a_pair_is_alive():
    full = board("2 4 2 4 / 4 2 4 2 / 2 4 2 4 / 4 2 8 8")
    assert not full.is_over
    assert full.legal_moves == ("right", "left")


@pytest.mark.parametrize(("rows", "won"), [(ABOUT_TO_LOSE, False), (WINS_AND_LOSES, True)])
def test_the_last_spawn_ends_the_game(rows, won):
    game = Game(1, board(rows))
    game.move("left")
    assert (game.is_over, game.won, game.board.empty_cells) == (True, won, ())


def test_a_spawn_takes_either_freed_cell():
    start = board("2 2 8 16 / 4 4 16 32 / 8 16 32 64 / 16 32 64 128")
    cells = Counter(Game(seed, start).move("left").spawn.cell for seed in range(2000))
    assert set(cells) == {3, 7}
    assert 920 < cells[3] < 1080


@pytest.mark.parametrize("varying", ["seed", "number"])
def test_spawns_are_fair(varying):
    pairs = [(n, 5) if varying == "seed" else (5, n) for n in range(100_000)]
    spawns = [spawn(Board(), *pair) for pair in pairs]
    assert 9600 <= sum(tile == 4 for _, tile in spawns) <= 10_400
    counts = Counter(cell for cell, _ in spawns)
    assert sum((counts[cell] - 6250) ** 2 / 6250 for cell in range(16)) < 37.7


def test_a_seed_gives_the_same_game_in_every_release():
    assert [opening(seed).code for seed in (0, 7, MAX_SEED)] == [
        "0100000001000000",
        "0000000010010000",
        "0000000000001100",
    ]
    assert (random_game(7).score, random_game(7).move_count) == (1176, 118)


@seeded
@given(boards, directions)
def test_a_slide_keeps_the_sum_and_mirrors(before, direction):
    after, points = before.slide(direction)
    assert sum(after.tiles) == sum(before.tiles)
    assert (points > 0) == (len(after.empty_cells) > len(before.empty_cells))
    turned = Board.from_rows(np.rot90(before.rows, -1))
    clockwise = list(Direction)[(list(Direction).index(direction) + 1) % 4]
    assert turned.slide(clockwise) == (Board.from_rows(np.rot90(after.rows, -1)), points)


@seeded
@given(st.tuples(*[st.integers(1, 12)] * 16).map(Board))
def test_a_full_board_is_over_without_equal_neighbours(full):
    grid = np.array(full.rows)
    assert full.is_over == (np.diff(grid, axis=0).all() and np.diff(grid, axis=1).all())


@seeded
@given(st.integers(0, MAX_SEED), st.lists(directions | st.none(), min_size=20, max_size=300))
def test_the_score_follows_from_the_tiles(seed, actions):
    game = Game(seed)
    assert len(game.board.empty_cells) == 14
    for action in actions:
        total = sum(game.board.tiles)
        if action is None:
            game.undo()
        elif game.move(action):
            assert sum(game.board.tiles) - total in (2, 4)
    fours = game.start.tiles.count(4) + sum(turn.spawn.tile == 4 for turn in game.turns)
    assert game.score == sum((r - 1) * 2**r for r in game.board.ranks if r) - 4 * fours


def test_undo_cannot_reroll():
    game = random_game(5, 30)
    turns = game.turns
    while game.undo():
        pass
    game.move(next(way for way in game.board.legal_moves if way != turns[0].direction))
    game.undo()
    assert tuple(game.move(turn.direction) for turn in turns) == turns
    assert game.undos == 31


def test_a_chosen_spawn_survives_undo():
    game = Game(1, board("2 0 0 0"))
    turn = game.move("right", (9, 4))
    game.undo()
    assert game.move("right") == turn


def test_bad_arguments_change_nothing():
    game = Game(1, board("2 0 0 0"))
    for arguments, message in [
        (["sideways"], "not a direction"),
        (["right", (3, 2)], "not empty"),
        (["right", (16, 2)], "no cell 16"),
        (["right", (0, 8)], "a 2 or a 4"),
    ]:
        with pytest.raises(ValueError, match=message):
            game.move(*arguments)
    assert game.turns == ()
    with pytest.raises(ValueError, match="at least one tile"):
        Game(board=Board())
    with pytest.raises(ValueError, match="a seed is"):
        Game(-1)


def test_only_a_game_of_chance_is_not_practice():
    assert [Game().practice, Game(1).practice, Game(board=board("2 0 0 0")).practice] == [0, 1, 1]


@pytest.mark.parametrize("kind", [np.uint8, np.int16, np.uint64])
def test_numpy_rows_do_not_overflow(kind):
    assert Board.from_rows(np.array(board("128 128 0 0").rows, kind)).slide("left")[1] == 256


def test_fractions_are_not_tiles():
    with pytest.raises(BoardError, match="row 1"):
        Board.from_rows([[2.5, 0, 0, 0]] * 4)


@seeded
@given(boards)
def test_every_text_form_reads_back(position):
    assert eval(repr(position)) == Board.parse(str(position)) == Board.parse(position.code)
    assert Board.parse(position.code) == position


def test_a_game_given_text_for_a_board_says_how_to_make_one():
    with pytest.raises(TypeError, match=r"Board\.parse"):
        Game(board="2220000000000000")


def test_narrow_integers_become_plain_ones():
    narrow = Board(np.array([7, 7] + [0] * 14, np.uint8))
    assert narrow == board("128 128 0 0") and narrow.slide("left") == (board("256 0 0 0"), 256)
    game = Game(board=narrow)
    game.move("left", spawn=(np.uint8(5), np.int64(4)))
    assert records.loads(records.dumps(game)).turns == game.turns


@pytest.mark.parametrize("ranks", ["2220000000000000", [[2] * 4] * 4, [1], [32] * 16, [17] * 16])
def test_the_constructor_takes_only_a_real_board(ranks):
    with pytest.raises(BoardError):
        Board(ranks)


@pytest.mark.parametrize("clone", [Game.copy, copy.copy, copy.deepcopy])
def test_a_copy_goes_its_own_way(clone):
    game = Game(seed=7)
    turn = game.move("left")
    game.undo()
    before, twin = records.dumps(game), clone(game)
    assert twin.move("left") == turn
    assert records.dumps(game) == before


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: Game(board("2 0 0 0")), "board=board"),
        (lambda: Board.parse([[0] * 4] * 4), "from_rows"),
        (lambda: records.loads(Path("game.json")), "read_bytes"),
    ],
)
def test_the_wrong_kind_of_argument_gets_advice(call, advice):
    with pytest.raises(TypeError, match=advice):
        call()
