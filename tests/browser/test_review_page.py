"""The review page, against Python's review of the same game."""

import re
from itertools import pairwise
from urllib.parse import quote

import pytest
from driving import PHONE, running
from helpers import TIGHT_SNAKE, last_moves, long_game, random_game, slipping_game
from playwright.sync_api import expect

from game2048 import Board, Direction, Game, records
from game2048.lab import make_player
from game2048.review import review
from game2048.web import Server

# From inside the page, because a key from outside could arrive after the review has ended.
MIDWAY = """let hasActed = false;
new MutationObserver(() => {
    const isReviewing = document.getElementById("working-text")?.textContent === "Reviewing";
    if (hasActed || !isReviewing || done.value < 0.05) return;
    hasActed = true;
    queueMicrotask(() => document.querySelector("[data-action=%s]").click());
}).observe(document, { subtree: true, attributeFilter: ["value"] });"""


@pytest.fixture(scope="module")
def game():
    """The end of a club player's game, as each test reviews it afresh."""
    return last_moves(make_player("club").play(4), 120)


@pytest.fixture(scope="module")
def result(game):
    return review(game)


@pytest.fixture(scope="module")
def mistake(result):
    """The key moment with the longest line."""
    told = [at for at in result.key_moments if result.moves[at].lines]
    return max(told, key=lambda at: len(result.moves[at].lines[1].steps))


@pytest.fixture
def tab(visit, game):
    tab = visit(**PHONE).load(game)
    tab.page.get_by_role("link", name="Review").press("Enter")
    return finished(tab)


def finished(tab):
    expect(tab.page.locator("#found")).to_be_visible()
    return tab


def go(tab, index):
    tab.page.get_by_role("slider").fill(str(index))
    tab.page.locator("#scene").focus()


def side(tab, name):
    """One of the two boards, and its cells with each kind of mark."""
    cells = tab.page.locator(f"#comparison .{name} [data-cell]").evaluate_all(
        "(cells) => cells.map((it) => [+it.firstChild.dataset.tile, it.dataset.mark])"
    )
    board = Board(tuple(max(0, tile.bit_length() - 1) for tile, _ in cells))
    marks = [{at for at, it in enumerate(cells) if it[1] == kind} for kind in ("tile", "spawn")]
    return board, *marks


def expect_no_scrolling(tab):
    for width, height in [(320, 568), (640, 360), (360, 640)]:
        tab.page.set_viewport_size({"width": width, "height": height})
        assert tab.page.evaluate("document.documentElement.scrollHeight") == height
        last = tab.page.get_by_role("link", name="Play from here").bounding_box()
        assert last["x"] + last["width"] <= width - 12


def check_moments(tab, result):
    assert f"{tab.text('#lesson')} {tab.text('#remedy')}".strip() == result.lesson
    for index, chip in zip(result.key_moments, tab.button("Key moment").all(), strict=True):
        chip.press("Enter")
        move = result.moves[index]
        assert (tab.board, tab.text("#why")) == (move.board, move.reason)
        assert (tab.text("#grade") == "Turning point") == (
            index == result.turning_point and index not in result.examples
        )
        expect(tab.page.locator("#comparison")).to_be_visible(visible=bool(move.lines))
        for name, line in zip(("played", "better"), move.lines or (), strict=False):
            slid = move.board.slide(line.steps[0].direction)[0]
            spawns = set(line.spawns)
            assert side(tab, name) == (slid, set(line.marked) - spawns, spawns)


def test_it_opens_on_an_example_of_the_lesson_and_shows_each_moment(tab, result):
    opened = int(tab.page.get_by_role("slider").input_value())
    assert opened == result.examples[0] and tab.text("#why") == result.moves[opened].reason
    check_moments(tab, result)
    rule = f"index.html#learn={result.habit.rule}&home={result.home.name}"
    expect(tab.page.get_by_role("link", name="Learn this rule")).to_have_attribute("href", rule)
    expect(tab.page.locator("[data-action=stages]:visible, #goal-legend:visible")).to_have_count(0)
    assert not tab.text("#chances")
    expect_no_scrolling(tab)


def test_stages_lead_to_the_worst_endgame_with_its_chances_and_its_drill(visit):
    game = slipping_game(TIGHT_SNAKE, 70)
    result, tab = review(game), finished(visit(**PHONE).load(game, "review.html"))
    expect(tab.page.locator("#goal-legend")).to_be_visible()
    tab.button("Stages").press("Enter")
    rows = tab.page.locator("#stages tbody tr:first-child").all()
    for stage, row in zip(result.stages, rows, strict=True):
        figures = [str(stage.moves), f"{stage.accuracy:.1%}"]
        assert row.locator("td").all_text_contents()[:2] == figures
    endgame = result.stages[0].endgame
    start, worst = result.moves[endgame.first].board, result.moves[endgame.worst]
    drill = tab.page.get_by_role("link", name="Drill").first
    expect(drill).to_have_attribute("href", f"practice.html#drill={start.code}")
    tab.button("Worst endgame").first.press("Enter")
    expect(tab.page.locator("#stages")).to_be_hidden()
    assert tab.board == worst.board
    chances = f"{worst.played.title()} {worst.value:.2%}, {worst.best.title()} {worst.safety:.2%}"
    assert tab.text("#chances") == f"Solved chance of 128: {chances}"
    expect_no_scrolling(tab)
    analyse = tab.page.get_by_role("link", name="Analyse")
    expect(analyse).to_have_attribute("href", f"analysis.html#board={worst.board.code}")
    note = tab.call("platform/storage/notes", "(m, id) => m.getNote('review', id)", game.id)
    assert note["endgame"] == {"board": start.code, "goal": 128}


def test_grades_kept_by_an_earlier_release_are_redone(visit):
    game = random_game(1)
    tab = visit().load(game).settle()
    old = "(m, id) => m.putNote('grades', id, { stamp: 'older', findings: { moments: [] } })"
    tab.call("platform/storage/notes", old, game.id)
    check_moments(finished(tab.go("review.html")), review(game))


def test_a_tap_plays_a_line_out_and_another_rewinds_it(tab, result, mistake):
    move = result.moves[mistake]
    go(tab, mistake)
    at_rest, line = side(tab, "better"), Game(board=move.board)
    tab.page.clock.install()
    tab.page.clock.pause_at(2**32)
    tab.button("Better").tap()
    assert side(tab, "better")[0] == move.board
    for way, spawn in move.lines[1].steps:
        tab.page.clock.run_for(900)
        expected = line.board.slide(way)[0]
        line.move(way, spawn)
        assert side(tab, "better")[0] == (line.board if spawn else expected)
    tab.button("Better").press("Enter")
    assert side(tab, "better") == at_rest


def test_try_again_hides_the_answer_and_takes_any_good_move(tab, result, mistake):
    move = result.moves[mistake]
    go(tab, mistake)
    for way in Direction:
        tab.button("Try again").press("Enter")
        assert tab.text("#why") == "Find a better move."
        expect(tab.page.locator("#better:visible, #comparison:visible")).to_have_count(0)
        tab.press(way)
        assert tab.text("#why").startswith("Yes") == (way in move.accepted)
        tab.press("Escape")
    assert tab.text("#why") == move.reason


def test_a_double_tap_on_try_again_answers_nothing(tab, mistake):
    go(tab, mistake)
    tab.button("Try again").dblclick()
    assert tab.text("#why") == "Find a better move."


def test_play_from_here_goes_on_from_the_move_found_and_back_returns(tab, game, result, mistake):
    move = result.moves[mistake]
    go(tab, mistake)
    tab.button("Try again").press("Enter")
    tab.press(move.best)
    solved = tab.board
    slid = move.board.slide(move.best)[0]
    assert sum(a != b for a, b in zip(slid.tiles, solved.tiles, strict=True)) == 1
    tab.page.get_by_role("link", name="Play from here").press("Enter")
    expect(tab.page.locator("#mode")).to_have_text("Practice")
    assert tab.board == solved and tab.past_games[0].turns == game.turns
    tab.page.go_back()
    tab.page.reload()
    assert finished(tab).board == move.board


def test_the_graph_scrubs_and_playback_runs_to_the_next_moment(tab, game, result):
    box, first = tab.page.locator("#dots").bounding_box(), result.key_moments[0]
    far = max(range(9, 110), key=lambda at: min(abs(at - it) for it in result.key_moments))

    def point(index):
        return box["x"] + box["width"] * index / game.move_count, box["y"] + 10

    tab.swipe(point(first), point(far))
    index = int(tab.page.get_by_role("slider").input_value())
    assert abs(index - far) <= 1 and tab.board == result.moves[index].board
    dot = tab.page.locator("#dots span").first.bounding_box()
    tab.swipe(point(far), (dot["x"] + 3, dot["y"]))
    assert tab.board == result.moves[first].board
    tab.press("left", "left", "left", "right", "left")
    assert tab.board == result.moves[first - 3].board
    tab.button("Play back").press("Enter")
    expect(tab.page.locator("#why")).to_have_text(result.moves[first].reason)
    expect(tab.button("Play back")).to_be_visible()


def test_close_moments_stand_apart_on_a_phone(visit):
    tab = visit(viewport={"width": 320, "height": 568}).load(random_game(1, 20), "review.html")
    finished(tab).page.evaluate("""async () => {
        const { Graph } = await import(new URL("graph.js", document.querySelector("script[src]").src));
        new Graph(1000).show({ danger: new Float32Array(1000), remarks: new Map(), moments: [2, 4, 990, 995, 999] }, 0);
    }""")
    lefts = [dot.bounding_box()["x"] for dot in tab.page.locator("#dots span").all()]
    assert len(lefts) == 5 and min(b - a for a, b in pairwise(lefts)) >= 16


def test_a_finished_review_is_kept_until_the_game_changes(visit, game):
    game = game.copy()
    last, result = game.undo(), review(game)
    tab = finished(visit().load(game, "review.html"))
    summary = tab.call("platform/storage/notes", "(m, id) => m.getNote('review', id)", game.id)
    assert (summary["moves"], summary["habit"]) == (game.move_count, result.habit.rule)
    told = [result.moves[at].board.code for at in result.key_moments if result.moves[at].lines]
    assert [moment["board"] for moment in summary["moments"]] == told

    go(tab, 23)
    workers = []
    tab.page.on("worker", lambda worker: workers.append(worker))
    tab.page.reload()
    assert finished(tab).board == result.moves[23].board and not workers
    tab.go().press(last.direction)
    assert finished(tab.go("review.html")) and workers


def test_a_long_review_keeps_its_place_and_can_be_cancelled(visit):
    game = long_game(1500)
    tab = finished(visit(script=MIDWAY % "earlier").load(game, "review.html"))
    assert tab.board == game.turns[-2].board
    tab = visit(script=MIDWAY % "cancel").load(game, "review.html")
    expect(tab.page.locator("#stopped")).to_contain_text("Cancelled")
    tab.press("left")
    assert tab.board == game.turns[-2].board
    tab.button("Start again").press("Enter")
    assert finished(tab).board == game.turns[-2].board


def test_a_review_that_showed_a_moment_early_ends_on_its_lesson(visit, game, result):
    def lower_the_bar(route):
        script = route.fetch().text()
        assert "1500" in script
        route.fulfill(body=script.replace("1500", "1"), content_type="text/javascript")

    tab = visit("how-to-play.html")
    # A game long enough to show a moment early would take many seconds to review.
    tab.page.route("**/review/main.js", lower_the_bar)
    assert finished(tab.load(game, "review.html")).board == result.moves[result.examples[0]].board


@pytest.mark.parametrize("size", ["2x4", "3x4"])
def test_a_small_board_is_reviewed_and_played_on_from(visit, size):
    game = random_game(1, size=size)
    tab = finished(visit(**PHONE).load(game, "review.html"))
    check_moments(tab, review(game))
    shown = tab.board
    tab.page.get_by_role("link", name="Play from here").press("Enter")
    expect(tab.page.locator("#mode")).to_have_text("Practice")
    assert tab.board == shown


def test_the_largest_board_is_played_back_but_not_reviewed(visit):
    game = random_game(1, 30, size="5x5")
    tab = visit().load(game, "review.html")
    expect(tab.page.locator("#stopped")).to_contain_text("Review does not cover 5×5")
    expect(tab.page.locator("#graph")).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    tab.press("left")
    assert tab.board == game.turns[-2].board


def test_a_game_that_could_not_be_stored_can_still_be_reviewed(visit, game):
    game = game.copy()
    last = game.undo()
    tab = visit().load(game)
    tab.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    tab.press(last.direction)
    with tab.page.context.expect_page() as opened:
        tab.page.get_by_role("link", name="Review").click()
    expect(opened.value.locator("#summary")).to_contain_text(f"in {game.move_count + 1:,} moves")


def test_a_served_game_is_reviewed_and_not_stored(visit):
    game = random_game(1)
    with running(Server(port=0, game=game)) as server:
        tab = finished(visit("review.html#served", address=server.url))
        check_moments(tab, review(game))
        assert not tab.games and not tab.call("platform/storage/notes", "(m) => m.notesForBackup()")


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("game=0", "not stored in this browser"),
        ("served", "no longer being served"),
        ("record=" + quote(records.dumps(Game(1))), "has no moves"),
        ("record=<b>", re.compile(r"could not be opened \(.+\)")),
    ],
    ids=["unknown", "unserved", "empty", "damaged"],
)
def test_a_link_to_no_game_says_why(visit, link, words):
    text = visit(f"review.html#{link}").page.locator("#missing-text")
    expect(text).to_be_visible()
    expect(text).to_contain_text(words)
