"""The main path in Firefox and WebKit, from an old save to a review and a drill."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from driving import running
from helpers import BLOCK, FIXTURES, MIDGAME, TIGHT_SNAKE, board, random_game
from selenium import webdriver
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from game2048 import advice, records
from game2048.engine import Solver
from game2048.lab import make_player
from game2048.review import review
from game2048.strategy import recent_home

PATIENCE = 60
# The answer is text, since a driver may round the numbers that it carries.
SEARCH = """return (async (boards) => {
    const [base] = document.querySelector("script[type=module]").src.split("pages/");
    const { Client } = await import(`${base}platform/solver/client.js`);
    const [client, found] = [new Client(), []];
    for (const board of boards) found.push(await client.ask("search", { board }, () => {}));
    return JSON.stringify(found.map(({ nodes, values }) => [nodes, values]));
})(arguments[0])"""

# Selenium's WebKitGTK driver uses a part of Selenium that is deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.skip(f"{names[0]} is not installed")


def firefox(environment):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    # Nothing but the test's own server is to be reached.
    options.set_preference("network.proxy.type", 0)
    options.set_preference("network.dns.disabled", True)
    service = webdriver.FirefoxService(program("geckodriver"), env=environment)
    return webdriver.Firefox(options, service)


@contextmanager
def webkit(environment):
    driver = program("WebKitWebDriver")
    # It has no headless mode. Xvfb prints the number of a free display once that is ready.
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}", "GDK_BACKEND": "x11"}
            # With no graphics card, an emulated one would take most of the processor.
            plain = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
            service = webdriver.WebKitGTKService(driver, env=environment | display | plain)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
                yield browser
        finally:
            screen.terminate()


class Visitor:
    def __init__(self, browser, site):
        self.browser, self.site = browser, site

    def go(self, path):
        self.browser.get(self.site + path)

    def find(self, selector):
        wait = WebDriverWait(self.browser, PATIENCE, 0.1)
        return wait.until(lambda _: self.browser.find_element("css selector", selector), selector)

    def until(self, script, wanted, *arguments):
        seen = [None]

        def is_wanted(_):
            seen[0] = self.browser.execute_script(script, *arguments)
            return seen[0] == wanted

        try:
            WebDriverWait(self.browser, PATIENCE, 0.1).until(is_wanted)
        finally:
            assert seen[0] == wanted

    def sees(self, selector, texts):
        script = "return [...document.querySelectorAll(arguments[0])].map((it) => it.textContent)"
        self.until(script, texts, selector)

    def sees_board(self, board):
        self.sees("#board [data-cell]", [str(tile or "empty") for tile in board.tiles])

    def sees_games(self, count):
        self.until("return document.querySelectorAll('#list > li').length", count)


@pytest.fixture(params=[firefox, webkit])
def visitor(request, tmp_path):
    environment = {name: it for name, it in os.environ.items() if "proxy" not in name.lower()}
    with running() as server, request.param(environment | {"HOME": str(tmp_path)}) as browser:
        yield Visitor(browser, server.url)


def check_analysis_and_drill(visitor):
    visitor.go("analysis.html#board=01011234789aedcb")
    visitor.sees("[data-direction=left] b, [data-direction=right] b", ["78.26%", "77.95%"])
    visitor.find("#drill").click()
    visitor.sees("#why", ["Make a new 128. Perfect play does in 78.26% of tries."])
    webdriver.ActionChains(visitor.browser).send_keys(Keys.RIGHT).perform()
    visitor.sees("#why", ["Right kept 99.60% of Left’s chance."])


def check_the_solvers_bits(visitor):
    """Compare a search, both kinds of endgame and a small board with Python's, to the last bit."""
    boards = [*map(board, (MIDGAME, BLOCK, TIGHT_SNAKE)), random_game(1, 20, size="3x3").board]
    theirs = visitor.browser.execute_script(SEARCH, [it.ranks for it in boards])
    assert json.loads(theirs) == [
        [found.nodes, [[way.number, value] for way, value in found.values.items()]]
        for found in map(Solver().search, boards)
    ]


def test_the_main_path(visitor, tmp_path):
    browser = visitor.browser
    stored = json.loads((FIXTURES / "v1" / "local-storage.json").read_text())
    game = records.loads(stored["game2048:game"])
    visitor.go("how-to-play.html")
    browser.execute_script("Object.assign(localStorage, arguments[0])", stored)

    visitor.go("index.html")
    visitor.sees_board(game.board)
    visitor.sees("#best", ["24400"])
    for way in ("left", "down", "right", "up") * 3:
        webdriver.ActionChains(browser).send_keys(getattr(Keys, way.upper())).perform()
        game.move(way)
    visitor.sees_board(game.board)
    # Past games leave local storage only once IndexedDB has them.
    visitor.until("return Object.keys(localStorage).filter((it) => it.includes(':past:'))", [])
    browser.refresh()
    visitor.sees_board(game.board)

    visitor.find("#ask").click()
    hint = visitor.find("#hint[data-direction]").get_attribute("data-direction")
    analysis = Solver().search(game.board)
    move, _ = advice.hint(game.board, analysis, recent_home(game, game.move_count))
    assert hint == (move or analysis.best)

    played = make_player("club").play(4)
    replay = tmp_path / "replay.vrs"
    replay.write_bytes(records.dumps_verse(played).encode("latin-1"))
    visitor.go("games.html")
    visitor.sees_games(3)
    visitor.find("#file").send_keys(str(replay))
    visitor.sees_games(4)

    visitor.go(f"review.html#game={records.loads(replay.read_bytes()).id}")
    reviewed = review(played)
    assert reviewed.key_moments
    visitor.sees("#moments button", [str(at + 1) for at in range(len(reviewed.key_moments))])
    visitor.sees("#lesson", [str(reviewed.lesson).partition(". ")[0] + "."])
    visitor.until("return navigator.serviceWorker.controller !== null", True)

    check_analysis_and_drill(visitor)
    check_the_solvers_bits(visitor)
