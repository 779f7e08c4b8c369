"""One ID for life: tabs, kills, version 1, and what is offered back."""

import json

import pytest
from driving import CURRENT, HIDE
from helpers import FIXTURES, MIDGAME, board, random_game, untimed
from playwright.sync_api import expect

from game2048 import records

VERSION_1 = json.loads((FIXTURES / "v1" / "local-storage.json").read_text())
OLD_ID = "acbfbd8c502dd43c"
# `hear` is one write arriving from another tab, and gives the page time to act on it.
NOTES_WRITES = """
    window.writes = [];
    const { setItem, removeItem } = Storage.prototype;
    const write = (key, text) => (text ? setItem : removeItem).call(localStorage, key, text);
    Storage.prototype.setItem = Storage.prototype.removeItem = (key, text = null) => {
        writes.push([key, text]);
        write(key, text);
    };
    const { open } = IDBFactory.prototype;
    IDBFactory.prototype.open = function (...given) {
        writes.push("the history");
        return open.apply(this, given);
    };
    window.hear = (key, text) => {
        write(key, text);
        dispatchEvent(new Event("storage"));
        return new Promise((resolve) => setTimeout(resolve, 10));
    };
"""
# The page's nth step, a write or a transaction, is its last: nothing after it takes effect.
DIES = """
    let steps = Number(window.name || Infinity);
    const isDead = () => (window.died = --steps < 0);
    for (const name of ["setItem", "removeItem"]) {
        const write = Storage.prototype[name];
        Storage.prototype[name] = function (...given) { isDead() || write.apply(this, given); };
    }
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...given) {
        return isDead() ? this.transaction.abort() : put.apply(this, given);
    };
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (names, mode, options) {
        return transaction.call(this, names, window.died ? "readonly" : mode, options);
    };
"""


def store_version_1(tab):
    tab.page.evaluate("(all) => Object.assign(localStorage, all)", VERSION_1)
    return tab


def rows(tab):
    return tab.page.locator("#list li")


def figures(tab):
    expect(tab.go("games.html").page.locator("#content")).to_be_visible()
    return tab.page.locator(".figures dd, #bests dd").all_inner_texts()


def import_text(tab, text):
    return import_file(tab, {"name": "game.json", "mimeType": "", "buffer": text.encode()})


def import_file(tab, file):
    tab.page.locator("#file").set_input_files(file)
    expect(tab.page.locator("#notice-text")).to_contain_text("game")
    expect(tab.page.locator("#notice-text")).not_to_contain_text("Checking")
    return tab.text("#notice-text")


def back_up(tab):
    with tab.page.expect_download() as download:
        tab.go("games.html").button("Back up all").click()
    return download.value.path().read_text()


def test_version_1_moves_in_whole_whenever_the_page_is_killed(visit):
    tab = visit("how-to-play.html", script=DIES)
    for steps in range(100):
        tab.page.evaluate("localStorage.clear(), void indexedDB.deleteDatabase('game2048')")
        store_version_1(tab).page.evaluate("(steps) => { window.name = steps }", steps)
        tab.go().call("platform/storage/history", "(it) => it.tidy()")
        died = tab.page.evaluate("window.name = '', window.died")
        tab.go().settle()
        assert sorted(game.score for game in tab.games) == [212, 2048, 24400], steps
        assert tab.text("#score") == "212" and not tab.stored("game2048:past")
        if not died:
            break
        tab.go("how-to-play.html")
    assert 10 < steps < 99


def test_old_links_lead_to_their_games_before_and_after_the_move(visit):
    tab = store_version_1(visit("how-to-play.html"))
    for _ in range(2):
        tab.go(f"#resume={OLD_ID}")
        expect(tab.page.locator("#score")).to_have_text("24400")
        tab.go("#seed=1").play(12)
        tab.press("r")
        tab.settle().go("how-to-play.html")
    assert [game.score for game in tab.games].count(24400) == 1


def test_a_tab_of_version_1_can_play_on_beside_this_one(visit):
    old = records.loads(VERSION_1["game2048:game"])
    tab = store_version_1(visit("how-to-play.html")).go()
    first = old.undone[0].direction
    second = next(way for way in old.board.legal_moves if way != first)
    tab.press(first)
    new = tab.game
    for way in (second, *old.board.legal_moves):
        old.move(way)
        fields = json.loads(records.dumps(old)) | {"version": 1}
        tab.store("game2048:game", json.dumps(fields))
        assert tab.go().settle().board == old.board
    assert {game.turns for game in tab.games if game.seed == 5} == {old.turns, new.turns}
    assert len(tab.games) == 4


def test_resume_in_one_tab_while_autoplay_races_in_another(visit):
    old = random_game(1, 30, practice=False)
    racing = visit().choose(speed=6).load(old)
    other = racing.another("how-to-play.html")
    for count in range(1, 4):
        racing.press("r", "p")
        racing.page.wait_for_function("Number(score.textContent) > 50 && mode.textContent")
        other.go("how-to-play.html").go(f"#resume={old.id}")
        expect(other.page.locator("#score")).to_have_text(f"{old.score}")
        expect(racing.button("Autoplay")).to_be_visible()
        games = {game.id: game for game in racing.settle().games}
        assert games.pop(old.id).turns == old.turns
        assert len(games) == count and all(game.score > 50 for game in games.values())


def test_two_tabs_that_move_at_once_lose_neither_move(visit):
    game = random_game(1, 30, practice=False)
    tabs = [visit().load(game)]
    tabs.append(tabs[0].another())
    ways, moment = game.board.legal_moves[:2], tabs[0].page.evaluate("Date.now() + 300")
    for tab, way in zip(tabs, ways, strict=True):
        # Busy until the moment, so that it hears nothing of the other.
        tab.page.evaluate(
            """([key, moment]) => { window.moved = new Promise((done) => setTimeout(() => {
                while (Date.now() < moment);
                dispatchEvent(new KeyboardEvent("keydown", { key }));
                done(announcer.textContent);
            })); }""",
            [f"Arrow{way.title()}", moment],
        )
    made = [way for tab, way in zip(tabs, ways, strict=True) if "New" in tab.page.evaluate("moved")]
    for tab in tabs:
        tab.page.close()
    games = tabs[0].another("games.html").settle().games
    assert sorted(turn.direction for it in games for turn in it.turns[30:]) == sorted(made)


def test_a_tab_whose_move_was_overtaken_says_so_and_comes_to_rest(visit):
    tab = visit().load(random_game(1, 30))
    theirs = tab.game
    mine, other = theirs.board.legal_moves[:2]
    tab.press(mine)
    theirs.move(other)
    tab.store(f"game2048:game:{theirs.id}:9999999999999:else:0", records.dumps(theirs))
    tab.page.evaluate(HIDE, False)
    expect(tab.page.locator("#notice")).to_contain_text("Another tab moved")
    assert tab.board == theirs.board
    assert {game.turns[-1].direction for game in tab.settle().games} == {mine, other}
    tab.page.evaluate("void (IDBDatabase.prototype.transaction = () => { window.isBusy = true; })")
    tab.page.wait_for_timeout(300)
    assert not tab.page.evaluate("window.isBusy")


def test_a_tab_that_watches_writes_nothing_however_far_the_news_has_got(visit):
    player = visit(script=NOTES_WRITES).load(random_game(1, 30, practice=False))
    watcher = visit("how-to-play.html", script=NOTES_WRITES)
    for key, text in player.stored().items():
        watcher.store(key, text)
    for tab in (player.settle(), watcher.go().settle()):
        tab.page.evaluate("writes.length = 0")
    player.play(10)
    player.press("u")
    player.press(player.board.legal_moves[0], "r")
    player.play(3)
    for key, text in player.settle().page.evaluate("writes.filter(Array.isArray)"):
        watcher.page.evaluate("([key, text]) => hear(key, text)", [key, text])
        assert watcher.page.locator("#notice").is_hidden()
    assert watcher.board == player.board
    assert watcher.text("#best") == player.text("#best")
    assert watcher.page.evaluate("writes") == []


def test_a_backup_after_autoplay_has_both_games_and_the_notes(visit):
    own = random_game(1, 30, practice=False)
    tab = visit().load(own)
    tab.press("p")
    expect(tab.page.locator("#mode")).to_have_text("Practice")
    tab.press("p")
    tab.call("platform/storage/notes", "(it) => it.putNote('puzzle', 'a', { due: 3 })")
    other = visit("games.html")
    assert import_text(other, back_up(tab)) == "Imported 2 games."
    own.hints = 1
    assert [untimed(game) for game in other.games if not game.practice] == [untimed(own)]
    assert other.call("platform/storage/notes", "(it) => it.getNote('puzzle', 'a')") == {"due": 3}


def test_a_false_start_neither_counts_nor_takes_the_offer(visit):
    long = random_game(1, 60, practice=False)
    tab = visit().load(long)
    tab.press("r")
    tab.play(1)
    tab.press("r")
    tab.button("Bring it back").click()
    assert untimed(tab.game) == untimed(long)
    assert figures(tab)[0] == "1" and rows(tab).count() == 2


def test_the_offer_outlasts_a_hint_and_a_reload_and_u_takes_it(visit):
    long = random_game(1, 60, practice=False)
    tab = visit().load(long)
    tab.press("r", "t")
    expect(tab.page.locator("#advice")).to_be_visible()
    expect(tab.button("Bring it back")).to_be_visible()
    tab.page.reload()
    expect(tab.button("Bring it back")).to_be_visible()
    tab.press("u")
    assert untimed(tab.game) == untimed(long)


def test_resuming_and_importing_again_change_no_figure(visit):
    games = [random_game(seed, 40, practice=False) for seed in (1, 2, 3)]
    tab = visit("games.html")
    for game in games:
        import_text(tab.go("games.html"), records.dumps(game))
    before = figures(tab)
    for game in games:
        tab.go(f"#resume={game.id}")
        expect(tab.page.locator("#score")).to_have_text(f"{game.score}")
        assert figures(tab) == before
        assert import_text(tab, records.dumps(game)) == "1 game was already here."
    assert figures(tab) == before and before[0] == "3"


def test_a_resumed_game_that_goes_another_way_is_still_one_game(visit):
    game = random_game(1, 40, practice=False)
    game.extra = {"from": ["elsewhere"]}
    tab = visit("games.html")
    import_text(tab, records.dumps(game))
    tab.go(f"#resume={game.id}")
    expect(tab.page.locator("#score")).to_have_text(f"{game.score}")
    tab.press(*"u" * 20)
    tab.play(3)
    played = tab.game
    tab.go("#seed=2").play(10)
    assert not tab.settle().stored(f"game2048:game:{game.id}")
    assert [untimed(it) for it in tab.past_games] == [
        untimed(played)
    ] and played.extra == game.extra


def test_the_current_game_can_be_deleted_and_restored(visit):
    game = random_game(1, practice=False)
    tab = visit().load(game)
    other = tab.another("games.html")
    other.button("Delete").click()
    expect(tab.page.locator("#score")).to_have_text("0")
    expect(rows(other)).to_have_count(0)
    other.button("Restore").press("Enter")
    expect(rows(other)).to_have_count(1)
    assert [untimed(it) for it in other.games] == [untimed(game)]


def test_a_position_leaves_no_row_until_a_move_is_made(visit):
    tab, link = visit(), f"#board={board(MIDGAME.replace('1024', '2048')).code}"
    tab.go(link).go(link).go("#seed=1").go(link)
    assert not tab.settle().games
    tab.play(1)
    expect(rows(tab.go("games.html"))).to_have_count(1)
    expect(rows(tab)).not_to_contain_text("Won")


@pytest.mark.parametrize("fault", ["value: undefined", "value: { open() { throw new Error(); } }"])
def test_without_indexeddb_games_stay_in_local_storage(visit, fault):
    tab = visit(script=f"Object.defineProperty(window, 'indexedDB', {{ {fault} }})")
    for _ in range(3):
        tab.play(10)
        tab.press("r")
    expect(tab.page.locator("#notice")).to_contain_text("database is missing")
    expect(tab.page.locator("#unsaved")).to_be_hidden()
    expect(rows(tab.go("games.html"))).to_have_count(3)
    expect(tab.page.locator("#trouble")).to_be_visible()


def test_persistent_storage_is_asked_for_once_a_game_is_kept(visit):
    tab = visit(
        script="if (navigator.storage) navigator.storage.persist = async () => { window.asked = true; }"
    )
    tab.play(10)
    assert not tab.settle().page.evaluate("window.asked")
    tab.press("r")
    tab.page.wait_for_function("window.asked")


def test_a_backup_far_larger_than_local_storage_fits(visit, tmp_path):
    fields = json.loads(records.dumps(random_game(1))) | {"notes": "x" * 400_000}
    games = [fields | {"id": f"{number:016x}"} for number in range(20)]
    backup = json.dumps({"format": "game2048-backup", "version": 2, "games": games})
    tab = visit("games.html")
    assert (path := tmp_path / "backup.json").write_text(backup) > 8e6
    assert import_file(tab, path) == "Imported 20 games."
    tab.go(f"#resume={7:016x}").press("u")
    kept = json.loads(back_up(tab))["games"]
    assert [game["notes"] for game in kept] == 20 * [fields["notes"]]
    assert tab.go().page.evaluate(CURRENT)
