"""Hint and Autoplay."""

import pytest
from driving import CURRENT
from helpers import ABOUT_TO_LOSE, ABOUT_TO_WIN, MIDGAME, board, random_game, untimed
from playwright.sync_api import expect

from game2048 import Direction, Size
from game2048.advice import chances, hint, warning
from game2048.engine import Solver

START = f"#seed=1&board={board(MIDGAME).code}"
NETWORKS = "**/networks/*"
COUNT_ANSWERS = """window.answers = 0;
window.Worker = class extends Worker {
    constructor(...given) {
        super(...given);
        this.addEventListener("message", ({ data }) => data.result && setTimeout(() => answers++));
    }
};"""


def test_a_hint_points_where_python_does_and_counts_once(visit):
    tab = visit(START)
    tab.button("Hint").click()
    best, reason = hint(tab.board, analysis := Solver().search(tab.board))
    expect(tab.page.locator("#hint")).to_have_attribute("data-direction", best)
    tab.press("t")
    tab.button("Compare").click()
    assert tab.text("#advice-reason") == str(reason)
    assert tab.text(f"#compare-{best}").lower() == chances(analysis)[best]
    expect(tab.page.locator("#compare-left")).to_have_text("Blocked")
    tab.button("Hide the comparison").press("Enter")
    expect(tab.page.locator("#comparison")).to_be_hidden()
    tab.press(best)
    expect(tab.page.locator("#hint[data-direction]")).to_have_count(0)
    assert tab.game.hints == 1


@pytest.mark.parametrize("size", [size for size in Size if size != "4x4"])
def test_hint_and_autoplay_work_on_the_other_sizes(visit, size):
    tab = visit().choose(speed=6).load(random_game(1, 12, size=size))
    tab.press("t")
    expect(tab.page.locator("#hint[data-direction]")).to_be_visible()
    assert tab.page.locator("#hint").get_attribute("data-direction") in tab.board.legal_moves
    assert ("like size" in tab.text("#advice-reason")) == (size == "5x5")
    tab.press("p")
    tab.page.wait_for_function("score.textContent > 200")
    tab.press("p")
    assert tab.game.size == size and tab.board == tab.game.board


def test_play_does_not_wait_and_a_stale_answer_is_dropped(visit):
    tab, held = visit(START, script=COUNT_ANSWERS), []
    tab.page.context.route(NETWORKS, lambda route: held.append(route))
    tab.press("t")
    expect(tab.page.get_by_role("progressbar")).to_be_visible()
    tab.press("right", "t")
    expect(tab.page.get_by_role("progressbar")).to_be_visible()
    tab.press("left")
    assert tab.game.move_count == 2
    while not held:
        tab.page.wait_for_timeout(20)
    held[0].continue_()
    tab.page.wait_for_function("window.answers === 1")
    assert tab.page.locator("#hint[data-direction]").count() == 0 and tab.game.hints == 0


@pytest.mark.parametrize(
    ("fail", "words"),
    [
        (lambda route: route.abort(), "needs a connection"),
        (lambda route: route.fulfill(status=404), "does not have its file (error 404)"),
        (lambda route: route.fulfill(status=500), "failed to send it (error 500)"),
        (lambda route: None, "download stalled"),
        (lambda route: route.fulfill(body="<html>"), "arrived damaged"),
    ],
)
def test_a_failed_load_is_explained_and_can_be_retried(visit, fail, words):
    tab = visit(START)
    tab.page.context.route(NETWORKS, fail)
    tab.press("t")
    expect(tab.page.locator("#failure")).to_contain_text(words)
    tab.page.context.unroute(NETWORKS)
    tab.button("Retry").click()
    expect(tab.page.locator("#hint[data-direction]")).to_be_visible()


def test_autoplay_is_practice_and_any_move_stops_it(visit):
    tab = visit()
    tab.button("Autoplay").click()
    speed = tab.page.get_by_label("Speed")
    expect(speed).to_have_attribute("aria-valuetext", "8 a second")
    expect(tab.button("Stop")).to_be_visible()
    speed.fill("6")
    expect(tab.page.get_by_text("top speed")).to_be_visible()
    tab.page.wait_for_function("Number(score.textContent) > 200")
    tab.press("w")
    expect(tab.button("Autoplay")).to_be_visible()
    stopped = tab.game
    tab.page.wait_for_timeout(300)
    assert tab.game.turns == stopped.turns and (tab.text("#mode"), tab.text("#best")) == (
        "Practice",
        "0",
    )
    assert stopped.turns[0].direction == Solver().best_move(stopped.start)


@pytest.mark.parametrize(
    ("moves", "practice", "is_full"),
    [(30, False, False), (5, False, False), (30, True, False), (30, False, True)],
)
def test_a_game_comes_back_from_autoplay_as_it_was(visit, moves, practice, is_full):
    own = random_game(1, moves, practice=practice)
    tab = visit().load(own)
    if is_full:
        tab.fill_storage()
    tab.press("p")
    expect(tab.page.get_by_text("Your own game is kept")).to_be_visible()
    tab.press("p")
    tab.button("Bring it back").click()
    games = {game.id: game for game in tab.games}
    assert tab.board == own.board and len(games) == 2
    assert untimed(games[own.id]) == untimed(own) | {"hints": 1}


def test_a_long_search_shows_a_sign_of_work(visit):
    tab = visit(script="window.Worker = class { postMessage() {} }")
    tab.press("t")
    expect(tab.page.get_by_role("progressbar", name="Thinking")).to_be_visible()
    tab.press("p")
    expect(tab.page.locator("#pace")).to_contain_text("thinking")


def test_autoplay_announces_the_winning_tile(visit):
    tab = visit(f"#board={board('1024 1024 2 4 / 2 2 4 8 / 4 4 8 16 / 2 2 16 32').code}")
    tab.press("p")
    expect(tab.page.locator("#announcer")).to_have_text("Autoplay has made 2048.")


def test_the_hint_can_always_show_and_counts_with_each_move(visit):
    tab = visit()
    tab.menu("Settings")
    tab.page.get_by_label("Always show the hint").check()
    tab.press("Escape")
    for _ in range(3):
        tab.press(
            tab.page.wait_for_selector("#hint[data-direction]").get_attribute("data-direction")
        )
    assert (tab.game.hints, tab.game.move_count) == (3, 3)


def test_a_blunder_can_be_taken_back_at_once(visit):
    start = board(ABOUT_TO_LOSE)
    tab = visit().choose(warn=True).go(f"#board={start.code}")
    tab.press("left")
    reason = warning(start, Solver().search(start), Direction.LEFT)
    expect(tab.page.locator("#warning-text")).to_have_text(str(reason))
    tab.button("Take it back").click()
    tab.press("up", "t")
    expect(tab.page.locator("#hint[data-direction]")).to_be_visible()
    assert tab.button("Take it back").is_hidden()
    assert (tab.game.turns[0].direction, tab.game.hints, tab.game.undos) == ("up", 3, 1)


def test_autoplay_plays_through_the_win(visit):
    tab = visit(f"#board={board(ABOUT_TO_WIN).code}")
    tab.press("left", "p")
    tab.page.wait_for_function(f"JSON.parse({CURRENT}).moves.length > 4")
    expect(tab.page.locator("#ending")).to_be_hidden()
