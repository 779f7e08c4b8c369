"""What comes of a run: data sets, tables, records and comparisons."""

import json
import pickle
import random
import resource
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from helpers import command, first_legal

from game2048 import Direction, Game, Size, records
from game2048.cli import main
from game2048.lab import Comparison, compare, simulate
from game2048.lab.results import dataset


def erratic(board):
    return random.choice(board.legal_moves)


@pytest.mark.parametrize(
    ("player", "size"),
    [("club", "4x4"), (erratic, "3x3"), *(("random", size) for size in Size)],
)
def test_a_data_set_holds_every_move(tmp_path, monkeypatch, player, size):
    monkeypatch.setattr(dataset, "_MOVES_A_STRETCH", 200)
    results = simulate(player, 5, size=size, dataset=tmp_path / "moves.npz")
    expected = []
    for number, seed in enumerate(results.seeds, 1):
        game = Game(seed, size=size)
        for turn in results.replay(number - 1).turns:
            before, action = game.board, turn.direction.number
            mask = [way in before.legal_moves for way in Direction]
            points = game.move(turn.direction).points
            cells = np.reshape(before.ranks, (game.size.rows, -1)).tolist()
            expected.append((cells, action, points, mask, game.is_over, number))
        assert game.is_over and game.score == results.scores[number - 1]
    with np.load(tmp_path / "moves.npz") as data:
        names = ("observations", "actions", "rewards", "masks", "terminations", "games")
        assert list(zip(*(data[name].tolist() for name in names), strict=True)) == expected


def test_a_data_set_is_the_same_on_more_cores_and_after_a_stop(tmp_path):
    def data(**options):
        simulate("club", 600, dataset=tmp_path / "moves.npz", overwrite=True, **options)
        with np.load(tmp_path / "moves.npz") as file:
            return [column.tobytes() for column in file.values()]

    def stop(done):
        raise KeyboardInterrupt

    alone, run = data(jobs=1), tmp_path / "run"
    simulate("club", 100, checkpoint=run)
    with pytest.raises(KeyboardInterrupt):
        data(checkpoint=run, progress=stop)
    assert data(checkpoint=run, jobs=3) == alone
    assert [path.name for path in sorted(tmp_path.iterdir())] == ["moves.npz", "run"]


def test_a_data_set_tells_a_stopped_game_from_a_lost_one(tmp_path):
    results = simulate("random", 20, max_moves=110, dataset=tmp_path / "moves.npz")
    is_over = np.array([results.replay(index).is_over for index in range(20)])
    with np.load(tmp_path / "moves.npz") as data:
        ends = [np.flatnonzero(data[name]).tolist() for name in ("terminations", "truncations")]
    last = results.move_counts.cumsum() - 1
    assert ends == [last[is_over].tolist(), last[~is_over].tolist()] and all(ends)


def test_a_random_function_s_games_are_kept_through_a_checkpoint_and_a_pickle(tmp_path):
    first = simulate(erratic, 10, checkpoint=tmp_path / "run")
    resumed = simulate(erratic, 10, checkpoint=tmp_path / "run", same_player=True)
    again = pickle.loads(pickle.dumps(resumed))
    assert [game.score for game in again.worst()] == sorted(first.scores)
    assert again.replay(-1).turns == first.replay(9).turns


def test_the_command_saves_the_worst_games_first(tmp_path, capsys):
    main(["simulate", "cycle", "--games=50", f"--records={tmp_path / 'games'}", "--worst=3"])
    saved = [records.loads(path.read_bytes()) for path in sorted((tmp_path / "games").iterdir())]
    assert [game.score for game in saved] == sorted(simulate("cycle", 50).scores)[:3]


def test_saved_games_replace_an_earlier_run_s_and_nothing_else(tmp_path):
    results = simulate("cycle", 5)
    results.write_records(tmp_path, 5)
    (tmp_path / "worst-02.json").rename(tmp_path / "worst-1.json")
    edited = tmp_path / "worst-04.json"
    edited.write_text(text := edited.read_text().replace("{", '{"note": "mine", ', 1))
    results.write_records(tmp_path, 1)
    assert {path.stem for path in tmp_path.iterdir()} == {"worst-01", "worst-1", "worst-04"}
    with pytest.raises(FileExistsError, match="worst-04"):
        results.write_records(tmp_path)
    assert edited.read_text() == text and len(list(tmp_path.iterdir())) == 3


@pytest.mark.parametrize(
    "option", ["--csv=worst-01.json", "--dataset=worst-01.json", "--records=."]
)
def test_a_user_s_file_is_replaced_only_when_they_ask(tmp_path, monkeypatch, capsys, option):
    monkeypatch.chdir(tmp_path)
    (mine := tmp_path / "worst-01.json").write_text("mine")
    for refused in ([option], ["--checkpoint=worst-01.json", "--overwrite"]):
        with pytest.raises(SystemExit, match="2"):
            main(["simulate", "cycle", *refused])
    assert mine.read_text() == "mine" and not capsys.readouterr().out
    mine.chmod(0o600)
    main(["simulate", "cycle", option, "--overwrite"])
    assert mine.read_bytes() != b"mine" and mine.stat().st_mode & 0o777 == 0o600


def test_the_functions_keep_a_user_s_file_too(tmp_path):
    (mine := tmp_path / "mine").write_text("mine")
    for write in (simulate("cycle", 3).write_csv, lambda path: simulate("cycle", dataset=path)):
        with pytest.raises(FileExistsError):
            write(mine)
    assert mine.read_text() == "mine"


def test_results_are_columns_and_rows():
    results = simulate("cycle", 3)
    assert [row["score"] for row in results] == results.columns()["score"].tolist()
    assert list(next(iter(results))) == ["game", "seed", "score", "moves", "largest_tile"]


@pytest.mark.parametrize("option", ["--csv", "--dataset"])
def test_a_full_disk_leaves_the_old_file_and_names_it(tmp_path, option):
    (tmp_path / "old").write_text("yesterday")
    full = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (2000, 2000))
    result = command(
        "simulate", "cycle", option, "old", "--overwrite", cwd=tmp_path, preexec_fn=full
    )
    assert result.returncode == 2 and "game2048: old: " in result.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old": "yesterday"}


def test_compare_says_which_is_better_and_by_how_much(capsys):
    main(["compare", "random", "cycle", "--games=300", "--seed=4", "--json"])
    found = json.loads(capsys.readouterr().out)
    gaps = simulate("random", 300, 4).scores - simulate("cycle", 300, 4).scores
    assert (found["better"], found["difference"]) == ("cycle", gaps.mean())
    margin = 1.9679 * gaps.std(ddof=1) / 300**0.5
    assert found["difference_interval"] == pytest.approx(
        gaps.mean() + np.array([-1, 1]) * margin, 1e-4
    )
    assert found["p_value"] < 1e-9


def test_equal_players_are_told_apart_one_time_in_twenty():
    pool = simulate("random", 80_000)
    runs = [
        replace(pool, seeds=pool.seeds[:40], scores=scores)
        for scores in pool.scores.reshape(-1, 40)
    ]
    comparisons = list(map(Comparison, runs[::2], runs[1::2]))
    assert all((it.p_value < 0.05) == bool(it.better) for it in comparisons)
    assert 30 < sum(bool(it.better) for it in comparisons) < 70
    assert 450 < sum(it.p_value < 0.5 for it in comparisons) < 550


def test_compare_claims_nothing_without_evidence():
    same = compare(first_legal, "helpers:first_legal", 8, jobs=1)
    assert (same.better, same.p_value, same.difference) == (None, 1, (0, 0, 0))
    assert same.reach_difference(2048).high > 0.1 and "same in every game" in str(same)
    few = compare("club", "random", 2)
    assert few.better is None and "too few games" in str(few)
    json.dumps(few.summary(), allow_nan=False)
    with pytest.raises(ValueError, match="same size, seed and games"):
        Comparison(simulate("random", 5, 1), simulate("cycle", 5, 2))


def test_the_other_files_may_go_into_a_new_folder_of_records(tmp_path):
    folder = tmp_path / "run"
    main(["simulate", "cycle", "--records", str(folder), "--csv", str(folder / "games.csv")])
    assert len((folder / "games.csv").read_text().splitlines()) == 101


def test_compare_never_writes_one_player_s_moves_over_the_other_s(tmp_path):
    with pytest.raises(TypeError, match="no dataset"):
        compare("cycle", "random", 2, dataset=tmp_path / "moves.npz", overwrite=True)


def test_a_checkpoint_keeps_to_its_size(tmp_path):
    simulate("cycle", 5, size="3x3", checkpoint=tmp_path / "run")
    with pytest.raises(ValueError, match="size was 3x3, not 4x4"):
        simulate("cycle", 5, checkpoint=tmp_path / "run")
