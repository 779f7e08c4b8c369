"""Play, save, reload, hint and review in Firefox and WebKit. See docs/development.md."""

import shutil

import pytest
from driving import running
from selenium import webdriver
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from game2048 import Board, Game, records
from game2048.engine import Solver
from game2048.lab import make_player
from game2048.review import review


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    options.add_argument("--headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@pytest.mark.parametrize("start", [firefox, webkit])
def test_the_main_path(start, tmp_path):
    with running() as server, start() as browser:
        print(browser.capabilities["browserName"], browser.capabilities["browserVersion"])

        def texts(selector):
            script = (
                "return [...document.querySelectorAll(arguments[0])].map((it) => it.textContent)"
            )
            return browser.execute_script(script, selector)

        def wait_for(selector):
            return WebDriverWait(browser, 60).until(
                lambda _: browser.find_element("css selector", selector)
            )

        game = Game(7)
        browser.get(f"{server.url}#seed=7")
        wait_for("#mode:not(:empty)")
        for way in ("left", "down", "right", "up") * 8:
            webdriver.ActionChains(browser).send_keys(getattr(Keys, way.upper())).perform()
            game.move(way)
        browser.refresh()
        wait_for("#mode:not(:empty)")
        assert Board.parse(" ".join(texts("[data-cell]")).replace("empty", "0")) == game.board
        wait_for("#ask").click()
        hint = wait_for("#hint[data-direction]").get_attribute("data-direction")
        assert hint == Solver().best_move(game.board)
        browser.save_screenshot(tmp_path / "play.png")

        game = make_player("club").play(4)
        browser.get(f"{server.url}games.html")
        browser.execute_script("localStorage['game2048:game'] = arguments[0]", records.dumps(game))
        browser.get(f"{server.url}review.html")
        wait_for("#found:not([hidden])")
        assert texts("#moments button") == [f"{at + 1:,}" for at in review(game).key_moments]
        browser.save_screenshot(tmp_path / "review.png")
        assert browser.execute_script("return !!navigator.serviceWorker.controller")
