"""Learn by playing, the reasons drawn on the board, and what marks a win."""

import json

import pytest
from driving import PHONE
from helpers import ABOUT_TO_LOSE, ABOUT_TO_WIN, board, random_game
from learning import turned
from playwright.sync_api import expect

from game2048 import Board, Game
from game2048.strategy import HOMES, PRIORITY, RULES, crossed_out, tally

from .test_history import back_up, import_text
from .test_looks import audit

# Right pulls the 128 out of its corner, and Up does too.
CORNERED = board("0 0 0 0 / 0 0 0 0 / 2 0 0 0 / 128 4 4 0")


def learner(visit, game, **points):
    tab = visit("how-to-play.html", **PHONE).choose(learn=True, habits={"points": points})
    expect(tab.load(game).page.locator("#stage")).to_have_attribute("data-home", "bottom left")
    return tab


def marks(tab):
    found = tab.page.locator("#board [data-mark]").all()
    return {int(it.get_attribute("data-cell")): it.get_attribute("data-mark") for it in found}


def arrows(tab):
    return [tab.page.get_attribute(it, "data-direction") for it in ("#refused", "#hint")]


def ways(tab, rule, home):
    """Return a move that keeps the rule on the board shown, and one that breaks it."""
    out = crossed_out(tab.board, home, PRIORITY[: PRIORITY.index(rule) + 1])
    right = next(way for way in tab.board.legal_moves if way not in out)
    return right, next(way for way in out if out[way] == rule)


@pytest.mark.parametrize(("rule", "home"), [*zip(RULES, HOMES[3:], strict=True)])
def test_a_lesson_rehearses_its_rule_at_the_learners_corner_and_spares_the_game(visit, rule, home):
    game = random_game(1, 20, practice=False)
    tab = visit("how-to-play.html").load(game, f"#learn={rule}&home={home.name}")
    expect(tab.page.locator("#lesson-text")).to_have_text(home.say(RULES[rule]["gist"]))
    boards = []
    while tab.page.locator("#lesson").is_visible():
        boards.append(tab.board)
        right, wrong = ways(tab, rule, home)
        tab.press(wrong, "r", "u")
        assert tab.board == boards[-1] and arrows(tab)[0] == wrong and marks(tab)
        assert tab.text("#lesson-prompt") in tab.text("#announcer")
        tab.press(right)
        assert tab.text("#lesson-text").startswith("Yes: ")
        tab.press("Enter")
    assert len(set(boards)) >= 3
    assert max(it.largest_tile for it in boards) <= (256 if rule == "alive" else 64)
    assert (tab.board, tab.game.hints) == (game.board, 0)
    assert tab.text("#habit-title") == RULES[rule]["title"]


@pytest.mark.parametrize(("best", "tiles"), [(2000, (128, 256)), (10**6, (256, 512))])
def test_a_lessons_tiles_grow_with_the_learners_best(call, best, tiles):
    found = call(
        "core/advice/lesson core/rules/board core/strategy/config",
        """(m, best) => Object.keys(m.RULES).map((rule, seed) => {
            const lesson = new m.Lesson(rule, m.HOMES[seed], best, seed);
            return [m.largestTile(lesson.board), lesson.length];
        })""",
        best,
    )
    assert all(tile in tiles and length >= 3 for tile, length in found)


def test_a_question_names_only_the_one_largest_tile_on_its_board(call):
    found = call(
        "core/advice/lesson core/strategy/config",
        """(m) => Array.from({ length: 24 }, (_, seed) => {
            const [lesson, asked] = [new m.Lesson("home", m.HOMES[seed % 8], 0, 99 * seed), []];
            while (lesson.next()) asked.push([lesson.question, lesson.board]);
            return asked;
        }).flat()""",
    )
    assert len(found) == 72
    for question, ranks in found:
        assert f" {2 ** max(ranks)} " in question and ranks.count(max(ranks)) == 1


def test_it_is_off_until_chosen_and_leaving_the_lesson_leaves_it_off(visit):
    tab = visit(**PHONE)
    assert "learner.js" not in tab.page.evaluate("JSON.stringify(performance.getEntries())")
    tab.button("Learn by playing").press("Enter")
    tab.button("Another corner").press("Enter")
    assert "bottom right" in tab.text("#lesson-text")
    audit(tab)
    tab.button("Leave the lesson").press("Enter")
    tab.go(f"#board={turned(CORNERED, HOMES[1]).code}").press("left")
    assert (tab.game.move_count, tab.game.hints) == (1, 0)


def test_a_lost_game_leads_to_a_lesson_and_that_to_a_new_game(visit):
    tab = visit(f"#board={board(ABOUT_TO_LOSE).code}", **PHONE)
    tab.press("left")
    tab.page.locator("#ending .primary", has_text="Learn by playing").click()
    tab.button("Skip").press("Enter")
    expect(tab.page.locator("#habit")).to_be_visible()
    assert not tab.game.move_count and not tab.game.practice


def test_a_slip_is_held_back_once_drawn_on_the_board_and_counted_as_help(visit):
    tab = learner(visit, Game(1, CORNERED), home=10)
    # A key that stays down is one try.
    for _ in range(3):
        tab.page.keyboard.down("ArrowRight")
    tab.page.keyboard.up("ArrowRight")
    assert (tab.board, tab.game.hints) == (CORNERED, 1)
    assert marks(tab) == {12: "good", 14: "bad"} and arrows(tab) == ["right", "left"]
    assert tab.text("#announcer").startswith("Held back. Right pulls your 128 out of its corner.")
    audit(tab)
    tab.press("up")
    assert tab.board == CORNERED
    tab.press("right")
    assert tab.game.move_count == 1 and not marks(tab) and arrows(tab) == [None, None]


def test_a_habit_brings_the_next_rule_and_travels_in_a_backup(visit):
    tab = learner(visit, Game(1, CORNERED), home=59)
    tab.press("left")
    assert tab.game.hints == 1 and "Next comes “Feed the snake”" in tab.text("#announcer")
    other = visit("games.html")
    import_text(other, back_up(tab.go("games.html")))
    other.go().button("Next rule").click()
    expect(other.page.locator("#lesson-title")).to_have_text("Rule 2 of 5: Feed the snake")
    other.button("Skip").press("Enter")
    other.button("Stop learning").press("Enter")
    other.go(f"#board={CORNERED.code}").press("right")
    assert (other.game.move_count, other.game.hints) == (1, 0)


def test_a_large_merge_two_moves_off_is_held_back_and_a_small_one_costs_no_progress(call):
    large = Board.parse(RULES["snake"]["example"]["board"]).ranks
    small = board("0 0 0 0 / 0 0 0 0 / 4 0 0 2 / 128 64 4 2").ranks
    found = call(
        "core/advice/guard",
        """(m, all) => all.map(([board, way]) => {
            const guard = new m.Guard({ points: { home: 120, snake: 50 } });
            return [guard.check(board, way)?.code, guard.progress("snake")];
        })""",
        [(large, 2), (small, 2)],
    )
    assert found == [["readies", 0.47], [None, 0.5]]


def test_a_stranded_learner_is_told_what_to_do_and_judged_at_their_own_corner(visit):
    tab = learner(visit, Game(1, board("0 0 4 128 / 0 0 0 8 / 0 0 2 2 / 0 0 0 0")), home=10)
    assert tab.text("#habit-gist").startswith("Your 128 is out of its corner. Favour Left and Down")
    tab.press("up", "up")
    in_browser = tab.call(
        "core/strategy/habits platform/storage/store", "(m) => m.tally(m.store.open()).home.name"
    )
    assert tab.game.move_count and tally(tab.game).home.name == in_browser == "bottom-left"


def test_warn_me_draws_its_reason_before_and_after_the_move_is_taken_back(visit):
    start = board("0 0 0 2 / 0 0 8 4 / 0 4 16 32 / 2048 1024 512 256")
    tab = visit("how-to-play.html").choose(warn=True).go(f"#seed=1&board={start.code}")
    tab.press("up")
    expect(tab.page.locator("#warning")).to_be_visible()
    assert marks(tab) == {0: "bad"} and arrows(tab) == ["up", None]
    tab.button("Take it back").click()
    assert marks(tab) == {0: "bad", 12: "good"} and "2048" in tab.text("#held-text")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_win_is_cheered_and_with_reduced_motion_only_marked(visit, motion):
    tab = visit(f"#board={board(ABOUT_TO_WIN).code}", reduced_motion=motion)
    points, pieces = tab.page.evaluate(
        """() => {
            dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft" }));
            const [float, ...pieces] = document.querySelector("#cheers").children;
            return [float?.dataset.points, pieces.length];
        }"""
    )
    assert (points, pieces > 0) == ((None, False) if motion == "reduce" else ("2048", True))
    assert [*marks(tab).values()] == ["record"]
    expect(tab.page.locator("#ending")).to_have_attribute("data-won", "")
    expect(tab.page.locator("#cheers > *")).to_have_count(0)


def test_the_daily_game_its_streak_and_due_puzzles_need_no_menu(visit):
    tab = visit("how-to-play.html", **PHONE, timezone_id="UTC")
    tab.page.clock.set_fixed_time("2026-03-02T12:00Z")
    days = ("2026-02-26", "2026-02-28", "2026-03-01")
    tab.store("game2048:days", json.dumps({day: {"id": day, "date": day} for day in days}))
    tab.call(
        "platform/storage/notes",
        """(it) => Promise.all([[1, -1], [1, 1], [0, -1]].map(([owed, sign], key) =>
            it.putNote("puzzle", `${key}`, { tries: 1, owed, due: Date.now() + sign * 1e7 })))""",
    )
    expect(tab.go().page.get_by_role("link", name="1 puzzle due")).to_be_in_viewport()
    assert tab.text("#streak") == "2-day streak"
    tab.page.get_by_role("link", name="Today’s game").click()
    tab.play(1)
    assert (tab.text("#mode"), tab.text("#streak")) == ("Daily", "3-day streak ✓")
