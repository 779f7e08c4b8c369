"""A user's function as a player: where it is found, and what it may take and return."""

import os
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from helpers import first_legal

from game2048.engine import afterstates
from game2048.lab import PlayerError, batched, compare, simulate
from game2048.lab.runs import workers

FIRST, LAST = (f"def play(board):\n    return board.legal_moves[{at}]\n" for at in ("+0", "-1"))


def last_legal(board):
    return board.legal_moves[-1]


def scores(player, **options):
    return simulate(player, 6, **{"jobs": 1} | options).scores.tolist()


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)

    return write


@pytest.mark.parametrize(
    ("name", "jobs"), [("bot", 1), ("bot", 2), ("random", 2), ("numpy", 1), ("my-bot.v2", 1)]
)
def test_a_path_means_that_very_file(write, name, jobs):
    write({f"{name}.py": FIRST, f"v2/{name}.py": LAST})
    library = sys.modules["random"], sys.modules["numpy"]
    assert scores(f"{name}.py:play") == scores(first_legal)
    assert scores(f"v2/{name}.py:play", jobs=jobs) == scores(last_legal) != scores(first_legal)
    assert (sys.modules["random"], sys.modules["numpy"]) == library


@pytest.mark.parametrize(
    ("bot", "helper"),
    [
        ("from helper import play", "helper.py"),
        ("from parts.helper import play", "parts/helper.py"),
        ("from parts import play", "parts/__init__.py"),
        ("def play(board):\n    import helper\n    return helper.play(board)", "helper.py"),
    ],
)
def test_two_versions_each_get_the_modules_beside_them(write, bot, helper):
    write({"v1/bot.py": bot, f"v1/{helper}": FIRST, "v2/bot.py": bot, f"v2/{helper}": LAST})
    found = compare("v1/bot.py:play", "v2/bot.py:play", 6, jobs=1)
    assert found.a.scores.tolist() == scores(first_legal)
    assert found.b.scores.tolist() == scores(last_legal)


def test_an_edited_file_is_read_again(write):
    for text, same in ((FIRST, first_legal), (LAST, last_legal)):
        write({"bot.py": "from helper import play", "helper.py": text})
        os.utime("helper.py", (0, 0))
        assert scores("bot:play") == scores(same)


def test_a_checkpoint_notices_an_edit_to_a_file_that_the_function_calls(write):
    bot = "import helper\ndef play(board): return helper.play(board)"
    write({"bot.py": bot, "helper.py": FIRST, "other.py": LAST})
    assert scores("bot:play", checkpoint="run") == scores(first_legal) != scores("other:play")
    assert scores("bot:play", checkpoint="run") == scores(first_legal)
    write({"helper.py": LAST})
    with pytest.raises(ValueError, match=r"another version of helper\.py"):
        scores("bot:play", checkpoint="run")


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("v2/bot.py:play", "there is no file v2.bot.py"),
        ("bot.py:pley", "no attribute 'pley'"),
        ("bot.py:__doc__", "not a function"),
        ("quits.py:play", "SystemExit"),
    ],
)
def test_a_wrong_address_is_named_and_never_replaced(write, address, cause):
    write({"bot.py": FIRST, "quits.py": "raise SystemExit(0)"})
    with pytest.raises(PlayerError, match=cause):
        simulate(address)


def test_a_function_may_return_the_environment_s_numbers():
    assert scores(lambda board: np.uint64(first_legal(board).number)) == scores(first_legal)
    with pytest.raises(PlayerError, match=r"played 7 on .* allows \d \(\w+\)"):
        simulate(lambda board: 7)


def greedy(board):
    return max(board.legal_moves, key=lambda way: board.slide(way)[1])


@batched(games=4)
def greedy_batch(boards, legal):
    return afterstates(boards, "x".join(map(str, boards.shape[1:]))).points


@pytest.mark.parametrize("size", ["4x4", "2x4"])
def test_a_batch_policy_plays_the_games_of_its_plain_twin(size):
    found = compare(greedy_batch, greedy, 10, size=size)
    for index in range(10):
        assert found.a.replay(index).turns == found.b.replay(index).turns
    assert {key: it.tolist() for key, it in found.a.columns().items()} == {
        key: it.tolist() for key, it in found.b.columns().items()
    }


def test_a_batch_policy_reaches_worker_processes(write):
    text = "from game2048.lab import batched\n@batched(games=3)\ndef play(_, legal): return legal"
    write({"bot.py": text})
    assert scores("bot.py:play", jobs=2) == scores(first_legal)


def test_a_batch_policy_is_called_once_a_move_for_all_games():
    counts = []

    @batched
    def policy(boards, legal):
        counts.append(len(boards))
        answer = legal.argmax(axis=1)
        boards[:], legal[:] = 0, False
        return answer

    results = simulate(policy, 50)
    assert (counts[0], len(counts), sum(counts)) == (50, results.move_counts.max(), results.moves)
    hopeless = batched(lambda boards, legal: np.where(legal, -np.inf, np.nan))
    assert results.scores[:6].tolist() == scores(first_legal) == scores(hopeless)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda count: np.full(count, 3), r"played 3 on Board\.parse"),
        (lambda count: np.full(count, 256), "played 256"),
        (lambda count: np.zeros(count), "not float64 of shape"),
        (lambda count: np.zeros((count, 3)), r"shape \(6, 3\)"),
        (lambda count: np.full((count, 4), np.nan), "NaN on Board"),
        (lambda count: 1 / 0, "ZeroDivisionError.* a batch of 6 boards"),
    ],
)
def test_a_batch_policy_s_bad_answer_is_named(answer, cause):
    with pytest.raises(PlayerError, match=cause):
        scores(batched(lambda boards, legal: answer(len(boards))))


def test_a_function_with_the_other_kind_s_arguments_is_told():
    with pytest.raises(PlayerError, match=r"mark it with game2048\.lab\.batched"):
        simulate(lambda boards, legal: legal)
    with pytest.raises(PlayerError, match=r"must take \(boards, legal\)"):
        simulate(batched(lambda boards: boards))


def test_a_tensor_that_numpy_refuses_is_read():
    class Tensor(SimpleNamespace):
        def __array__(self, *_, **__):
            raise RuntimeError("it requires a gradient")

    policy = batched(lambda _, legal: Tensor(tolist=legal.tolist, detach=None))
    assert scores(policy) == scores(first_legal)


def test_windows_gets_no_more_processes_than_it_can_wait_for(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(workers, "sys", type("sys", (), {"platform": "win32"}))
        with workers._Processes(200) as pool:
            assert pool._max_workers == 61
