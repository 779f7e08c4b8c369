from itertools import count, islice

import numpy as np
import pytest
from following import packed, turns
from helpers import board

from game2048.engine.boards.packed import DOWN, LEFT, empty_count
from game2048.lab import Estimate, make_player, simulate, study
from game2048.lab.players.built_in import LEVELS, ModelPlayer
from game2048.lab.players.model import Move
from game2048.lab.players.tips import TIPS, Tip
from game2048.lab.results import statistics
from game2048.lab.results.statistics import Verdict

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


def points_earned(rule, player):
    """What the rule gives each of a player's first 2,000 moves."""
    points, previous = [], DOWN
    for position, played in islice(turns(player, count()), 2000):
        slid = packed(position.slide(played)[0])
        points.append(float(rule(Move(packed(position), played.number, slid, previous, 0))))
        previous = played.number
    return np.array(points)


# These two are not a preference among boards or directions, and have tests of their own.
@pytest.mark.parametrize("name", sorted(TIPS.keys() - {"slow-down", "careless-opening"}))
@pytest.mark.parametrize("level", LEVELS)
def test_no_baseline_already_follows_the_tip(name, level):
    plain, tipped = (points_earned(TIPS[name].rule, ModelPlayer(level, it)) for it in (None, name))
    assert tipped.mean() - plain.mean() > 0.1 * plain.std() > 0


def test_only_the_player_with_the_tip_slows_down_and_just_on_tight_boards():
    plain, tipped = (simulate(player, 3) for player in ("club", "club+slow-down"))
    played = turns(make_player("club+slow-down"), tipped.seeds.tolist())
    assert tipped.slow_turns.sum() == sum(position.tiles.count(0) <= 3 for position, _ in played)
    assert tipped.slow_turns.all() and not plain.slow_turns.any()


@pytest.mark.parametrize("name", ["club", "strong"])
def test_only_the_player_with_the_tip_opens_carelessly(name):
    def clutter(player):
        """The tiles on the board after 20 moves. The beginner is careless with or without."""
        boards = [make_player(player).play(seed).turns[19].board for seed in range(25)]
        return np.mean([16 - board.tiles.count(0) for board in boards])

    assert clutter(f"{name}+careless-opening") > clutter(name) + 0.5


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
    assert TIPS[name].rule(Move(0, LEFT, packed(board(rows)), DOWN, 0)) == points


def test_a_strict_tip_is_broken_only_when_forced():
    for position, played in turns(make_player("club+no-fourth-direction"), [3]):
        assert played != "up" or position.legal_moves == ("up",)


def test_the_control_for_slowing_down_spends_the_effort_it_is_given():
    results = simulate(ModelPlayer("club", further_at_random=0.2), 200)
    assert results.slow_turns.sum() / results.moves == pytest.approx(0.2, abs=0.005)


def test_intervals_match_the_textbook():
    assert statistics.rate(81, 263)[1:] == pytest.approx((0.2553, 0.3662), abs=1e-4)
    gap = statistics.difference(statistics.rate(56, 70), statistics.rate(48, 80))
    assert gap[1:] == pytest.approx((0.0524, 0.3339), abs=1e-4)
    values = np.arange(20)
    error = values.std(ddof=1) / 20**0.5
    assert statistics.mean(values).high == pytest.approx(9.5 + 2.093 * error, abs=2e-3)
    assert statistics.mean(values, 10).high == pytest.approx(9.5 + 3.174 * error, abs=5e-3)


def test_verdicts():
    up, flat, down = Estimate(2, 1, 3), Estimate(1, -1, 3), Estimate(-2, -3, -1)
    helps, hurts, unclear, depends = Verdict
    pairs = [(up, flat), (flat, down), (flat, flat), (up, down)]
    assert [statistics.level_verdict(*pair) for pair in pairs] == [helps, hurts, unclear, unclear]
    levels = [(helps, unclear), (helps, hurts), (unclear, unclear)]
    assert [statistics.overall_verdict(each) for each in levels] == [helps, depends, unclear]
