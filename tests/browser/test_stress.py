"""Seeded random use. STRESS_ACTIONS=100000 is the long form."""

import os
import random
from collections import Counter
from pathlib import Path

from driving import ARROWS
from playwright.sync_api import expect

from game2048 import Direction

ACTIONS = int(os.environ.get("STRESS_ACTIONS", "2000"))
WEIGHTS = {"move": 930, "undo": 50, "new": 2, "hint": 4, "reload": 1, "tab": 3, "fill": 0.5}
STATE = """[[...board.querySelectorAll("[data-cell]")]
    .map((it) => Math.log2(+it.textContent || 1).toString(36)).join(""),
    score.textContent, best.textContent].join(" ")"""
# Keys go in bursts from inside the page, which is fifty times as fast as one by one from here.
BURST = f"""(keys) => keys.map((key) => {{
    document.body.dispatchEvent(new KeyboardEvent("keydown", {{ key, bubbles: true }}));
    return {STATE};
}}).join()"""
EMPTY = "Object.keys(localStorage).forEach((key) => /^other/.test(key) && delete localStorage[key])"


def story(game):
    return game.seed, game.turns, game.undone


class Run:
    def __init__(self, tab):
        self.tab, self.other = tab, tab.another()
        self.game, self.past, self.best = tab.game, [], 0
        self.luck = random.Random(2048)
        self.keys, self.expected = [], []

    @property
    def state(self):
        return f"{self.game.board.code} {self.game.score} {self.best}"

    def queue(self, key):
        self.best = max(self.best, self.game.score)
        self.keys.append(key)
        self.expected.append(self.state)

    def check(self):
        """Send the waiting keys, and compare the page with the rules after each."""
        assert self.tab.page.evaluate(BURST, self.keys) == ",".join(self.expected)
        assert self.tab.page.evaluate(STATE) == self.state
        self.keys, self.expected = [], []

    def move(self):
        way = self.luck.choice(list(Direction))
        self.game.move(way)
        self.queue(ARROWS[way])

    def undo(self):
        # With no move to take back, it would bring the last game back.
        if not self.game.turns:
            return
        self.game.undo()
        self.queue("u")

    def new(self):
        self.check()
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
        self.tab, self.other = self.other, self.tab
        self.tab.catch_up(self.other)
        expect(self.tab.page.locator("#best")).to_have_text(f"{self.best}")
        self.move()

    def fill(self):
        self.tab.fill_storage()
        for _ in range(8):
            self.move()
            self.check()
        is_stored = self.tab.game.turns == self.game.turns
        assert self.tab.page.locator("#unsaved").is_visible() or is_stored
        self.tab.page.evaluate(EMPTY)
        while not self.game.turns:
            self.move()
        self.undo()
        self.check()


def footprint(tab):
    devtools = tab.page.context.new_cdp_session(tab.page)
    tab.page.wait_for_function("!document.getAnimations().length")
    for _ in range(2):
        devtools.send("HeapProfiler.collectGarbage")
    return devtools.send("Memory.getDOMCounters")["nodes"], devtools.send("Runtime.getHeapUsage")[
        "usedSize"
    ]


def test_three_tabs_with_races_and_kills_lose_no_game(visit):
    script = Path(__file__).with_name("stress.js").read_text()
    tab = visit("how-to-play.html", bypass_csp=True)
    tab.page.on("console", lambda line: line.type == "info" and print(line.text, flush=True))
    done = tab.call(
        "core/rules/board core/records/record",
        """async (rules, [script, count]) => {
            const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
            return (await import(url)).stress(count, rules);
        }""",
        [script, ACTIONS],
    )
    print(done)
    assert sum(done.values()) == ACTIONS and {"race", "kill", "autoplay"} <= done.keys()


def test_random_use_follows_the_rules(visit):
    run, done = Run(visit()), Counter()
    names = [*WEIGHTS, *run.luck.choices(list(WEIGHTS), list(WEIGHTS.values()), k=ACTIONS)]
    for name in names:
        name = "new" if run.game.is_over and run.luck.random() < 0.2 else name
        if name not in ("move", "undo"):
            run.check()
        getattr(run, "switch_tab" if name == "tab" else name)()
        done[name] += 1
    run.check()
    assert story(run.tab.game) == story(run.game)
    assert Counter(map(story, run.tab.past_games)) == Counter(run.past)
    print(dict(done), f"{len(run.past)} games kept")


def test_a_page_left_open_does_not_grow(visit):
    run, sizes = Run(visit()), []
    run.other.page.close()
    for count in (500, ACTIONS):
        for _ in range(count):
            run.new() if run.game.is_over else run.move()
        run.new()
        sizes.append(footprint(run.tab))
    (nodes, heap), (later_nodes, later_heap) = sizes
    print(f"nodes {nodes} to {later_nodes}, heap {heap:,} to {later_heap:,}")
    assert later_nodes <= nodes + 5 and later_heap <= heap + 1_000_000


def test_a_game_on_its_way_to_the_history_is_listed_once(visit):
    tab = visit()
    tab.play(3)
    saves = tab.stored("game2048:game:")
    for _ in range(2):
        tab.press("r")
        tab.play(3)
    assert not saves.keys() & tab.settle().stored().keys()
    # As it stands after IndexedDB has the game, and before its save is removed.
    for key, text in saves.items():
        tab.store(key, text)
    assert len(tab.games) == len(tab.call("platform/storage/history", "(it) => it.list()")) == 3
