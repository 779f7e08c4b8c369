"""Keys, touch, links, winning and losing."""

import random

import pytest
from driving import PHONE
from helpers import ABOUT_TO_LOSE, ABOUT_TO_WIN, WINS_AND_LOSES, board, random_game, untimed
from playwright.sync_api import expect

from game2048 import Direction, Game

CENTRE = board("0 0 0 0 / 0 8 0 0")
START = f"#seed=1&board={CENTRE.code}"


def directions(tab):
    return [turn.direction for turn in tab.game.turns]


def send_key(tab, key, code, repeat=False):
    event = {"type": "keyDown", "key": key, "code": code, "autoRepeat": repeat}
    tab.page.context.new_cdp_session(tab.page).send("Input.dispatchKeyEvent", event)


def test_a_whole_game_by_keyboard(visit):
    tab, game = visit("#seed=7"), random_game(7)
    tab.press(*(turn.direction for turn in game.turns))
    assert (tab.board, tab.text("#score"), tab.game.turns) == (
        game.board,
        f"{game.score}",
        game.turns,
    )
    expect(tab.page.get_by_role("heading", name="Game over")).to_be_visible()
    assert (tab.text("#best"), tab.text("#mode")) == ("0", "Practice")


def test_every_move_key(visit):
    tab = visit(START)
    for keys, way in [("wk", "up"), ("dl", "right"), ("sj", "down"), ("ah", "left")]:
        for key in (*keys, way):
            tab.press(key)
            assert directions(tab) == [way]
            tab.press("u")
    assert tab.game.undos == 12


@pytest.mark.parametrize(
    ("key", "code", "moves"),
    [
        ("z", "KeyW", ["up"]),
        ("r", "KeyS", ["down"]),
        ("H", "KeyH", ["left"]),
        ("h", "KeyJ", ["left"]),
        ("д", "KeyL", ["right"]),
        ("w", "KeyZ", []),
        ("é", "KeyL", []),
    ],
)
def test_other_layouts_and_caps_lock(visit, key, code, moves):
    tab = visit(START)
    send_key(tab, key, code)
    assert (directions(tab), tab.game.start) == (moves, CENTRE)


def test_modified_keys_belong_to_the_browser(visit):
    tab = visit(START)
    tab.page.evaluate(
        "window.taken = []; addEventListener('keydown', (e) => taken.push(e.defaultPrevented))"
    )
    tab.press("Shift+ArrowLeft", "Control+ArrowUp", "Alt+w", "Meta+d", "Shift+R")
    assert not any(tab.page.evaluate("taken")) and tab.board == CENTRE


def test_letter_keys_can_be_switched_off(visit):
    tab = visit(START)
    tab.menu("Settings")
    tab.page.get_by_label("Letter keys").uncheck()
    tab.press("Escape")
    tab.page.reload()
    tab.press("w", "r", "right")
    assert directions(tab) == ["right"]


@pytest.mark.parametrize("name", ["menu", "settings"])
def test_no_key_slips_into_the_game_while_a_dialog_opens(visit, name):
    tab = visit()
    before = tab.board
    tab.page.locator(f"[data-action={name}]").evaluate(
        """(button) => {
            button.click();
            for (const key of ["ArrowLeft", "ArrowRight"])
                dispatchEvent(new KeyboardEvent("keydown", { key }));
        }"""
    )
    assert tab.page.get_by_role("dialog").is_visible() and tab.board == before


def test_a_burst_of_keys_and_a_held_key_all_apply(visit):
    tab, game = visit("#seed=3"), Game(3)
    keys = [random.Random(n).choice(list(Direction)) for n in range(100)] * 2
    tab.press(*keys)
    for _ in range(90):
        send_key(tab, "ArrowDown", "ArrowDown", repeat=True)
    for way in [*keys, *["down"] * 90]:
        game.move(way)
    tab.page.wait_for_function("!document.getAnimations().length")
    assert tab.board == game.board
    expect(tab.page.locator(".ghosts .tile:visible")).to_have_count(0)


def test_touch(visit):
    tab = visit(START, **PHONE)
    # The page fits every window, so it has to be given something to scroll to.
    tab.page.add_style_tag(content="body { padding-bottom: 1000px }")
    # Touches are tested against what was last painted.
    tab.page.screenshot()
    tab.swipe((180, 400), (184, 403))
    tab.touch(("Start", (100, 350), (200, 350)), ("Move", (100, 450), (200, 450)), ("End",))
    tab.touch(("Start", (180, 350)), ("Move", (180, 450)), ("Cancel",))
    assert directions(tab) == []
    tab.swipe((180, 450), (180, 200))
    tab.swipe((180, 340), (180, 530))
    assert directions(tab) == ["up", "down"] and tab.page.evaluate("scrollY") == 0
    tab.swipe((180, 160), (180, 10))
    tab.page.wait_for_function("scrollY > 0")
    assert len(directions(tab)) == 2


def test_a_tap_straight_after_a_flick_counts(visit):
    tab = visit(START, **PHONE)
    undo = tab.button("Undo").bounding_box()
    tab.swipe((180, 300), (180, 480), seconds=0.04)
    tab.touch(("Start", (undo["x"] + 20, undo["y"] + 20)), ("End",))
    expect(tab.page.locator("#announcer")).to_have_text("Took back down.")


def test_mouse_drag_and_direction_buttons_in_a_right_to_left_page(visit):
    tab = visit(START)
    tab.page.evaluate("document.dir = 'rtl'")
    cells = [tab.page.locator(f"[data-cell='{cell}']") for cell in (0, 3)]
    assert cells[0].bounding_box()["x"] < cells[1].bounding_box()["x"]
    cells[1].drag_to(cells[0])
    tab.menu("Settings")
    tab.page.get_by_label("Direction buttons").check()
    tab.button("Close").click()
    tab.button("Move down").click()
    assert directions(tab) == ["left", "down"]


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_the_win_screen_goes_on_and_never_restarts(visit, key):
    tab = visit()
    tab.button("New game").click()
    tab.go(f"#board={board(ABOUT_TO_WIN).code}").press("left", "right")
    expect(tab.page.locator("#ending")).to_contain_text("2048 in 1 move, with 2,048 points")
    tab.page.reload()
    expect(tab.button("Keep going")).to_be_visible()
    tab.press(key)
    tab.page.reload()
    expect(tab.page.locator("#ending")).to_be_hidden()
    tab.press("u", "left", "down")
    assert directions(tab) == ["left", "down"]


def test_won_and_over_says_both(visit):
    tab = visit(f"#board={board(WINS_AND_LOSES).code}")
    tab.press("left")
    expect(tab.page.locator("#ending-title")).to_have_text("You win! Game over")
    expect(tab.button("Keep going")).to_be_hidden()


def test_the_last_board_can_be_seen_and_still_reviewed(visit):
    tab = visit(START).go(f"#board={board(ABOUT_TO_LOSE).code}")
    expect(tab.button("Bring it back")).to_be_visible()
    for _ in range(2):
        tab.press("left")
        tab.button("Close").click()
        expect(tab.page.locator("#ending")).to_be_hidden()
        expect(tab.page.get_by_role("link", name="Review")).to_be_visible()
        tab.press("u")
        expect(tab.page.get_by_role("link", name="Review")).to_be_hidden()


def test_a_screen_reader_hears_a_line_for_everything(visit):
    tab = visit(f"#seed=1&board={board(ABOUT_TO_LOSE).code}")
    assert tab.page.get_by_role("gridcell").all_inner_texts()[:2] == ["empty", "2"]
    expect(tab.page.get_by_role("gridcell", name="empty")).to_have_count(1)
    for key, line in [
        ("right", "Right is blocked."),
        ("left", "Game over. 0 points in 1 move."),
        ("u", "Took back left."),
        ("t", "Best move: "),
        ("up", "Up, 28 points. New 2 at row 4, column 4."),
    ]:
        tab.press(key)
        expect(tab.page.locator("#announcer")).to_contain_text(line)


def test_a_link_applies_once_and_offers_the_old_game_back(visit):
    tab = visit()
    tab.play(3)
    old = tab.game
    tab.go("#seed=7").play(1)
    assert "#" not in tab.page.url
    tab.page.reload()
    assert (tab.game.start, tab.game.move_count) == (Game(7).start, 1)
    tab.button("Bring it back").click()
    assert untimed(tab.game) == untimed(old) and [game.seed for game in tab.past_games] == [7]


def test_a_key_that_overtakes_a_link_goes_to_the_linked_game(visit):
    tab = visit()
    tab.page.evaluate(
        """(link) => {
            location.hash = link;
            dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft" }));
            return new Promise((done) => addEventListener("hashchange", () => done()));
        }""",
        START,
    )
    assert (tab.game.start, directions(tab), tab.past_games) == (CENTRE, ["left"], [])


@pytest.mark.parametrize(
    "link", ["size=9x9", "seed=-1", "seed=1e99", "board=12", f"board={'0' * 16}", "board=<b>"]
)
def test_a_bad_link_is_explained_and_changes_nothing(visit, link):
    tab = visit(START).go(f"#{link}")
    expect(tab.page.locator("#notice")).to_contain_text("The link’s")
    assert tab.board == CENTRE
    tab.press("r")
    expect(tab.page.locator("#notice")).to_be_hidden()


def test_a_tile_slides_along_its_true_path(visit):
    tab = visit(f"#board={board('2 0 4 4').code}")
    tab.page.evaluate(
        """() => {
            window.slides = [];
            const animate = Element.prototype.animate;
            Element.prototype.animate = function (steps, timing) {
                if (steps.translate) slides.push([this.textContent, steps.translate.join().match(/calc.(-?\\d)/)[1]]);
                return animate.call(this, steps, timing);
            };
        }"""
    )
    tab.press("left")
    tab.page.wait_for_function("slides.length")
    assert tab.page.evaluate("slides") == [["4", "-1"], ["4", "-2"]]
    tab.page.emulate_media(reduced_motion="reduce")
    tab.press("right")
    tab.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    assert len(tab.page.evaluate("slides")) == 2
