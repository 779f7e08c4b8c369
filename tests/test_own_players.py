"""A user's function as a player: where it is found, and what it may take and return."""

import os
import random
import sys
import threading
from types import SimpleNamespace

import numpy as np
import pytest
from helpers import always_left, first_legal

from game2048 import Direction
from game2048.engine import afterstates
from game2048.lab import PlayerError, batched, compare, simulate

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
        (lambda count: ["up-left"] * count, "played 'up-left'"),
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


@pytest.mark.parametrize("form", ["{}.", "**{}**\n", '"{}"', "\u3000{}\uff01"])
def test_marks_around_a_direction_s_name_do_not_make_it_illegal(form):
    assert scores(lambda board: form.format(first_legal(board).title())) == scores(first_legal)


def test_an_async_function_is_refused_and_not_counted_as_illegal():
    async def play(board):
        return "left"

    with pytest.raises(PlayerError, match="play is async"):
        simulate(play, illegal="random")


@pytest.mark.parametrize("illegal", ["end", "random"])
def test_a_batch_policy_may_answer_as_a_plain_one_does(illegal):
    def answer(ranks):
        return (Direction.LEFT, "Down", 1, "up-left", "up", None)[sum(map(bool, ranks)) % 6]

    in_bulk = batched(lambda boards, legal: [answer(board.flat) for board in boards])
    plain = scores(lambda board: answer(board.ranks), illegal=illegal)
    assert scores(in_bulk, illegal=illegal) == plain and any(plain)


def test_a_tensor_that_numpy_refuses_is_read():
    class Tensor(SimpleNamespace):
        def __array__(self, *_, **__):
            raise RuntimeError("it requires a gradient")

    policy = batched(lambda _, legal: Tensor(tolist=legal.tolist, detach=None))
    assert scores(policy) == scores(first_legal)


def test_a_player_s_modules_stay_out_of_the_program_s(write):
    write({"bot.py": "from sidekick import play", "sidekick.py": FIRST})
    before = sys.path.copy()
    scores("bot:play")
    assert sys.path == before and not {"bot", "sidekick"} & sys.modules.keys()
    assert sorted(os.listdir()) == ["bot.py", "sidekick.py"]  # noqa: PTH208


INDEX = 0


def by_index(board):
    return board.legal_moves[INDEX]


def test_workers_get_a_function_as_it_stands_and_a_file_with_what_no_pickle_holds(
    write, monkeypatch
):
    monkeypatch.setitem(globals(), "INDEX", -1)
    assert scores(lambda board: by_index(board), jobs=2) == scores(last_legal)
    write({"bot.py": f"import threading\nlock = threading.Lock()\n{FIRST[:-1]} if lock else 0"})
    assert scores("bot:play", jobs=2) == scores(first_legal)
    lock = threading.Lock()
    with pytest.raises(PlayerError, match=r"cannot send .* use threads"):
        scores(lambda board: lock, jobs=2)


@pytest.mark.parametrize(
    "bot",
    [
        "def play(board):\n    import helper\n    return helper.play(board)",
        "def play(board): return board.legal_moves[-('-1' in open('helper.py').read())]",
    ],
)
def test_a_checkpoint_notices_a_change_that_the_source_does_not_show(write, tmp_path, bot):
    write({"bot.py": bot, "helper.py": FIRST})
    simulate("bot:play", 4, jobs=1, checkpoint="run")
    write({"helper.py": LAST})
    stored = (tmp_path / "run").read_text()
    for games in (2, 6):
        with pytest.raises(ValueError, match="has changed or is random"):
            simulate("bot:play", games, jobs=1, checkpoint="run")
    assert (tmp_path / "run").read_text() == stored
    write({"helper.py": FIRST})
    assert scores("bot:play", checkpoint="run") == scores(first_legal)


def test_a_checkpoint_notices_a_closure_s_new_value(tmp_path):
    def nth(index):
        return batched(lambda boards, legal: legal * np.roll(range(1, 5), index))

    scores(nth(0), checkpoint=tmp_path / "run")
    with pytest.raises(ValueError, match="has changed"):
        simulate(nth(1), 3, checkpoint=tmp_path / "run")


def test_a_random_player_resumes_only_when_vouched_for(tmp_path):
    def erratic(board):
        return random.choice(board.legal_moves)

    first = simulate(erratic, 4, checkpoint=tmp_path / "run")
    with pytest.raises(ValueError, match="--same-player"):
        scores(erratic, checkpoint=tmp_path / "run")
    assert scores(erratic, checkpoint=tmp_path / "run", same_player=True)[:4] == list(first.scores)


def test_a_player_that_failed_before_its_first_game_may_be_mended(write):
    write({"bot.py": "def play(board): return 1 / 0"})
    with pytest.raises(PlayerError):
        scores("bot:play", checkpoint="run")
    write({"bot.py": FIRST})
    assert scores("bot:play", checkpoint="run") == scores(first_legal)


def test_threads_call_a_slow_player_many_at_once():
    everyone = threading.Barrier(6, timeout=60)

    def slow(board):
        everyone.wait()
        return first_legal(board)

    results = simulate(slow, 6, threads=6, max_moves=10)
    assert list(results) == list(simulate(first_legal, 6, max_moves=10))


@pytest.mark.parametrize("illegal", ["end", "random"])
def test_illegal_answers_are_counted_and_end_a_game_or_become_random(tmp_path, illegal):
    options = {"illegal": illegal, "checkpoint": tmp_path / "run"}
    results = simulate(always_left, 20, dataset=tmp_path / "moves.npz", **options)
    games = [results.replay(index) for index in range(20)]
    if illegal == "end":
        assert all("left" not in game.board.legal_moves for game in games)
        assert results.illegal == 20 and results.move_counts.min() == 0
    else:
        others = sum(turn.direction != "left" for game in games for turn in game.turns)
        assert all(game.is_over for game in games) and results.illegal == others > 20
    assert results.summary()["illegal"] == results.illegal and "illegal answers" in str(results)
    in_bulk = simulate(batched(lambda boards, legal: [3] * len(boards)), 20, illegal=illegal)
    assert list(in_bulk) == list(results) == list(simulate(always_left, 20, **options))
    assert in_bulk.replay(7).turns == games[7].turns
    with pytest.raises(ValueError, match=f"illegal was {illegal}, not error"):
        simulate(always_left, 20, checkpoint=tmp_path / "run")


def test_an_answer_that_is_no_direction_is_illegal_too():
    results = simulate(lambda board: "up-left", 3, illegal="random")
    assert results.illegal == results.moves > 100
