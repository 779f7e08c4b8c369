"""Crashes, and the loss of either of the browser's two stores."""

import json
import time

from crashing import play_on, until_killed, what_is_left
from helpers import daily_game, random_game
from playwright.sync_api import expect

from .test_history import back_up, figures, import_text, rows

NOTES_CONNECTIONS = """
    window.connections = new Set();
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...given) {
        connections.add(this);
        return transaction.apply(this, given);
    };
"""
CLOSE = "connections.forEach((it) => it.close())"
BREAK = "IDBFactory.prototype.open = () => { throw new DOMException('lost'); }; 0"


def with_history(visit, **options):
    tab = visit(**options)
    for game in (random_game(1, practice=False), random_game(2, 30, practice=False)):
        tab.load(game).settle()
    return tab


def test_a_killed_browser_keeps_the_board_the_best_and_every_game(playwright, site, tmp_path):
    games = {}
    with until_killed(playwright, tmp_path, site) as tab:
        tab.load(ending := random_game(1, practice=False)).press("u")
        games[ending.id] = ending.turns
        tab.press(ending.turns[-1].direction)
        played = play_on(tab, 20, games)
        time.sleep(1)
    for _ in range(2):
        with until_killed(playwright, tmp_path, site) as tab:
            assert what_is_left(tab.go()) == played
            played = play_on(tab, 12, games)
            time.sleep(1)


def test_all_comes_back_when_local_storage_is_lost(visit):
    tab = with_history(visit).choose(theme="dark")
    before = what_is_left(tab)
    tab.go("how-to-play.html").page.evaluate("localStorage.clear()")
    assert what_is_left(tab.go()) == before
    assert json.loads(tab.stored()["game2048:settings"]) == {"theme": "dark"}


def test_bests_and_first_tries_are_rebuilt_from_the_games_alone(visit):
    tab = with_history(visit).load(daily := daily_game()).settle()
    before = figures(tab)
    tab.go("how-to-play.html").call(
        "platform/storage/database",
        "(it) => { localStorage.clear(); return it.transact('readwrite', (all) => void all.notes.clear()); }",
    )
    assert figures(tab) == before and before[0] == "3"
    assert json.loads(tab.stored()["game2048:days"])[f"{daily.day}"]["id"] == daily.id


def test_the_loss_of_the_database_is_told(visit):
    tab = with_history(visit)
    best = tab.text("#best")
    tab.go("how-to-play.html").page.evaluate(
        "new Promise((done) => { indexedDB.deleteDatabase('game2048').onsuccess = () => done(); })"
    )
    expect(tab.go().page.locator("#notice")).to_contain_text("lost its database, and 1 game")
    assert (tab.game.move_count, tab.text("#best")) == (30, best)


def test_a_closed_connection_is_opened_again(visit):
    tab = with_history(visit, script=NOTES_CONNECTIONS).go("games.html")
    expect(rows(tab)).to_have_count(2)
    tab.page.evaluate(CLOSE)
    with tab.page.expect_download() as download:
        tab.button("Back up all").click()
    assert len(json.loads(download.value.path().read_text())["games"]) == 2


def test_a_database_that_does_not_open_is_not_taken_for_an_empty_one(visit):
    tab = with_history(visit)
    whole = back_up(tab)
    tab.page.add_init_script(BREAK)
    page = tab.go("games.html").page
    expect(page.locator("#trouble")).to_contain_text("cannot be read")
    expect(page.locator("#none")).to_be_hidden()
    with page.expect_download() as download:
        tab.button("Back up all").click()
    assert download.value.suggested_filename.endswith("-partial.json")
    expect(page.locator("#notice")).to_contain_text("only the games in play")
    assert "database does not open" in import_text(tab.go("games.html"), whole)
    expect(tab.go("practice.html").page.locator("#trouble")).to_be_visible()
    expect(rows(tab.another("games.html"))).to_have_count(2)
