"""One first try a day and a clock that keeps time, as the browser's storage has to carry them."""

import pytest
from helpers import daily_game, random_game
from playwright.sync_api import expect

from game2048 import records

from .test_history import back_up, import_text, rows


@pytest.fixture
def on_the_day(visit):
    def open_tab(path=""):
        tab = visit("how-to-play.html", timezone_id="Pacific/Auckland", locale="en-GB")
        tab.page.clock.install(time="2026-03-02T10:50:00Z")
        return tab.go(path)

    return open_tab


def mode_of_daily(tab):
    return tab.go("how-to-play.html").go("#daily").text("#mode")


def test_an_imported_first_try_is_the_first_try(on_the_day):
    tab = on_the_day("games.html")
    import_text(tab, records.dumps(daily_game()))
    assert mode_of_daily(tab) == "Practice"


def test_an_imported_try_that_is_under_way_goes_on(on_the_day):
    tab, first = on_the_day("games.html"), daily_game(20)
    import_text(tab, records.dumps(first))
    assert (mode_of_daily(tab), tab.board) == ("Daily", first.board)


def test_of_two_devices_tries_the_earlier_counts(on_the_day):
    tab, first = on_the_day("games.html"), daily_game(hour=1, luck=1)
    for game in (daily_game(hour=2), first):
        import_text(tab.go("games.html"), records.dumps(game))
    expect(tab.page.locator("#recent-days strong")).to_have_text([f"{first.score:,} points"])
    expect(rows(tab).first).to_contain_text("Second try")


def test_deleting_the_first_try_gives_no_other_even_through_a_backup(on_the_day):
    tab = on_the_day().load(daily_game(), "games.html")
    tab.button("Delete").click()
    expect(rows(tab)).to_have_count(0)
    assert mode_of_daily(tab) == "Practice"
    other = on_the_day("games.html")
    import_text(other, back_up(tab))
    assert mode_of_daily(other) == "Practice"
    tab.button("Restore").last.click()
    expect(tab.page.locator("#recent-days li")).to_have_count(1)
    assert mode_of_daily(tab) == "Practice"


def test_past_midnight_the_game_shows_its_date_and_offers_todays(on_the_day):
    tab = on_the_day("#daily")
    tab.play(3)
    expect(tab.page.locator("#other-day")).to_be_hidden()
    tab.page.clock.fast_forward("11:00")
    expect(tab.page.locator("#other-day")).to_contain_text("2 Mar 2026")
    tab.button("Play today’s").click()
    assert (f"{tab.game.day}", tab.game.practice) == ("2026-03-03", False)


def test_thinking_time_and_the_split_outlast_a_change_of_page(on_the_day):
    tab = on_the_day().choose(clock=True).load(game := random_game(1, 60, timed=True))
    tab.page.clock.fast_forward(12_000)
    tab.go("how-to-play.html")
    assert 12_000 <= tab.game.elapsed - game.elapsed < 40_000
    expect(tab.go().page.locator("#split")).to_contain_text(f"{game.board.largest_tile} at ")
