"""The trials on the recipe, the stored results, and the pages that show them."""

import json
import re
from itertools import count, pairwise

import pytest
from following import packed
from helpers import command

from game2048.data.shipped import DATA
from game2048.engine.boards.packed import DOWN
from game2048.lab import Estimate, RecipePlayer, recipe_study
from game2048.lab.players.blind import luck
from game2048.lab.players.model import Move
from game2048.lab.players.tips import TIPS
from game2048.lab.strategy.recipe_rules import RULES
from game2048.lab.strategy.recipe_study import GAMES, OPENING_GAMES, findings, verdict
from game2048.lab.strategy.trials import TRIALS
from game2048.rules.spawn import mix
from game2048.web.site import site_files

STORED = json.loads((DATA / "study.json").read_text())
FOUND = STORED["recipe"]


def share_against(rule, rules):
    """The share of a player's moves that another move beats, by the rule's own lights."""
    against, seeds = [], count()
    while len(against) < 2000:
        seed = next(seeds)
        game, previous = RecipePlayer(rules).play(seed), DOWN
        boards = [game.start, *(turn.board for turn in game.turns)]
        for number, (board, turn) in enumerate(zip(boards, game.turns, strict=False)):
            worth = {}
            for way in board.legal_moves:
                slid, bits = packed(board.slide(way)[0]), mix(luck(seed, number) + way.number)
                worth[way] = RULES[rule](Move(packed(board), way.number, slid, previous, bits))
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
    again = recipe_study(STORED["seed"], games=OPENING_GAMES)["arms"]
    assert {name: arm["opening_score"] for name, arm in again.items()} == {
        name: arm["opening_score"] for name, arm in FOUND["arms"].items()
    }
    assert findings(FOUND["arms"], GAMES) == FOUND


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


def test_the_command_writes_and_prints_what_the_page_shows(tmp_path):
    result = command("study", "--quick", "--recipe-only", cwd=tmp_path)
    written = json.loads((tmp_path / "study.json").read_text())
    assert written.keys() == STORED.keys() and written["recipe"].keys() == FOUND.keys()
    assert re.search(r"^spam +-\d\d\.\d .* myth$", result.stdout, re.MULTILINE)
    assert [path.name for path in tmp_path.iterdir()] == ["study.json"]
