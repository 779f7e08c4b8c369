"""No game is ever lost."""

import json

import pytest
from driving import HIDE
from helpers import ABOUT_TO_LOSE, ABOUT_TO_WIN, board, untimed
from inputs import record
from playwright.sync_api import expect

from game2048 import Game

BLOCKED = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied'); } })"


def real_game(rows):
    game = Game(1, board(rows))
    game.practice = False
    return game


def test_play_goes_on_when_storage_is_blocked(visit):
    tab = visit(script=BLOCKED)
    tab.play(12)
    before = tab.board
    expect(tab.page.get_by_text("not being saved")).to_be_visible()
    tab.press("r")
    tab.button("Bring it back").click()
    assert tab.board == before


def test_play_goes_on_when_storage_fills_and_saving_resumes_when_it_empties(visit):
    tab = visit()
    tab.play(9)
    tab.fill_storage()
    tab.play(6)
    expect(tab.page.get_by_text("not being saved")).to_be_visible()
    tab.page.evaluate(
        "Object.keys(localStorage).forEach((k) => /^other/.test(k) && delete localStorage[k])"
    )
    tab.play(1)
    expect(tab.page.get_by_text("not being saved")).to_be_hidden()
    assert tab.game.move_count == 16


@pytest.mark.parametrize(
    "text",
    [
        "{",
        "null",
        "[]",
        "",
        record(start="1" * 15),
        record(start=[3] * 16),
        record(hints="0"),
        record(version=3),
    ],
    ids=range(8),
)
def test_an_unreadable_save_is_set_aside(visit, text):
    tab = visit("how-to-play.html")
    tab.store("game2048:game", text)
    tab.store("game2048:bests", '{"score":512}')
    tab.go().play(2)
    expect(tab.page.locator("#notice")).to_contain_text("could not be opened")
    assert (tab.text("#best"), tab.game.move_count) == ("512", 2)
    assert list(tab.stored("game2048:unreadable").values()) == [text]
    expect(tab.go("games.html").button("Download")).to_be_visible()


def test_an_unreadable_save_stays_put_when_there_is_no_room_beside_it(visit):
    tab = visit("how-to-play.html")
    tab.store("game2048:game", "?" * 5000)
    tab.fill_storage()
    tab.go().play(2)
    assert tab.stored()["game2048:game"] == "?" * 5000
    expect(tab.another("games.html").button("Download")).to_be_visible()


def test_undo_survives_a_reload_and_cannot_reroll(visit):
    tab = visit()
    tab.play(8)
    turns = tab.game.turns
    tab.press(*"uuuuu")
    tab.page.reload()
    tab.press(*"uuu", *(turn.direction for turn in turns))
    assert (tab.game.turns, tab.game.undos) == (turns, 8)


@pytest.mark.parametrize("frozen", [False, True])
def test_two_tabs_share_one_game(visit, frozen):
    first = visit()
    second = first.another()
    devtools = second.page.context.new_cdp_session(second.page)
    if frozen:
        devtools.send("Page.setWebLifecycleState", {"state": "frozen"})
    first.play(10)
    game = first.game
    devtools.send("Page.setWebLifecycleState", {"state": "active"})
    second.catch_up(first)
    second.press(game.board.legal_moves[0])
    game.move(game.board.legal_moves[0])
    assert second.board == game.board
    expect(first.page.locator("#best")).to_have_text(f"{game.score}")


def test_a_tab_that_hears_no_events_still_continues_from_the_other(visit):
    first = visit(script="addEventListener('storage', (event) => event.stopImmediatePropagation())")
    second = first.another()
    first.play(10)
    second.catch_up(first)
    second.press(first.board.legal_moves[0])
    assert second.game.move_count == 11


def test_a_killed_page_keeps_its_board_and_best(visit):
    tab = visit()
    tab.play(25)
    before = tab.board, tab.text("#score")
    tab.page.close(run_before_unload=False)
    again = tab.another()
    assert (again.board, again.text("#best")) == before


@pytest.mark.parametrize(("rows", "won"), [(ABOUT_TO_WIN, "100%"), (ABOUT_TO_LOSE, "0%")])
def test_an_ending_undone_and_repeated_counts_once(visit, rows, won):
    tab = visit().load(real_game(rows))
    tab.press("left", "u")
    expect(tab.page.locator("#ending")).to_be_hidden()
    tab.press("left")
    tab.page.reload()
    expect(tab.page.locator("#ending")).to_be_visible()
    tab.press("r")
    expect(tab.go("games.html").page.locator("#list li")).to_have_count(1)
    assert (tab.text("#stat-games"), tab.text("#stat-wins")) == ("1", won)


@pytest.mark.parametrize(("helped", "moves"), [({}, 1), ({"hints": 1}, None), ({"undos": 1}, None)])
def test_only_an_unhelped_win_sets_the_contest_bests(visit, helped, moves):
    game = real_game(ABOUT_TO_WIN)
    vars(game).update(helped)
    tab = visit().load(game)
    tab.press("left")
    bests = json.loads(tab.stored()["game2048:bests"])
    assert (bests["score"], bests.get("fewest_moves")) == (2048, moves)


def test_restarting_again_and_again_keeps_the_real_game_on_offer(visit):
    tab = visit()
    tab.play(5)
    old = tab.game
    tab.button("New game").click()
    tab.press("Space", "r", "r")
    for _ in range(20):
        tab.page.keyboard.down("r")
    tab.button("Bring it back").click()
    assert untimed(tab.game) == untimed(old) and not tab.past_games


def test_games_that_local_storage_has_no_room_for_go_to_the_history(visit):
    tab = visit()
    tab.play(12)
    tab.fill_storage()
    for _ in range(3):
        tab.play(12)
        tab.press("r")
    with tab.page.expect_download() as download:
        tab.button("Back up all").click()
    assert len(json.loads(download.value.path().read_text())["games"]) == 3
    tab.page.evaluate(HIDE)
    expect(
        tab.another("games.html").page.locator("#list li", has_text="12 moves").nth(1)
    ).to_be_visible()


def test_unsaved_moves_outlive_another_tabs_move(visit):
    tab = visit()
    tab.play(12)
    other = tab.settle().another().settle()
    tab.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error() } }")
    ways, theirs = tab.board.legal_moves, other.game
    tab.press(ways[0])
    unsaved = tab.settle().board
    other.press(ways[1])
    theirs.move(ways[1])
    expect(other.page.locator("#notice")).to_contain_text("Another tab")
    assert {game.board for game in other.settle().games} == {unsaved, theirs.board}


def test_leaving_an_unsaved_game_asks_first(visit):
    tab = visit(script=BLOCKED)
    tab.play(2)
    with tab.page.expect_event("dialog") as asked:
        tab.page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.accept()
