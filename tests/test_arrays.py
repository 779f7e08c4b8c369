import numpy as np
import pytest
from helpers import DEAD, MIDGAME, board, varied_boards

from game2048 import BoardError, Direction, Size
from game2048.engine import Solver, afterstates
from game2048.lab import make_player


def exponents(boards):
    return np.array([position.ranks for position in boards]).reshape(-1, 4, 4)


def test_afterstates_follow_the_rules_up_to_131072():
    boards = [*varied_boards(1500), board("65536 65536 0 0"), board("32768 32768 16384 16384")]
    slid, points, legal = afterstates(exponents(boards))
    for index, position in enumerate(boards):
        expected = [position.slide(way) for way in Direction]
        assert (slid[index] == exponents(after for after, _ in expected)).all()
        assert points[index].tolist() == [scored for _, scored in expected]
        assert legal[index].tolist() == [way in position.legal_moves for way in Direction]


def test_cores_and_kinds_of_array_change_nothing():
    boards = varied_boards(50)
    few = exponents(boards)
    expected = afterstates(few)
    frozen = few.astype(np.uint8)
    frozen.flags.writeable = False
    strided = few.astype(np.uint8).repeat(2, axis=2)[:, :, ::2]
    for given in (boards, few.tolist(), few.astype(np.float32), frozen, strided):
        assert all(map(np.array_equal, afterstates(given), expected))
    many = afterstates(np.tile(few, (3000, 1, 1)), jobs=3)
    for found, part in zip(many, expected, strict=True):
        assert (found.reshape(3000, *part.shape) == part).all()
    assert afterstates([]).boards.shape == (0, 4, 4, 4)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (np.ones((4, 4)), r"board\[None\]"),
        (np.ones((2, 16)), r"shape \(2, 16\)"),
        (np.ones((2, 3, 3)), r"shape \(2, 3, 3\)"),
        ([board(MIDGAME).rows], "board 0 holds 32.*looks like a tile"),
        (np.full((1, 4, 4), 256), "holds 256"),
        (-np.ones((1, 4, 4), np.int8), "holds -1"),
        (np.full((1, 4, 4), 0.5), "holds 0.5"),
        (np.full((1, 4, 4), np.nan), "holds nan"),
        (np.ones((1, 4, 4), bool), "array of bool"),
        ([[[1, 2], [3]]], "differ in shape"),
        (board(MIDGAME), "not Board"),
        (None, "not NoneType"),
    ],
)
def test_what_is_not_a_batch_of_exponents_is_named(given, cause):
    with pytest.raises(BoardError, match=cause):
        afterstates(given)


@pytest.mark.parametrize("size", [size for size in Size if size != "4x4"])
def test_afterstates_on_other_sizes(size):
    boards = [turn.board for turn in make_player("random", size=size).play(1).turns]
    slid, points, legal = afterstates(boards, size)
    for index, position in enumerate(boards):
        for way in Direction:
            after, scored = position.slide(way)
            found = slid[index, way.number], points[index, way.number], legal[index, way.number]
            assert (tuple(found[0].flat), *found[1:]) == (after.ranks, scored, after != position)


def test_a_direction_may_be_the_environment_s_number():
    for way in Direction:
        for kind in (int, np.uint8, np.uint64, np.array):
            assert board(MIDGAME).slide(kind(way.number)) == board(MIDGAME).slide(way)
    assert [Direction(number) for number in range(4)] == ["up", "right", "down", "left"]
    for wrong in (-1, 4, True, 1.0, "1", None, np.float32(1)):
        with pytest.raises(ValueError, match="not a direction"):
            Direction(wrong)


def test_the_solver_s_values_are_those_of_each_board_alone():
    solver, boards = Solver(3), [*varied_boards(150), board("131072 65536 2 2"), board(DEAD)]
    alone = [[found.get(way, np.nan) for way in Direction] for found in map(solver.analyse, boards)]
    np.testing.assert_array_equal(solver.values(boards, jobs=2), alone)
