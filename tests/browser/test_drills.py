"""Endgame drills on the Practice page."""

import math

from helpers import MIDGAME, board, random_game
from playwright.sync_api import expect

from game2048 import Board
from game2048.engine import Solver

from .test_practice import bring

# Left makes the 128 beside the other, and so the goal.
ALL_BUT_MADE = board("16384 8192 4096 2048 / 128 256 512 1024 / 64 64 4 2 / 2 4 0 0")


def drill(tab, name):
    tab.page.goto(f"{tab.site}practice.html#drill={name}")
    return tab


def dealt(tab):
    expect(tab.page.locator("#why")).to_contain_text("Perfect play")
    return tab.board


def test_every_drill_deals_varied_starts_that_are_solved(visit):
    tab = visit("practice.html")
    expect(tab.page.locator("#headline")).to_have_text("Which way is best?")
    assert tab.page.locator("#drills").is_hidden() and tab.page.locator("#drilling").is_hidden()
    tab.page.get_by_label("Puzzles").select_option("drills")
    for number, goal in enumerate([128, 1024, 1024, 1024, 512]):
        tab.page.locator("#drill-list a").nth(number).press("Enter")
        expect(tab.page.locator("#drilling")).to_be_visible()
        starts = {dealt(tab)}
        for _ in range(2):
            tab.press("r")
            starts.add(dealt(tab))
        found = Solver().search(tab.board)
        assert len(starts) > 1 and found.exact and found.goal == goal
        assert (
            f"{found.values[found.best]:.2%}" in tab.text("#why") and tab.board.tiles[12] == 16384
        )
        tab.page.get_by_text("All drills").press("Enter")


def test_accuracy_is_the_share_of_the_chance_that_the_moves_kept(visit):
    tab = visit("how-to-play.html", viewport={"width": 320, "height": 568})
    assert dealt(drill(tab, "01011234789aedcb")) == Board.parse("01011234789aedcb")
    shares, place = [], tab.page.locator("#stage").bounding_box()
    for number in range(4):
        found = Solver().search(tab.board)
        way = found.best if number else "right"
        shares.append(found.values[way] / found.values[found.best])
        tab.press(way)
        if not number:
            expect(tab.page.locator("#why")).to_have_text("Right kept 99.60% of Left’s chance.")
            assert tab.text("#chance-left") == "Left 78.26% solved"
            assert tab.page.locator("#stage").bounding_box() == place
            assert tab.page.evaluate("document.documentElement.scrollHeight") == 568
            tab.page.get_by_label("Feedback").select_option("end")
            assert "99.60" not in tab.page.locator("#practice").inner_text()
            position = tab.board
            tab.page.reload()
            assert dealt(tab) == position
    tab.button("Give up").click()
    expect(tab.page.locator("#why")).to_contain_text(f"Accuracy {math.prod(shares):.2%} over 4")
    tab.page.get_by_role("link", name="Move 1").click()
    expect(tab.page.locator("#value-right")).to_have_text("77.95%")
    tab.page.go_back()
    expect(tab.page.locator("#note")).to_contain_text("Made 0 of 1 (0%; perfect play 78%)")
    tab.press("r")
    assert dealt(tab).ranks[8:] == Board.parse("01011234789aedcb").ranks[8:]


def test_an_own_endgame_is_listed_made_and_backed_up(visit):
    games = [random_game(1, practice=False), random_game(2)]
    games[1].date = None
    endgames = [{"board": it, "goal": 128} for it in (ALL_BUT_MADE.code, "01011234789aedcb")]
    notes = [("review", it.id, {"endgame": end}) for it, end in zip(games, endgames, strict=True)]
    junk = [("drill", "a", None), ("drill", "b", {"drill": "snake-128", "accuracy": "high"})]
    tab = bring(visit("games.html"), *games, notes=notes + junk).go("practice.html#drills")
    tab.page.get_by_role("link", name="Your game of").click()
    assert dealt(tab) == ALL_BUT_MADE
    tab.press("left", "down", "down")
    expect(tab.page.locator("#headline")).to_have_text("You made 128.")
    assert tab.text("#why") == "Accuracy 100.00% over 1 move."
    backup = tab.call("platform/storage/backup", "async (it) => (await it.backUp()).text")
    other = bring(visit("games.html"), text=backup).go("practice.html#drills")
    items = other.page.locator("#drill-list small")
    made = "Made 1 of 1 (100%; perfect play 100%). Accuracy 100.00%"
    expect(items).to_have_text([*["Not tried yet"] * 5, made])


def test_a_goal_made_with_little_room_counts_once_the_next_is_solved(call):
    start = board("16384 8192 4096 2 / 2048 1024 256 256 / 8 4 8 2 / 4 2 0 4")
    made = call(
        "core/drills/scoring core/rules/game core/rules/board",
        """({ score, Game, fromCode }, code) => [false, true].map((exact) => {
            const game = new Game({ board: fromCode(code) });
            game.move(3);
            const about = (board) =>
                ({ values: [[3, 0.9]], solved: [], exact, goal: board === game.start ? 512 : 1024 });
            return score(game, 512, about).isMade;
        })""",
        start.code,
    )
    assert made == [False, True]


def test_a_drill_that_cannot_be_set_says_why(visit):
    tab = visit("how-to-play.html")
    tab.page.context.route("**/networks/block*", lambda route: route.abort())
    for name, cause in [("<b>", "names no drill"), (board(MIDGAME).code, "no endgame")]:
        expect(drill(tab, name).page.locator("#why")).to_contain_text(cause)
    expect(drill(tab, "block-512").page.locator("#failure")).to_contain_text("needs a connection")
    tab.page.context.unroute("**/networks/block*")
    tab.button("Retry").click()
    assert Solver().search(dealt(tab)).goal == 1024


def test_moves_that_mirror_each_other_are_both_right(call):
    # The board is its own image in the diagonal, so Left is as good as Up.
    rights = call(
        "pages/practice/puzzles",
        "(m, puzzle) => [0, 1, 2, 3].map((way) => m.isRightAnswer(puzzle, way))",
        {"board": board("64 8 0 2 / 8 0 0 0 / 0 0 0 0 / 2 0 0 0").code, "best": 0},
    )
    assert rights == [True, False, False, True]
