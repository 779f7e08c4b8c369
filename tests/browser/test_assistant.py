"""Hint, Autoplay and Set up board."""

import pytest
from helpers import ABOUT_TO_WIN, MIDGAME, board, random_game
from playwright.sync_api import expect

from game2048 import Game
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
    best = Solver().best_move(tab.board)
    expect(tab.page.locator("#hint")).to_have_attribute("data-direction", best)
    tab.press("t")
    tab.button("Compare").click()
    expect(tab.page.locator(f"#compare-{best}")).to_have_text("Best")
    expect(tab.page.locator("#compare-left")).to_have_text("Blocked")
    tab.button("Hide the comparison").click()
    expect(tab.page.locator("#comparison")).to_be_hidden()
    tab.press(best)
    expect(tab.page.locator("#hint[data-direction]")).to_have_count(0)
    assert tab.game.hints == 1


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
    tab.page.wait_for_function("window.answers === 2")
    assert tab.page.locator("#hint[data-direction]").count() == 0 and tab.game.hints == 0


@pytest.mark.parametrize(
    ("fail", "words"),
    [
        (lambda route: route.abort(), "needs a connection"),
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
    tab.page.get_by_label("Speed").fill("6")
    tab.page.wait_for_function("Number(score.textContent) > 200")
    tab.press("w")
    expect(tab.button("Autoplay")).to_have_attribute("aria-pressed", "false")
    stopped = tab.game
    tab.page.wait_for_timeout(300)
    assert tab.game.turns == stopped.turns and (tab.text("#mode"), tab.text("#best")) == (
        "Practice",
        "0",
    )
    assert stopped.turns[0].direction == Solver().best_move(stopped.start)


def test_a_real_game_can_be_brought_back_from_autoplay(visit):
    own = random_game(1, 30, practice=False)
    tab = visit().load(own)
    tab.press("p")
    expect(tab.page.locator("#mode")).to_have_text("Practice")
    tab.press("p")
    tab.button("Bring it back").click()
    assert (tab.game.turns, tab.game.practice, tab.game.hints) == (own.turns, False, 1)


def test_autoplay_plays_through_the_win(visit):
    tab = visit(f"#board={board(ABOUT_TO_WIN).code}")
    tab.press("left", "p")
    tab.page.wait_for_function("JSON.parse(localStorage['game2048:game']).moves.length > 4")
    expect(tab.page.locator("#ending")).to_be_hidden()


def test_a_board_is_pasted_corrected_and_then_followed(visit):
    tab = visit()
    tab.play(2)
    tab.button("Set up board").click()
    paste = tab.page.get_by_label("paste a board")
    paste.fill("2 0 0 0 / 0 <i> 0 0 / 0 0 0 0 / 0 0 0 0")
    tab.button("Start").click()
    expect(tab.page.locator("#setup-error")).to_have_text("Row 2: '<i>' is not a tile.")
    paste.fill("2,,,\r\n,,,\r\n,,,\r\n,,,")
    tab.page.get_by_label("Row 1, column 2", exact=True).select_option("2")
    tab.page.get_by_label("Follow a game").check()
    tab.button("Start").click()
    assert tab.board == board("2 2 0 0") and len(tab.past_games) == 1

    tab.press("right", "u", "left")
    tab.page.get_by_role("radio", name="4").check()
    tab.button("row 2, column 1").click()
    assert tab.board == board("4 0 0 0 / 4 0 0 0")
    expect(tab.page.locator("#hint[data-direction]")).to_be_visible()
    tab.page.reload()
    expect(tab.page.locator("#hint[data-direction]")).to_be_visible()
    tab.press("up", "Control+4", "down", "right", "2")
    assert tab.board == tab.game.board == board("8 0 0 0 / 0 0 2 0")
    tab.press("u")
    expect(tab.page.locator("#hint[data-direction]")).to_be_visible()


def test_two_tabs_follow_one_game_and_each_keeps_its_hint(visit):
    game = Game(board=board("2 2 0 0"))
    game.following = True
    first = visit().load(game)
    second = first.another()
    first.press("left", "4")
    expect(second.page.locator("#score")).to_have_text("4")
    best = Solver().best_move(board("4 4 0 0"))
    for tab in (first, second):
        expect(tab.page.locator("#hint")).to_have_attribute("data-direction", best)
        assert (tab.text("#mode"), tab.game.hints) == ("Following", 1)
