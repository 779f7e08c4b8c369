"""Drive the site in Chromium, as a player would."""

import json
import os
import shutil
import threading
import time
from contextlib import contextmanager

from game2048 import Board, records
from game2048.session.keeping import names_of
from game2048.web import Server

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
ARROWS = {name: f"Arrow{name.title()}" for name in ("up", "right", "down", "left")}
HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden ?? true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
CURRENT = """localStorage[Object.keys(localStorage).sort().findLast(
    (key) => key.startsWith(`game2048:game:${localStorage["game2048:ref:current"]}`))]"""

FLAGS = [
    # A name for loopback that is not a secure context, like an address on a home network.
    "--host-resolver-rules=MAP lan.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    # With no graphics card, an emulated one would take most of the processor.
    "--disable-gpu",
]


def chromium_path():
    """The system's Chromium, or None for the one that Playwright installs."""
    # The shell is the same engine with no browser around it, and opens a profile in half the time.
    known = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    names = (os.environ.get("CHROMIUM", ""), *known)
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=chromium_path(), args=FLAGS)


@contextmanager
def running(server=None):
    with server or Server(port=0) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class Tab:
    def __init__(self, page, site):
        self.page, self.site = page, site

    def go(self, path=""):
        is_same_page = self.page.goto(self.site + path) is None
        # The page hears of a new fragment a little later, and may have to fetch the game.
        if is_same_page or path.startswith(("#resume=", "#daily")):
            self.page.wait_for_function("!location.hash")
        return self

    def another(self, path=""):
        return Tab(self.page.context.new_page(), self.site).go(path)

    def store(self, key, text):
        self.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, text])

    def stored(self, start=""):
        everything = self.page.evaluate("({...localStorage})")
        return {key: text for key, text in everything.items() if key.startswith(start)}

    def load(self, game, path=""):
        """Open the site with `game` as the game in progress, saved as the play page saves it."""
        self.go("how-to-play.html")
        now = self.page.evaluate("Date.now()")
        self.store(f"game2048:game:{game.id}:{now:013}:test", records.dumps(game))
        for name in ("current", *names_of(game)):
            self.store(f"game2048:ref:{name}", game.id)
        return self.go(path)

    @property
    def game(self):
        return records.loads(self.page.evaluate(CURRENT))

    @property
    def games(self):
        """Every game that a backup would hold."""
        texts = self.call(
            "platform/storage/history",
            "async (it) => (await it.allRecords()).map((record) => JSON.stringify(record))",
        )
        return [records.loads(text) for text in texts]

    @property
    def past_games(self):
        current = self.stored().get("game2048:ref:current")
        return [game for game in self.games if game.id != current]

    def settle(self):
        """Wait until the database has every game."""
        self.call("platform/storage/history", "(it) => it.tidy()")
        return self

    def catch_up(self, other):
        """Storage reaches another tab's process in a moment, far less than a person takes."""
        text = other.page.evaluate(CURRENT)
        self.page.wait_for_function(f"(text) => ({CURRENT}) === text", arg=text)

    @property
    def board(self):
        cells = self.page.locator("#board [data-cell]").all_text_contents()
        return Board(tuple(0 if it == "empty" else int(it).bit_length() - 1 for it in cells))

    def text(self, selector):
        return self.page.locator(selector).text_content()

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def menu(self, name):
        """By keyboard, since a script's next tap could be taken for half of a double tap."""
        self.button("Menu").press("Enter")
        self.page.locator("#menu").get_by_role("button", name=name).press("Enter")

    def choose(self, **settings):
        self.store("game2048:settings", json.dumps(settings))
        return self

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(ARROWS.get(key, key))

    def play(self, moves):
        for _ in range(moves):
            self.press(self.board.legal_moves[-1])

    def touch(self, *events, seconds=None):
        """Send real touch events, each a kind and then a point for each finger.

        `seconds` is how long the browser is told that they took, however slow the machine.
        """
        devtools, now = self.page.context.new_cdp_session(self.page), time.time()
        for number, (kind, *points) in enumerate(events):
            fingers = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
            event = {"type": f"touch{kind}", "touchPoints": fingers}
            if seconds:
                event["timestamp"] = now + seconds * number / len(events)
            devtools.send("Input.dispatchTouchEvent", event)

    def swipe(self, start, end, seconds=None):
        (x, y), (last_x, last_y) = start, end
        path = [(x + (last_x - x) * n / 4, y + (last_y - y) * n / 4) for n in range(1, 5)]
        self.touch(
            ("Start", start), *[("Move", point) for point in path], ("End",), seconds=seconds
        )

    def call(self, modules, function, argument=None):
        """Run `function(exports, argument)` with the shipped modules' exports."""
        return self.page.evaluate(
            f"""async ([names, argument]) => {{
                const [base] = document.querySelector("script[type=module]").src.split("pages/");
                const all = await Promise.all(names.map((it) => import(`${{base}}${{it}}.js`)));
                return ({function})(Object.assign({{}}, ...all), argument);
            }}""",
            [modules.split(), argument],
        )

    def fill_storage(self):
        """As another site on the same host might."""
        self.page.evaluate(
            """() => {
                let key = Object.keys(localStorage).length * 1000;
                localStorage.other ??= "";
                for (let size = 2 ** 20; size >= 1; )
                    try { localStorage.setItem(`other${key++}`, "x".repeat(size)); }
                    catch { size >>= 1; }
                // A gap too small for another key would still hold a few moves.
                try { for (;;) localStorage.setItem("other", `${localStorage.other}x`); } catch {}
            }"""
        )
