"""The analysis board."""

import pytest
from driving import PHONE
from helpers import ABOUT_TO_LOSE, DEAD, MIDGAME, board, random_game, symmetries
from playwright.sync_api import expect

from game2048 import Board, Direction, Game
from game2048.advice import warning
from game2048.engine import Limit, Solver

SNAKE = Board.parse("01011234789aedcb")


def analyse(tab, position=None):
    tab.page.goto(f"{tab.site}analysis.html{f'#board={position.code}' if position else ''}")
    expect(tab.page.locator("#analysis")).to_be_visible()
    return tab


def expect_chances(tab, found):
    for way, value in found.values.items():
        kind = "solved" if way in found.solved else "estimated"
        card = tab.page.locator(f"[data-direction={way}]")
        expect(card).to_have_text(f"{way.title()} {min(value, 0.9999):.2%} {kind}")
    assert tab.page.locator("[data-direction]").count() == len(found.values)


@pytest.fixture
def tab(visit):
    return visit("how-to-play.html", permissions=["clipboard-read", "clipboard-write"])


def test_each_direction_has_its_chance_and_each_move_its_verdict(tab):
    expect_chances(analyse(tab, SNAKE), Solver().search(SNAKE))
    assert tab.text("#value-left") == "78.26%" and tab.text("#value-right") == "77.95%"
    assert tab.text("#aim") == "Chance of making 128"
    assert "left 78.26% solved, right 77.95% solved" in tab.text("#announcer")
    tab.press("right")
    expect(tab.page.locator("#headline")).to_have_text("Right kept 99.60% of Left’s chance.")
    expect_chances(tab, Solver().search(tab.board))
    assert tab.page.url.endswith(f"#board={tab.board.code}")

    analyse(tab, Board.parse("edc1ba9277231211")).page.locator("#value-left").get_by_text(
        "%"
    ).wait_for()
    assert not tab.text("#depth") and tab.button("Think deeper").is_disabled()

    position = board(MIDGAME)
    expect_chances(analyse(tab, position), Solver().search(position))
    assert tab.text("#aim") == "Chance of surviving 120 moves"
    deeper = Solver().search(position, Limit(effort=3))
    assert tab.text("#depth") != f"Depth {deeper.depth}"
    tab.button("Think deeper").click()
    expect(tab.page.locator("#depth")).to_have_text(f"Depth {deeper.depth}")
    expect_chances(tab, deeper)
    expect(analyse(tab, board(DEAD)).page.locator("#aim")).to_have_text("No move is left.")


def test_a_line_that_was_left_can_be_taken_up_again(tab):
    start = board("0 0 0 0 / 0 2 4 0 / 0 8 16 0")
    analyse(tab, start).play(3)
    first = tab.board
    tab.press("u", "u", "u")
    assert tab.board == start
    tab.press("up", "Backspace", start.legal_moves[-1], "f", "f", "f")
    assert tab.board == first
    tab.page.reload()
    expect(tab.page.locator("#why")).not_to_be_empty()
    tab.press("u", "u", "u")
    assert tab.board == start


def test_a_position_is_typed_pasted_turned_and_shared(tab):
    field = analyse(tab).page.get_by_label("Type or paste")
    field.fill("2 0 0 0 / 0 <i> 0 0 / 0 0 0 0 / 0 0 0 0")
    assert tab.text("#error") == "Row 2: '<i>' is not a tile."
    tab.press("Escape", "e")
    tab.page.keyboard.type("1234567890ab0cde\n")
    typed = Board.parse("1234567890ab0cde")
    assert tab.board == typed and not tab.text("#error")
    tab.press("m")
    assert tab.board.rows == tuple(row[::-1] for row in typed.rows)
    tab.press("u", "q")
    assert tab.board.rows == tuple(zip(*typed.rows[::-1], strict=True))

    tab.page.evaluate(
        "(it) => navigator.clipboard.writeText(it)", f"See {tab.site}#seed=7&board=10000002."
    )
    tab.press("Control+v")
    expect(tab.page.locator("#board [data-cell]")).to_have_count(8)
    tab.press("q", "c")
    expect(tab.page.locator("#message")).to_contain_text("Copied")
    link = tab.page.evaluate("navigator.clipboard.readText()")
    assert link == f"{tab.site}analysis.html#board=20000001&size=2x4"
    tab.page.get_by_text("Play on from here").click()
    expect(tab.page.locator("#mode")).to_have_text("Practice")
    assert tab.game.board.code == "20000001"
    tab.page.set_viewport_size({"width": 320, "height": 568})
    for code, cause in [("12", "16 characters"), ("0" * 16, "at least one tile")]:
        tab.page.goto(f"{tab.site}analysis.html#board={code}")
        expect(tab.page.locator("#error")).to_contain_text(cause)
        expect(tab.page.get_by_text("The link’s board did not open")).to_be_in_viewport(ratio=0.9)


def test_a_position_is_tapped_in_on_a_phone(visit):
    tab = analyse(visit("how-to-play.html", **PHONE))
    for width, height in [(320, 568), (640, 360), (360, 640)]:
        tab.page.set_viewport_size({"width": width, "height": height})
        back, edit = (tab.button(it).bounding_box() for it in ("Back", "Edit"))
        assert back["y"] == edit["y"] <= height - edit["height"]
    tab.button("Edit").tap()
    tab.page.get_by_label("Size").select_option("3x3")
    tab.button("Done").press("Enter")
    assert "at least one tile" in tab.text("#error")
    for tile in ("2", "empty", "64"):
        tab.page.locator("#keypad").get_by_text(tile, exact=True).tap()
    tab.page.locator("[data-cell='8']").tap()
    tab.page.locator("#keypad [data-tile='8']").tap()
    tab.button("Done").tap()
    assert tab.board.rows == ((2, 0, 64), (0, 0, 0), (0, 0, 8))
    expect(tab.page.locator("[data-direction]")).to_have_count(4)


def test_a_followed_game_goes_on_with_warnings_and_is_kept_as_itself(tab):
    game = Game(board=board("2 2 0 0"))
    game.following = True
    game.move(Direction.RIGHT, (0, 2))
    tab.load(game).page.get_by_text("Go on following it").click()
    expect(tab.page.locator("#analysis")).to_be_visible()
    tab.press("right", "u", "left")
    tab.button("New 2 at row 2, column 1").click()
    tab.page.reload()
    expect(tab.page.locator("#analysis")).to_be_visible()
    tab.press("up", "Control+4", "down", "2")
    assert tab.board == (followed := board("4 4 0 0 / 0 0 2 0"))
    tab.button("Keep and review").click()
    expect(tab.page.locator("#found")).to_be_visible()
    assert [(it.id, it.board, it.move_count) for it in tab.games] == [(game.id, followed, 3)]

    start = board(ABOUT_TO_LOSE)
    analyse(tab, start).press("left")
    reason = warning(start, Solver().search(start), Direction.LEFT)
    expect(tab.page.locator("#why")).to_have_text(str(reason))
    tab.press("r")
    assert not tab.board.empty_cells


def test_another_position_does_not_cost_a_followed_game(tab):
    analyse(tab, board("2 2 0 0")).press("n")
    for _ in range(10):
        tab.press(tab.board.legal_moves[0], "2")
    followed = tab.board
    analyse(tab, board(MIDGAME)).page.locator("[data-direction]").first.wait_for()
    assert [(it.board, it.following) for it in tab.games] == [(followed, True)]


def test_only_the_position_of_a_game_in_progress_counts_as_help_in_it(tab):
    game = random_game(1, moves=20, practice=False)
    analyse(tab.load(game), board(MIDGAME)).page.locator("[data-direction]").first.wait_for()
    assert tab.game.hints == 0 and tab.page.locator("#helped").is_hidden()
    expect(analyse(tab, symmetries(game.board)[3]).page.locator("#helped")).to_be_visible()
    assert tab.game.hints == 1

    game = random_game(2, moves=20, practice=False)
    tab.load(game).button("Menu").click()
    tab.page.get_by_role("link", name="Analysis board").click()
    expect(tab.page.locator("#helped")).to_be_visible()
    tab.press("u", "u")
    assert tab.board == game.turns[-3].board
    assert (tab.game.id, tab.game.hints, tab.game.undos, tab.game.move_count) == (game.id, 1, 0, 20)


def test_a_solver_that_does_not_load_says_so_and_can_be_retried(tab):
    tab.page.context.route("**/networks/*", lambda route: route.abort())
    expect(analyse(tab, board(MIDGAME)).page.locator("#failure")).to_contain_text("connection")
    tab.page.context.unroute("**/networks/*")
    tab.button("Retry").click()
    expect_chances(tab, Solver().search(board(MIDGAME)))
