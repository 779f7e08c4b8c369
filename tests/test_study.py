import json

import numpy as np
import pytest
from helpers import board

from game2048._networks import DATA
from game2048.engine._packed import DOWN, LEFT, empty_count
from game2048.lab import Estimate, _statistics, make_player, simulate, study
from game2048.lab._model import Move
from game2048.lab._players import ModelPlayer
from game2048.lab._statistics import Verdict
from game2048.lab._study import FULL
from game2048.lab._tips import TIPS, Tip

SIZES = {"beginner": 3000, "club": 1500, "strong": 80, "solver": 5}


def placebo(move):
    """Breaks ties another way, which should change nothing that matters."""
    return move.luck * 1e-14


def sabotage(move):
    return -empty_count(move.slid)


def test_a_placebo_has_no_clear_effect_and_sabotage_hurts(tmp_path):
    tips = [Tip("placebo", placebo), Tip("sabotage", sabotage, strict=True)]
    found = study(1, games=SIZES, tips=tips, checkpoints=tmp_path)
    assert [tip["verdict"] for tip in found["tips"]] == ["no clear effect", "hurts"]
    assert [tip["contradicts_advice"] for tip in found["tips"]] == [False, True]
    assert study(1, games=SIZES, tips=tips, checkpoints=tmp_path) == found


@pytest.mark.parametrize("name", TIPS)
def test_no_baseline_already_follows_the_tip(name):
    for level in ("beginner", "club", "strong"):
        plain, tipped = (simulate(ModelPlayer(level, tip), 5).scores for tip in (None, name))
        assert (plain != tipped).any()


@pytest.mark.parametrize(
    ("name", "rows", "points"),
    [
        ("corner", TIPS["corner"].board, 1),
        ("corner", "512 0 0 0", 0),
        ("anchor-row", TIPS["anchor-row"].board, 1),
        ("anchor-row", "2 4 8 16 / 0 0 0 0 / 0 0 0 0 / 8 4 2 0", 0),
        ("snake", TIPS["snake"].board, 6),
        ("no-stranding", TIPS["no-stranding"].board, -1),
        ("no-stranding", TIPS["snake"].board, 0),
        ("most-empty", TIPS["most-empty"].board, 8),
    ],
)
def test_rules_see_what_their_example_shows(name, rows, points):
    packed = sum(rank << 4 * cell for cell, rank in enumerate(board(rows).ranks))
    assert TIPS[name].rule(Move(0, LEFT, packed, DOWN, 0)) == points


def test_a_strict_tip_is_broken_only_when_forced():
    game = make_player("club+no-fourth-direction").play(3)
    before = [game.start, *(turn.board for turn in game.turns)]
    for position, turn in zip(before, game.turns, strict=False):
        assert turn.direction != "up" or position.legal_moves == ("up",)


def test_the_control_for_slowing_down_spends_the_effort_it_is_given():
    results = simulate(ModelPlayer("club", further_at_random=0.2), 200)
    assert results.slow_turns.sum() / results.moves == pytest.approx(0.2, abs=0.005)


def test_intervals_match_the_textbook():
    assert _statistics.rate(81, 263)[1:] == pytest.approx((0.2553, 0.3662), abs=1e-4)
    gap = _statistics.difference(_statistics.rate(56, 70), _statistics.rate(48, 80))
    assert gap[1:] == pytest.approx((0.0524, 0.3339), abs=1e-4)
    values = np.arange(20)
    error = values.std(ddof=1) / 20**0.5
    assert _statistics.mean(values).high == pytest.approx(9.5 + 2.093 * error, abs=2e-3)
    assert _statistics.mean(values, 10).high == pytest.approx(9.5 + 3.174 * error, abs=5e-3)


def test_verdicts():
    up, flat, down = Estimate(2, 1, 3), Estimate(1, -1, 3), Estimate(-2, -3, -1)
    helps, hurts, unclear, depends = Verdict
    pairs = [(up, flat), (flat, down), (flat, flat), (up, down)]
    assert [_statistics.level_verdict(*pair) for pair in pairs] == [helps, hurts, unclear, unclear]
    levels = [(helps, unclear), (helps, hurts), (unclear, unclear)]
    assert [_statistics.overall_verdict(each) for each in levels] == [helps, depends, unclear]


def test_the_stored_results_are_those_of_this_code():
    stored = json.loads((DATA / "study.json").read_text())
    (again,) = study(stored["seed"], games=FULL | {"strong": 5, "solver": 1}, tips=["spam"])["tips"]
    assert [tip["name"] for tip in stored["tips"]] == list(TIPS)
    (spam,) = [tip for tip in stored["tips"] if tip["name"] == "spam"]
    assert spam["levels"]["club"]["score_effect"][0] == again["levels"]["club"]["score_effect"][0]
    run = json.loads((DATA / "solver-run.json").read_text())
    assert run["player"] == make_player("solver").name
    assert stored["ladder"][-1]["mean_score"] == run["mean_score"]
