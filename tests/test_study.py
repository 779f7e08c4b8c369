"""The trials on the recipe, the stored results, and the pages that show them."""

import json
import re
from itertools import count, pairwise

import numpy as np
import pytest
from following import packed, turns
from helpers import board, command

from game2048.data.shipped import DATA
from game2048.engine.boards.packed import DOWN
from game2048.lab import Estimate, RecipePlayer, make_player, study
from game2048.lab.players.blind import luck
from game2048.lab.players.model import Move
from game2048.lab.players.tips import TIPS
from game2048.lab.results import statistics
from game2048.lab.strategy.rules import RULES
from game2048.lab.strategy.study import GAMES, OPENING_GAMES, findings, verdict
from game2048.lab.strategy.trials import TRIALS
from game2048.rules.spawn import mix
from game2048.web.site import site_files

FOUND = json.loads((DATA / "study.json").read_text())


def share_against(rule, rules):
    """The share of a player's moves that another move beats, by the rule's own lights."""
    against, seeds = [], count()
    while len(against) < 2000:
        seed = next(seeds)
        game, previous = RecipePlayer(rules).play(seed), DOWN
        boards = [game.start, *(turn.board for turn in game.turns)]
        for number, (position, turn) in enumerate(zip(boards, game.turns, strict=False)):
            worth = {}
            for way in position.legal_moves:
                slid, bits = packed(position.slide(way)[0]), mix(luck(seed, number) + way.number)
                worth[way] = RULES[rule](Move(packed(position), way.number, slid, previous, bits))
            against.append(worth[turn.direction] < max(worth.values()))
            previous = turn.direction.number
    return sum(against) / len(against)


@pytest.mark.parametrize("name", TRIALS)
def test_no_baseline_already_follows_the_tip(name):
    following, baseline = TRIALS[name][0]
    rule = next(rule for rule in following if rule not in baseline)
    assert share_against(rule, baseline) > share_against(rule, following) + 0.002


def test_every_tip_of_the_model_players_has_a_trial():
    assert TIPS.keys() < TRIALS.keys()


def test_the_stored_results_are_those_of_this_code():
    """Every arm's first games are replayed, and every figure is worked out again."""
    again = study(FOUND["seed"], games=OPENING_GAMES)["arms"]
    assert {name: arm["opening_score"] for name, arm in again.items()} == {
        name: arm["opening_score"] for name, arm in FOUND["arms"].items()
    }
    assert findings(FOUND["arms"], GAMES).items() <= FOUND.items()


@pytest.mark.parametrize(
    ("effect", "expected"),
    [
        ((0.05, 0.03, 0.07), "holds"),
        ((-0.05, -0.07, -0.03), "myth"),
        ((0.05, -0.01, 0.11), "makes no difference"),
        ((-0.015, -0.02, -0.01), "makes no difference"),
    ],
)
def test_a_verdict_takes_a_clear_effect_of_some_size(effect, expected):
    assert verdict(Estimate(*effect)) == expected


def test_the_results_are_those_that_the_pages_words_were_written_for():
    verdicts = {name: [it["verdict"] for it in trials] for name, trials in FOUND["tips"].items()}
    holds, myth, neither = "holds", "myth", "makes no difference"
    assert verdicts == {
        **{name: [myth] for name in TRIALS},
        **{name: [holds] for name in ("every-which-way", "corner", "snake")},
        "slow-down": [holds, holds],
        "no-fourth-direction": [holds, holds, myth],
        "anchor-row": [myth, holds],
        **{
            name: [myth, neither]
            for name in ("every-merge", "most-empty", "no-stranding", "two-directions")
        },
    }
    assert all(low["wins"][2] < high["wins"][1] for low, high in pairwise(FOUND["ladder"]))


def test_the_page_gives_every_tip_its_verdict_and_effect():
    page = site_files()["strategy.html"].decode().replace("−", "-")
    shown = re.findall(r'<li id="(.+?)" data-verdict="(.+?)">.*?<b>(.+?)</b>', page, re.DOTALL)
    assert {name: (said, int(effect)) for name, said, effect in shown} == {
        name: (first["verdict"], round(first["effect"][0]))
        for name, (first, *_) in FOUND["tips"].items()
    }


def test_the_command_writes_what_the_page_shows_and_removes_only_its_own_files(tmp_path):
    own = tmp_path / "study.json.checkpoint" / "notes.txt"
    own.parent.mkdir()
    own.write_text("mine")
    result = command("study", "--quick", cwd=tmp_path)
    assert json.loads((tmp_path / "study.json").read_text()).keys() == FOUND.keys()
    assert re.search(r"^spam +-\d\d\.\d .* myth$", result.stdout, re.MULTILINE)
    assert list(own.parent.iterdir()) == [own]
    assert "already exists" in command("study", "--quick", cwd=tmp_path).stderr


@pytest.mark.parametrize(
    ("name", "rows", "points"),
    [
        ("corner", "0 0 2 0 / 4 0 0 0 / 16 8 2 0 / 512 64 8 4", 1),
        ("corner", "512 0 0 0", 0),
        ("anchor-row", "0 0 0 0 / 0 2 0 0 / 4 8 2 0 / 256 128 32 16", 1),
        ("anchor-row", "2 4 8 16 / 0 0 0 0 / 0 0 0 0 / 8 4 2 0", 0),
        ("snake", "0 0 0 0 / 2 0 0 0 / 2 4 8 16 / 256 128 64 32", 6),
        ("no-stranding", "0 0 0 0 / 4 0 2 0 / 16 64 4 0 / 256 2 128 8", -1),
        ("most-empty", "0 0 0 0 / 2 2 0 0 / 8 8 4 0 / 64 16 4 0", 8),
    ],
)
def test_a_tip_gives_the_points_that_it_says(name, rows, points):
    assert TIPS[name](Move(0, DOWN, packed(board(rows)), DOWN, 0)) == points


def test_a_model_player_breaks_a_strict_tip_only_when_forced():
    for position, played in turns(make_player("club+no-fourth-direction"), [3]):
        assert played != "up" or position.legal_moves == ("up",)


def test_intervals_match_the_textbook():
    assert statistics.rate(81, 263)[1:] == pytest.approx((0.2553, 0.3662), abs=1e-4)
    gap = statistics.difference(statistics.rate(56, 70), statistics.rate(48, 80))
    assert gap[1:] == pytest.approx((0.0524, 0.3339), abs=1e-4)
    values = np.arange(20)
    error = values.std(ddof=1) / 20**0.5
    assert statistics.mean(values).high == pytest.approx(9.5 + 2.093 * error, abs=2e-3)
    assert statistics.mean(values, 10).high == pytest.approx(9.5 + 3.174 * error, abs=5e-3)
