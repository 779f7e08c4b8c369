import csv
import io
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest
from helpers import always_left, first_legal

from game2048 import Board, Game
from game2048.lab import PlayerError, batched, make_player, simulate


def outcome(results):
    return np.stack([results.scores, results.move_counts, results.largest_tiles]).tolist()


@pytest.mark.parametrize(
    ("player", "published"), [("random", 1094.7), ("priority", 2292.5), ("cycle", 2307.6)]
)
def test_blind_players_match_the_published_means(player, published):
    """From qpwoeirut/2048-solver, 500,000 games each."""
    results = simulate(player, 200_000, seed=1)
    error = results.scores.std() * np.sqrt(1 / 200_000 + 1 / 500_000)
    assert abs(results.mean_score - published) < 3 * error


PLAYERS = ("random", "priority", "cycle", "club", "recipe", "solver-1", "helpers:first_legal")


@pytest.mark.parametrize("name", [*PLAYERS, batched(lambda boards, legal: legal)])
def test_a_cap_stops_each_game_where_it_stood(name):
    results = simulate(name, 4, max_moves=110, jobs=1)
    whole = simulate(name, 4, max_moves=300, jobs=1)
    turns = [whole.replay(index).turns[:110] for index in range(4)]
    expected = [(it[-1].score, len(it), it[-1].board.largest_tile) for it in turns]
    assert outcome(results) == np.transpose(expected).tolist()
    assert [results.replay(index).turns for index in range(4)] == turns
    assert results.summary()["capped"] == sum(len(it) == 110 for it in turns) > 0


@pytest.mark.parametrize("name", [*PLAYERS, "club+snake", "strong"])
def test_batches_replay_through_the_plain_game(name):
    player = make_player(name)
    results = simulate(player, 3, seed=5, jobs=1)
    games = [player.play(seed) for seed in results.seeds]
    assert all(game.is_over for game in games)
    replayed = [(game.score, game.move_count, game.board.largest_tile) for game in games]
    assert np.transpose(replayed).tolist() == outcome(results)


def test_priority_is_the_first_legal_of_left_up_right_down():
    def priority(board):
        return next(way for way in ("left", "up", "right", "down") if way in board.legal_moves)

    assert outcome(simulate(priority, 10)) == outcome(simulate("priority", 10))


@pytest.mark.parametrize(
    ("player", "games"), [("random", 25_000), ("club", 1200), (first_legal, 12)]
)
def test_results_do_not_depend_on_who_plays_the_batches(player, games):
    alone = outcome(simulate(player, games, 3, jobs=1))
    assert outcome(simulate(player, games, 3, jobs=3)) == alone
    with ThreadPoolExecutor(2) as pool:
        assert outcome(simulate(player, games, 3, executor=pool)) == alone
    assert outcome(simulate(player, games, 4, jobs=1)) != alone


def test_a_stopped_run_resumes_and_plays_only_three_games_again(tmp_path):
    path, boards = tmp_path / "run", []

    def player(board):
        boards.append(board)
        return first_legal(board)

    def interrupt(done):
        if done >= 10:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        simulate(player, 20, checkpoint=path, progress=interrupt)
    path.write_text(path.read_text() + "[10,[[5")
    resumed = simulate(player, 20, checkpoint=path)
    assert 0 < len(boards) - resumed.moves <= 3 * resumed.move_counts[:10].max()
    assert outcome(resumed) == outcome(simulate(first_legal, 20))
    with pytest.raises(ValueError, match="not a checkpoint of random"):
        simulate("random", 20, checkpoint=path)


@pytest.mark.parametrize("policy", [always_left, lambda board: None, lambda board: 1 / 0])
def test_a_failing_function_is_shown_its_board(policy):
    with pytest.raises(PlayerError, match=r'on Board\.parse\("[\d /]+"\)') as caught:
        simulate(policy, 3)
    if policy is always_left:
        assert "left" not in Board.parse(str(caught.value).split('"')[1]).legal_moves


def test_csv_has_a_line_a_game():
    results, file = simulate("cycle", 7), io.StringIO()
    results.write_csv(file)
    rows = list(csv.DictReader(file.getvalue().splitlines()))
    assert [int(row["score"]) for row in rows] == results.scores.tolist()
    assert Game(int(rows[0]["seed"])).seed == results.seeds[0]


def test_the_shipped_solver_is_strong_at_depth_two():
    results = simulate("solver-2", 30, seed=11)
    assert results.mean_score > 270_000 and results.reach[2048] == 1


def test_csv_goes_to_a_path_too(tmp_path):
    simulate("cycle", 7).write_csv(tmp_path / "games.csv")
    assert len((tmp_path / "games.csv").read_text().splitlines()) == 8


def nth_legal(board, index):
    return board.legal_moves[index]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (partial(nth_legal, index=0), partial(nth_legal, index=-1)),
        (
            lambda board: board.legal_moves[0],
            lambda board: board.legal_moves[-1],
        ),
    ],
)
def test_a_checkpoint_tells_functions_of_one_name_apart(tmp_path, first, second):
    for _ in range(2):
        simulate(first, 5, checkpoint=tmp_path / "run")
    with pytest.raises(ValueError, match="another version of"):
        simulate(second, 5, checkpoint=tmp_path / "run")


def test_a_checkpoint_may_have_more_fields_but_not_a_newer_version(tmp_path):
    path = tmp_path / "run"
    before, text = simulate("cycle", 5, checkpoint=path), path.read_text()
    path.write_text(text.replace('"version": 1', '"note": "x", "version": 1'))
    assert outcome(simulate("cycle", 5, checkpoint=path)) == outcome(before)
    path.write_text(text.replace('"version": 1', '"version": 2'))
    with pytest.raises(ValueError, match="newer version"):
        simulate("cycle", 5, checkpoint=path)


def test_a_function_loads_from_a_path_and_its_faulty_line_is_named(tmp_path):
    (tmp_path / "faulty.py").write_text("def play(b):\n  return f()\ndef f():\n  return {}[2]\n")
    with pytest.raises(PlayerError, match=r"KeyError.*faulty\.py, line 4"):
        simulate(f"{tmp_path / 'faulty.py'}:play", 2, jobs=1)


def test_a_solver_s_checkpoint_opens_under_an_earlier_name_unless_its_moves_differ(tmp_path):
    path, options = tmp_path / "run", {"size": "3x3", "checkpoint": tmp_path / "run"}
    before = simulate("solver-1", 4, **options)
    path.write_text(path.read_text().replace("(depth 1)", "(depth 1, weights 92acf867)"))
    assert simulate("solver-1", 6, **options).scores[:4].tolist() == before.scores.tolist()
    with pytest.raises(ValueError, match="the solver has changed"):
        simulate("solver-2", 6, same_player=True, **options)


def test_a_run_of_another_length_keeps_the_games_that_it_shares(tmp_path):
    for games in (7, 3, 12):
        resumed = simulate("cycle", games, checkpoint=tmp_path / "run")
        assert outcome(resumed) == outcome(simulate("cycle", games))
    assert [line[:3] for line in (tmp_path / "run").read_text().splitlines()[1:]] == ["[0,", "[7,"]


def test_a_model_player_s_checkpoint_from_an_earlier_version_opens(tmp_path):
    """Its rows ended with a count of slow turns."""
    path = tmp_path / "run"
    before = simulate("club+snake", 5, checkpoint=path)
    path.write_text(path.read_text().replace(",0]", ",17]"))
    resumed = simulate("club+snake", 5, checkpoint=path)
    assert list(resumed) == list(before) and resumed.illegal == 0
