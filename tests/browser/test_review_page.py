import pytest
from helpers import long_game
from playwright.sync_api import expect

from game2048 import Direction
from game2048.lab import make_player
from game2048.review import review

# From inside the page, because a click from outside could arrive after the review has ended.
CANCEL_MIDWAY = """new MutationObserver(() => {
    const isReviewing = document.getElementById("working-text")?.textContent === "Reviewing";
    if (isReviewing && done.value > 0.1 && done.value < 1)
        document.querySelector("[data-action=cancel]").click();
}).observe(document, { subtree: true, attributeFilter: ["value"] });"""


@pytest.fixture(scope="module")
def game():
    return make_player("club").play(4)


@pytest.fixture(scope="module")
def result(game):
    return review(game)


@pytest.fixture
def tab(visit, game):
    tab = visit().load(game)
    tab.page.get_by_role("link", name="Review").click()
    expect(tab.page.locator("#found")).to_be_visible()
    return tab


def test_it_opens_on_the_key_moments(tab, result):
    assert tab.board == result.moves[result.key_moments[0]].board
    for index, chip in zip(result.key_moments, tab.button("Key moment").all(), strict=True):
        chip.click()
        move = result.moves[index]
        assert tab.board == move.board
        assert tab.text("#line") == f"You moved {move.played}."
        assert tab.text("#why") == move.reason
        expect(tab.page.locator("#better")).to_have_attribute("data-direction", move.best)


def test_try_again_hides_the_answer_and_takes_any_good_move(tab, result):
    move = result.moves[result.key_moments[0]]
    for way in Direction:
        tab.button("Try again").click()
        assert "was better" not in tab.text(".caption")
        expect(tab.page.locator("#better")).to_be_hidden()
        tab.press(way)
        assert tab.text("#line").startswith("Yes") == (way in move.accepted)
        tab.press("Escape")


def test_the_slider_and_arrows_step_and_play_from_here_keeps_the_game(tab, game):
    tab.page.get_by_role("slider").fill("10")
    tab.press("right")
    tab.page.locator("#board").focus()
    tab.press("right", "right", "left")
    assert tab.board == game.turns[11].board
    tab.page.get_by_role("link", name="Play from here").click()
    expect(tab.page.locator("#mode")).to_have_text("Practice")
    assert tab.board == game.turns[11].board and tab.past_games[0].turns == game.turns


def test_back_from_a_practice_game_returns_to_the_same_move(tab, result):
    tab.button("Key moment").last.click()
    tab.page.get_by_role("link", name="Play from here").click()
    expect(tab.page.locator("#mode")).to_have_text("Practice")
    tab.page.go_back()
    tab.page.reload()
    expect(tab.page.locator("#found")).to_be_visible()
    assert tab.board == result.moves[result.key_moments[-1]].board


def test_a_long_review_shows_progress_stays_responsive_and_can_be_cancelled(visit):
    game = long_game(8000)
    tab = visit(script=CANCEL_MIDWAY).load(game, "review.html")
    expect(tab.page.locator("#stopped")).to_contain_text("Cancelled")
    tab.press("left")
    assert tab.board == game.turns[-2].board


def test_a_game_that_could_not_be_stored_can_still_be_reviewed(visit, game):
    last = game.undo()
    tab = visit().load(game)
    game.move(last.direction)
    tab.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    tab.press(last.direction)
    with tab.page.context.expect_page() as opened:
        tab.page.get_by_role("link", name="Review").click()
    expect(opened.value.locator("#summary")).to_contain_text(f"in {game.move_count:,} moves")
