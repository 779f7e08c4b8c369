"""What is around the board: navigation, the menu, cards, taps, sizes, the clock and the day."""

from datetime import date

import pytest
from driving import HIDE, PHONE
from helpers import ABOUT_TO_LOSE, ABOUT_TO_WIN, MIDGAME, board, random_game
from playwright.sync_api import expect

from game2048 import Game, Size
from game2048.terminal.words import daily_line
from game2048.web.site import PAGES

TALL = PHONE | {"viewport": {"width": 390, "height": 844}}
START = f"#seed=1&board={board('0 0 0 0 / 0 8 0 0').code}"
# The page's time passes only when a test says so.
STOPPED = "window.time = 0; performance.now = () => time"


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def double_tap(tab, point, between):
    """The browser is told that the taps are 150 ms apart, however slow the machine."""
    devtools, now = tab.page.context.new_cdp_session(tab.page), tab.page.evaluate("Date.now()")
    for delay in (0, 150):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "x": point[0], "y": point[1], "button": "left", "clickCount": 1}
            devtools.send("Input.dispatchMouseEvent", event | {"timestamp": (now + delay) / 1000})
        between()


def test_every_page_has_the_same_navigation(visit):
    tab = visit(**PHONE)
    found = {
        (tuple(nav.get_by_role("link").all_inner_texts()), nav.bounding_box()["height"])
        for page in PAGES
        for nav in [tab.go(f"{page}.html").page.get_by_role("navigation", name="Site")]
    }
    assert len(found) == 1 and found.pop()[1] == 40


def test_a_double_tap_is_one_action(visit):
    tab = visit()
    for seed in (1, 2, 3):
        tab.load(random_game(seed, 20))
    rows = tab.go("games.html").page.locator("#list li")
    for name, left in (("Delete", 2), ("Delete", 1), ("Restore", 2), ("Restore", 3)):
        tab.press("x")
        tab.button(name).first.scroll_into_view_if_needed()
        point = centre(tab.button(name).first)
        double_tap(tab, point, lambda left=left: expect(rows).to_have_count(left))
        assert len(tab.games) == left
    tab.go(START).play(3)
    double_tap(tab, centre(tab.button("Undo")), lambda: None)
    assert tab.game.move_count == 1
    tab.press("x")
    double_tap(tab, centre(tab.button("Autoplay")), lambda: None)
    expect(tab.button("Stop")).to_be_visible()


def test_an_undo_that_brings_a_game_back_does_not_run_on_into_it(visit):
    game = random_game(1, 20)
    game.undo()
    tab = visit().load(game)
    tab.press("r")
    for _ in range(3):
        tab.page.keyboard.down("u")
    tab.page.keyboard.up("u")
    assert tab.game.turns == game.turns
    tab.press("r")
    double_tap(tab, centre(tab.button("Undo")), lambda: None)
    assert tab.game.turns == game.turns


@pytest.mark.parametrize("options", [PHONE, TALL])
def test_the_card_leaves_the_board_in_view_and_takes_no_tap_before_it_shows(visit, options):
    tab = visit(**options).choose(clock=True).load(random_game(1, 20))
    tab.go(f"#board={board(ABOUT_TO_LOSE).code}")
    before = tab.page.locator("#board").bounding_box()
    is_pressable = tab.page.evaluate(
        """() => {
            dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft" }));
            const { x, y } = again.getBoundingClientRect();
            return document.elementFromPoint(x + 9, y + 9) === again;
        }"""
    )
    expect(tab.button("Play again")).to_be_visible()
    expect(tab.button("Bring it back")).to_be_visible()
    card = tab.page.locator("#ending").bounding_box()
    assert not is_pressable and card["y"] + card["height"] <= before["y"]
    assert tab.page.locator("#board").bounding_box() == before
    assert before["width"] >= 336 and before["y"] > 0.36 * options["viewport"]["height"] - 10


@pytest.mark.parametrize("how", ["Escape", "outside"])
def test_cards_and_dialogs_close_on_escape_and_outside(visit, how):
    tab = visit()

    def close(selector):
        expect(tab.page.locator(selector)).to_be_visible()
        tab.press("Escape") if how == "Escape" else tab.page.mouse.click(5, 300)
        expect(tab.page.locator(selector)).to_be_hidden()

    for rows in (ABOUT_TO_LOSE, ABOUT_TO_WIN):
        tab.go(f"#board={board(rows).code}").press("left")
        close("#ending")
    assert tab.game.kept_going
    tab.menu("Settings")
    close("#settings")


def test_a_resting_finger_does_not_stop_a_swipe(visit):
    tab, rest = visit(START, **TALL), (20, 200)
    path = [("Move", rest, (180, y)) for y in (520, 560, 600)]
    tab.touch(("Start", rest), ("Start", rest, (180, 500)), *path, ("End",))
    assert [turn.direction for turn in tab.game.turns] == ["down"]


def test_a_swipe_can_start_anywhere_once_that_is_chosen(visit):
    tab = visit(START, **TALL)
    tab.swipe((100, 200), (300, 200))
    tab.menu("Settings")
    tab.page.get_by_label("Swipe anywhere").check()
    tab.press("Escape")
    tab.swipe((300, 200), (100, 200))
    x, y = centre(tab.button("New game"))
    tab.swipe((x, y), (x, y - 100))
    assert [turn.direction for turn in tab.game.turns] == ["left", "up"]


def test_a_letter_that_moves_tiles_on_colemak_is_not_shown_on_a_button(visit):
    layout = "new Map([['KeyS', 'r'], ['KeyD', 's'], ['KeyR', 'p']])"
    tab = visit(
        script=f"if (navigator.keyboard) navigator.keyboard.getLayoutMap = async () => {layout}"
    )
    expect(tab.page.locator("#new kbd")).to_be_hidden()
    expect(tab.page.locator("#autoplay kbd")).to_be_visible()


def test_a_new_best_is_celebrated(visit):
    tab = visit("how-to-play.html")
    tab.store("game2048:bests", '{"score":20}')
    tab.go()
    while tab.game.score <= 20:
        assert not tab.page.locator("#best-box[data-new]").count()
        tab.play(1)
    expect(tab.page.locator("#announcer")).to_contain_text("A new best score")
    assert tab.page.locator("#best-box[data-new]").count()
    expect(
        tab.load(random_game(1, practice=False)).page.get_by_text("New best!").first
    ).to_be_visible()


@pytest.mark.parametrize("host", ["127.0.0.1", "lan.test"])
def test_a_position_is_copied_as_a_link_or_shown_where_there_is_no_clipboard(visit, site, host):
    address = site.replace("127.0.0.1", host)
    tab = visit("#size=3x4", address=address, permissions=["clipboard-read", "clipboard-write"])
    position = tab.board
    tab.menu("Copy position")
    link = f"#board={position.code}&size=3x4"
    notice = tab.page.locator("#notice")
    expect(notice).to_contain_text(address + link if host == "lan.test" else "Copied")
    if host != "lan.test":
        assert tab.page.evaluate("navigator.clipboard.readText()") == address + link
    tab.play(1)
    expect(notice).to_be_hidden()
    assert tab.go("#size=4x4").go(link).board == position


def test_each_size_plays_fits_and_keeps_its_own_game_and_best(visit):
    tab, played = visit(**PHONE), {}
    for size in Size:
        tab.menu(size.replace("x", "×"))
        assert (tab.text("#best"), tab.text("#goal")) == ("0", f"{size.winning_tile}")
        tab.play(5)
        played[size] = tab.game
        assert tab.board == tab.game.board and tab.board.size == size
        cell = tab.page.locator("[data-cell]").last.bounding_box()
        assert abs(cell["width"] - cell["height"]) < 1
        assert tab.page.evaluate("document.documentElement.scrollHeight") <= 640
    tab.page.reload()
    assert tab.board == played["5x5"].board
    for size, game in played.items():
        assert (tab.go(f"#size={size}").board, tab.text("#best")) == (game.board, f"{game.score}")
    tab.go("games.html").button("3×3").click()
    expect(tab.page.locator("#stat-score")).to_have_text(f"{played['3x3'].score}")


def test_the_clock_stops_out_of_sight_and_splits_are_set_against_the_best(visit):
    game = Game(1, board("256 256 512 0 / 1024 0 0 0"))
    game.practice = False
    tab = visit(script=STOPPED).choose(clock=True)
    tab.store("game2048:bests", '{"time_to_2048":70000}')
    tab.load(game)
    for key, script in [("left", "time += 9000"), ("left", "time += 1500")]:
        tab.page.evaluate(script)
        tab.press(key)
    for step in ("time += 60000", True, "time += 500000", False, "time += 500"):
        tab.page.evaluate(step) if isinstance(step, str) else tab.page.evaluate(HIDE, step)
    tab.press("up")
    assert [turn.ms for turn in tab.game.turns] == [0, 1500, 60_500]
    expect(tab.page.locator("#ending")).to_contain_text("Fastest win!")
    tab.press("Enter")
    expect(tab.page.locator("#clock")).to_have_text("1:023 moves2048 at 1:02 −8.0 s")
    expect(tab.go("games.html").page.locator("#stat-fastest")).to_have_text("1:02")


def test_the_daily_game_goes_by_the_local_date_and_its_first_try_counts(visit):
    tab = visit("how-to-play.html", timezone_id="Pacific/Auckland")
    tab.page.clock.set_fixed_time("2026-03-01T20:00:00Z")
    game = Game.daily(date(2026, 3, 2))
    tab.go("#daily").play(3)
    tab.go(f"#board={board(MIDGAME).code}").menu("Today’s game")
    assert (tab.game.start, tab.game.move_count, tab.text("#mode")) == (game.start, 3, "Daily")
    game, keys = tab.game, []
    while not game.is_over:
        keys.append(game.move(game.board.legal_moves[0]).direction)
    tab.press(*keys)
    tab.button("Copy result").click()
    expect(tab.page.locator("#notice")).to_contain_text(f"{daily_line(game)} {tab.site}#daily")
    tab.go("#daily").play(12)
    assert (tab.game.start, tab.text("#mode")) == (game.start, "Practice")
    days = tab.go("games.html").page.locator("#days li")
    expect(days).to_have_count(1)
    expect(days).to_contain_text(f"{game.score:,} pointsMar 2, 2026")
