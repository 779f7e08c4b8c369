"""The guard that holds a learner's move back, and the strategy page turned to their corner."""

import pytest
from helpers import board
from learning import follower, played, turned
from playwright.sync_api import expect

from game2048 import Board, Direction
from game2048.strategy import HOMES, RULES

MODULES = "core/advice/guard core/advice/words"
LEFT, RIGHT = Direction.LEFT.number, Direction.RIGHT.number


def cornered(tile):
    """Return boards that differ, on each of which Right pulls the tile out of its corner."""
    tops = ["2 0 0 0", "4 0 0 0"]
    return [board(f"0 0 0 0 / 0 0 0 0 / {top} / {tile} 4 4 0").ranks for top in tops]


@pytest.mark.parametrize("rule", RULES)
def test_a_rules_example_is_held_back_once_and_only_after_it_is_taught(call, rule):
    example, home = RULES[rule]["example"], HOMES[6]
    wrong, right = (Direction(home.words[example[it][0][0]]) for it in ("wrong", "right"))
    untaught, kept, held, again = call(
        MODULES,
        """(m, [rule, home, board, wrong, right]) => {
            const [untaught, keeping, breaking] = [0, 1, 2].map(() => new m.Guard({ home }));
            for (const guard of [keeping, breaking]) guard.teach(rule);
            return [untaught.check(board, wrong), keeping.check(board, right),
                breaking.check(board, wrong), breaking.check(board, wrong)];
        }""",
        [
            rule,
            home.name,
            turned(Board.parse(example["board"]), home).ranks,
            wrong.number,
            right.number,
        ],
    )
    assert untaught is kept is again is None
    assert rule == "snake" or (held["rule"], held["values"]["best"]) == (rule, right)


def test_it_keeps_quiet_after_a_hold_and_fades_but_for_grave_lapses(call):
    assert call(
        MODULES,
        """(m, [small, large, left, right]) => {
            const guard = new m.Guard(), held = (board) => Boolean(guard.check(board, right));
            guard.teach("home");
            const learning = [held(small[0]), held(small[1]), held(large[0]), guard.goal];
            for (let move = 0; move < 60; move++) guard.check(small[move % 2], left);
            return [learning, [guard.goal, held(small[0]), held(large[0])]];
        }""",
        [cornered(16), cornered(128), LEFT, RIGHT],
    ) == [[True, False, True, "home"], ["snake", False, True]]


def test_a_move_that_hint_gives_passes(call):
    assert call(
        MODULES,
        """(m, [board, right]) => [true, false].map((isHinted) => {
            const guard = new m.Guard({ points: { home: 0 } });
            return Boolean(guard.check(board, right, isHinted));
        })""",
        [cornered(128)[0], RIGHT],
    ) == [False, True]


def test_it_is_saved_whole_and_a_damaged_save_starts_afresh(call):
    saved = {"home": "top-right", "points": {"home": 70, "snake": 5}}
    damaged = [None, [], "x", {"home": 3, "points": {"home": "9", "snek": 1}}]
    found = call(
        MODULES, "(m, all) => all.map((it) => new m.Guard(it).toJSON())", [saved, *damaged]
    )
    assert found == [saved, *[{"home": "bottom-left", "points": {}}] * len(damaged)]


def test_the_strategy_page_turns_to_the_corner_of_the_latest_game(visit):
    home = HOMES[7]
    game = played(follower(home, ["home", "snake"]), seed=1)
    page = visit().load(game, "strategy.html").page
    for it in (home, HOMES[1]):
        gists = [it.say(rule["gist"]) for rule in RULES.values()]
        expect(page.locator(".recipe li > span")).to_have_text(gists)
        rows = turned(Board.parse(RULES["home"]["example"]["board"]), it).rows
        label = "; ".join(", ".join(str(tile or "empty") for tile in row) for row in rows)
        expect(page.locator(".choices .frame").first).to_have_attribute("aria-label", label)
        page.get_by_role("combobox").select_option(HOMES[1].name)
