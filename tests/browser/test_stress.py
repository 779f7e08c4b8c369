"""Seeded random use, checked against the Python rules. STRESS_ACTIONS=100000 is the long form."""

import os
import random
from collections import Counter

from playwright.sync_api import expect

from game2048 import Direction

ACTIONS = int(os.environ.get("STRESS_ACTIONS", "800"))
WEIGHTS = {"move": 930, "undo": 50, "new": 4, "hint": 6, "reload": 1, "tab": 6, "fill": 3}
STATE = """[[...board.querySelectorAll("[data-cell]")]
    .map((it) => Math.log2(+it.textContent || 1).toString(36)).join(""),
    score.textContent, best.textContent].join(" ")"""
EMPTY = "Object.keys(localStorage).forEach((key) => /^other/.test(key) && delete localStorage[key])"


def story(game):
    return game.seed, game.turns, game.undone


class Run:
    def __init__(self, tab):
        self.tab, self.other = tab, tab.another()
        self.game, self.past, self.best = tab.game, [], 0
        self.luck = random.Random(2048)

    def move(self):
        way = self.luck.choice(list(Direction))
        self.tab.press(way)
        self.game.move(way)
        self.best = max(self.best, self.game.score)

    def undo(self):
        self.tab.press("u")
        self.game.undo()

    def new(self):
        if self.game.turns or self.game.undone:
            self.past.append(story(self.game))
        self.tab.press("r")
        self.game = self.tab.game
        assert not self.game.turns

    def hint(self):
        self.tab.press("t")
        if not self.game.is_over:
            way = self.tab.page.wait_for_selector("#hint[data-direction]").get_attribute(
                "data-direction"
            )
            assert way in self.game.board.legal_moves

    def reload(self):
        self.tab.page.reload()

    def switch_tab(self):
        # Storage reaches another tab's process in a moment, far less than a person takes.
        text = self.tab.page.evaluate("localStorage['game2048:game']")
        self.tab, self.other = self.other, self.tab
        self.tab.page.wait_for_function("(it) => localStorage['game2048:game'] === it", arg=text)
        expect(self.tab.page.locator("#best")).to_have_text(f"{self.best}")
        self.move()

    def fill(self):
        self.tab.fill_storage()
        for _ in range(8):
            self.move()
            self.check()
        is_stored = self.tab.game.turns == self.game.turns
        assert self.tab.page.locator("#unsaved").is_hidden() or not is_stored or self.game.is_over
        assert self.tab.page.locator("#unsaved").is_visible() or is_stored
        self.tab.page.evaluate(EMPTY)
        while not self.game.turns:
            self.move()
        self.undo()

    def check(self):
        assert (
            self.tab.page.evaluate(STATE) == f"{self.game.board.code} {self.game.score} {self.best}"
        )


def footprint(tab):
    devtools = tab.page.context.new_cdp_session(tab.page)
    tab.page.wait_for_function("!document.getAnimations().length")
    for _ in range(2):
        devtools.send("HeapProfiler.collectGarbage")
    return devtools.send("Memory.getDOMCounters")["nodes"], devtools.send("Runtime.getHeapUsage")[
        "usedSize"
    ]


def test_random_use_loses_nothing(visit):
    run, done = Run(visit()), Counter()
    names = [*WEIGHTS, *run.luck.choices(list(WEIGHTS), list(WEIGHTS.values()), k=ACTIONS)]
    for name in names:
        name = "new" if run.game.is_over and run.luck.random() < 0.2 else name
        getattr(run, "switch_tab" if name == "tab" else name)()
        run.check()
        done[name] += 1
    assert story(run.tab.game) == story(run.game)
    assert Counter(map(story, run.tab.past_games)) == Counter(run.past)
    print(dict(done), f"{len(run.past)} games kept")


def test_a_page_left_open_does_not_grow(visit):
    run, sizes = Run(visit()), []
    run.other.page.close()
    for count in (300, ACTIONS // 5):
        for _ in range(count):
            run.new() if run.game.is_over else run.move()
        run.new()
        sizes.append(footprint(run.tab))
    (nodes, heap), (later_nodes, later_heap) = sizes
    print(f"nodes {nodes} to {later_nodes}, heap {heap:,} to {later_heap:,}")
    assert later_nodes <= nodes + 5 and later_heap <= heap + 1_000_000
