import copy
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from helpers import ABOUT_TO_LOSE, DEAD, board

from game2048 import Direction, Game, Size
from game2048.env import to_board

ID = "game2048.env:Game2048-v0"


@pytest.mark.parametrize("size", ["4x4", "3x4"])
@pytest.mark.parametrize("mode", [None, "human", "ansi", "rgb_array"])
def test_check_env_has_no_warning(mode, size):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(ID, render_mode=mode, size=size).unwrapped)


@pytest.mark.parametrize("size", Size)
def test_a_game_follows_the_rules_and_its_masks_are_true(size):
    env = gymnasium.make(ID, size=size)
    observation, info = env.reset(seed=1)
    env.action_space.seed(1)
    score, terminated = 0, False
    while not terminated:
        before = to_board(observation, size)
        assert info["action_mask"].tolist() == [way in before.legal_moves for way in Direction]
        assert env.unwrapped.action_masks().tolist() == info["action_mask"].tolist()
        action = env.action_space.sample(info["action_mask"])
        observation, reward, terminated, truncated, info = env.step(action)
        slid, points = before.slide(list(Direction)[action])
        spawned = np.subtract(to_board(observation, size).tiles, slid.tiles)
        assert spawned[spawned != 0].tolist() in ([2], [4]) and not truncated
        score += points
        assert (reward, info["score"]) == (points, score)
    assert env.unwrapped.game.board == to_board(observation, size)
    assert env.unwrapped.game.is_over


@pytest.mark.parametrize("tile", [128, 32768, 65536])
def test_rewards_are_exact(tile):
    env = gymnasium.make(ID)
    env.reset(options={"board": board(f"{tile} {tile} 0 0")})
    observation, reward, *_ = env.step(3)
    assert reward == to_board(observation).largest_tile == 2 * tile


def test_observations_and_copies_are_independent():
    env = gymnasium.make(ID)
    first, info = env.reset(seed=2, options={"board": ABOUT_TO_LOSE})
    twin = copy.deepcopy(env)
    first[:], info["action_mask"][:] = 9, 0
    assert data_equivalence(env.step(3), twin.step(3))
    assert (first == 9).all()


def test_always_left_is_flagged_and_then_truncated():
    env = gymnasium.make(ID, max_no_ops=5)
    env.reset(options={"board": board("2 4 0 0").rows})
    steps = [env.step(3) for _ in range(5)]
    assert [(step[3], step[4]["no_op"]) for step in steps] == [(False, True)] * 4 + [(True, True)]


@pytest.mark.parametrize("action", [-1, 4, 1.0, "up"])
def test_bad_actions_raise(action):
    single, vector = gymnasium.make(ID).unwrapped, gymnasium.make_vec(ID, 2)
    for env, given in ((single, action), (vector, [0, action])):
        with pytest.raises(gymnasium.error.ResetNeeded):
            env.step(given)
        env.reset()
        with pytest.raises(ValueError, match="action"):
            env.step(given)


def test_a_dead_start_is_refused():
    with pytest.raises(ValueError, match="a move to make"):
        gymnasium.make(ID).reset(options={"board": DEAD})


@pytest.mark.parametrize(
    "options",
    [{}, {"max_no_ops": 2}, {"max_no_ops": 1}, {"max_episode_steps": -1}, {"max_episode_steps": 9}],
)
def test_the_vector_form_matches_sync_step_for_step(options):
    native = gymnasium.make_vec(ID, 6, render_mode="ansi", **options)
    sync = gymnasium.make_vec(ID, 6, "sync", render_mode="ansi", **options)
    assert type(native).__name__ == "Game2048VectorEnv"
    assert native.metadata["autoreset_mode"] == sync.metadata["autoreset_mode"]
    luck, endings = np.random.default_rng(0), 0
    for seed, start in ((3, None), (None, {"board": ABOUT_TO_LOSE}), ([5, None] * 3, None)):
        resets = [env.reset(seed=seed, options=start) for env in (native, sync)]
        assert data_equivalence(*resets, exact=True)
        for actions in luck.integers(4, size=(400, 6)):
            step = native.step(actions)
            assert data_equivalence(step, sync.step(actions), exact=True)
            endings += (step[2] | step[3]).sum()
        assert native.render() == sync.render()
        for index, game in enumerate(sync.get_attr("game")):
            assert native.game_of(index).turns == game.turns
            assert (game.board, game.score) == (to_board(step[0][index]), step[4]["score"][index])
    assert endings > 30
    some = np.array([True, False] * 3)
    observations = [env.reset(options={"reset_mask": some})[0] for env in (native, sync)]
    assert (observations[0] == observations[1]).all()


def test_every_tile_has_its_own_picture():
    env = gymnasium.make(ID, render_mode="rgb_array")
    frames = set()
    for rank in range(1, 18):
        env.reset(options={"board": board(f"{2**rank} 0 0 0")})
        frames.add(env.render().tobytes())
    assert len(frames) == 17


def test_a_seed_gives_the_tiles_of_that_game():
    env, game = gymnasium.make(ID), Game(seed=7)
    observation, _ = env.reset(seed=7)
    for action in [0, 1, 2, 3] * 10:
        assert to_board(observation) == game.board
        observation, *_ = env.step(action)
        game.move(list(Direction)[action])
    assert to_board(env.reset()[0]) != game.start


def test_wrapped_observations_convert_and_slips_are_named():
    env = gymnasium.make(ID)
    observation, _ = env.reset(seed=7)
    assert to_board(observation.ravel().astype(np.float32)) == to_board(observation)
    with pytest.raises(ValueError, match="exponents"):
        to_board(observation / 17)
    with pytest.raises(ValueError, match="to_board"):
        env.reset(options={"board": observation})
    with pytest.warns(UserWarning, match="bord"):
        env.reset(options={"bord": ABOUT_TO_LOSE})
    with pytest.raises(ValueError, match="max_no_ops"):
        gymnasium.make(ID, max_no_ops=None)


@pytest.mark.parametrize(
    ("size", "start"),
    [
        ("4x4", "65536 65536 32768 32768 / 16384 16384 0 0 / 0 0 0 0 / 2 0 0 0"),
        ("5x5", "33554432 33554432 0 4 4" + " / 0 0 0 0 0" * 4),
        ("2x4", "256 256 0 0 / 0 2 0 0"),
    ],
)
def test_the_vector_form_is_exact_at_the_largest_tiles(size, start):
    native, sync = (gymnasium.make_vec(ID, 4, mode, size=size) for mode in (None, "sync"))
    for env in (native, sync):
        env.reset(seed=1, options={"board": start})
    for actions in np.random.default_rng(0).integers(4, size=(150, 4)):
        step = native.step(actions)
        assert data_equivalence(step, sync.step(actions), exact=True)
    assert native.game_of(-1).board == to_board(step[0][-1], size)


def test_numpy_integers_and_directions_are_taken():
    single, vector, game = gymnasium.make(ID), gymnasium.make_vec(ID, 1), Game(seed=3)
    for env in (single, vector):
        env.reset(seed=np.int64(3))
    for action, kind in enumerate((np.uint64, np.int8, np.array, np.uint8)):
        single.step(kind(action))
        vector.step(np.array([kind(action)]))
        game.move(kind(action))
    assert single.unwrapped.game.turns == vector.game_of(0).turns == game.turns
    single.step(way := game.board.legal_moves[0])
    assert single.unwrapped.game.turns[-1] == game.move(way)


@pytest.mark.parametrize("is_terminal", [False, True])
def test_a_person_sees_every_step(capsys, monkeypatch, is_terminal):
    monkeypatch.setenv("TTY_COMPATIBLE", str(int(is_terminal)))
    monkeypatch.setenv("TERM", "xterm-256color")
    env = gymnasium.make(ID, render_mode="human")
    env.reset(options={"board": board("128 128 0 0")})
    env.step(3)
    _, first, second = capsys.readouterr().out.split("Score")
    assert (first.count(" 128 "), second.count("256")) == (1 + is_terminal, 2)
    assert first.endswith("\x1b[13A") == is_terminal
