"""What version 2 stored in a browser must open in every later version. Never edit the fixtures."""

import json

import pytest
from helpers import FIXTURES
from playwright.sync_api import expect

V2 = FIXTURES / "v2"
RESTORE = """([local, stores]) => new Promise((resolve) => {
    Object.assign(localStorage, local);
    const request = indexedDB.open("game2048", 1);
    request.onupgradeneeded = () => {
        for (const [name, rows] of Object.entries(stores)) {
            const store = request.result.createObjectStore(name);
            for (const [key, value] of rows) store.put(value, key);
        }
    };
    request.onsuccess = () => resolve(request.result.close());
})"""


def restore_storage(tab):
    stored = [
        json.loads((V2 / f"{it}.json").read_bytes()) for it in ("local-storage", "indexed-db")
    ]
    tab.go("how-to-play.html").page.evaluate(RESTORE, stored)


def import_backup(tab):
    tab.go("games.html").page.locator("#file").set_input_files(V2 / "backup.json")
    expect(tab.page.locator("#notice-text")).to_have_text("Imported 5 games.")


@pytest.mark.parametrize("bring", [restore_storage, import_backup])
def test_games_bests_settings_and_notes(visit, bring):
    tab = visit("how-to-play.html", color_scheme="light")
    bring(tab)
    page = tab.go("games.html").page
    expect(page.locator("#list > li")).to_have_count(5)
    assert sorted((game.size, game.score, game.elapsed) for game in tab.games) == [
        ("3x3", 60, 9935),
        ("4x4", 28, 6956),
        ("4x4", 12_956, 0),
        ("5x5", 4, 1827),
        ("5x5", 24, 8608),
    ]
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.locator("#recent-days li")).to_have_count(1)
    expect(page.locator("#unreadable-list li")).to_have_count(1)
    tab.button("4×4").click()
    expect(page.locator("#stat-score")).to_have_text("12,956")
    expect(page.locator("#habit-rows tr")).to_have_count(5)

    page.clock.set_fixed_time("2027-01-05T12:00:00Z")
    tab.go("practice.html#own")
    expect(page.locator("#note")).to_have_text("From your game, seen from another side")


def test_the_games_in_progress_and_the_offer(visit):
    tab = visit("how-to-play.html")
    restore_storage(tab)
    assert tab.go().game.board.code == "1100022000000000000000000"
    tab.button("Bring it back").click()
    expect(tab.page.locator("#score")).to_have_text("24")
    tab.go("games.html").go("index.html#size=3x3")
    expect(tab.page.locator("#score")).to_have_text("60")
