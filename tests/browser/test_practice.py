"""Puzzles on the Practice page, and Progress on the Games page."""

import json
from datetime import datetime, timedelta

import numpy as np
import pytest
from driving import PHONE
from helpers import random_game
from playwright.sync_api import expect
from puzzling import STARTERS, board_of, check_reasons

from game2048 import Game, records
from game2048.advice import Reason, grades
from game2048.engine import Solver
from game2048.lab import make_player
from game2048.review import Reviewer, review
from game2048.rules.board import DIRECTIONS
from game2048.strategy import PRIORITY
from game2048.strategy.words import RULES

# Late in the evening, so that a day is not the same as 24 hours.
MONDAY = datetime.fromisoformat("2026-03-02T23:00Z")
FIRST, SECOND = STARTERS[:2]


def practise(tab, day=0, topic="", hours=0):
    # A read waits for the last answer to be written.
    tab.call("platform/storage/notes", "(it) => it.getNote('puzzle', '')")
    tab.go("how-to-play.html").page.clock.set_fixed_time(MONDAY + timedelta(day, hours=hours))
    expect(tab.go(f"practice.html{topic}").page.locator("#practice")).to_be_visible()
    return tab


def disguises(board):
    grid = np.array(board.rows)
    every = [np.rot90(it, quarters) for it in (grid, np.fliplr(grid)) for quarters in range(4)]
    return {tuple(it.flat) for it in every[1:] if it.shape == grid.shape}


def is_back(tab, puzzle):
    return tab.board.tiles in disguises(board_of(puzzle))


def solve(tab):
    tab.press(best := Solver().best_move(tab.board))
    assert tab.text("#headline") == f"Yes, {best.title()} is best."


def bring(tab, *games, notes=(), text=None):
    """Import a backup."""
    if not text:
        empty = json.loads(
            tab.call("platform/storage/backup", "async (it) => (await it.backUp()).text")
        )
        games = [json.loads(records.dumps(game)) for game in games]
        notes = [{"kind": kind, "key": key, "written": 1, "value": it} for kind, key, it in notes]
        text = json.dumps(empty | {"games": games, "notes": notes})
    file = {"name": "backup.json", "mimeType": "text/plain", "buffer": text.encode()}
    tab.go("games.html").page.locator("#file").set_input_files(file)
    expect(tab.page.locator("#notice-text")).to_contain_text("mport")
    return tab


def test_a_newcomer_gets_a_round_with_a_reason_for_every_answer_and_no_solver(visit):
    tab = visit("how-to-play.html", **PHONE)
    tab.page.context.route("**/networks/*", lambda route: route.abort())
    practise(tab)
    assert tab.board == board_of(FIRST) and tab.text("#note") == "Easy"
    mistake = FIRST["mistakes"][-1]
    wrong = DIRECTIONS[mistake["played"]]
    tab.press(*(way for way in DIRECTIONS if way not in tab.board.legal_moves), wrong, "up", "left")
    assert tab.text("#headline") == f"No, {DIRECTIONS[FIRST['best']].title()} is best."
    assert tab.text("#why") == str(Reason(**mistake["why"]))
    assert tab.text(".played > :first-child") == f"You played {wrong.title()}"
    assert tab.page.evaluate("document.documentElement.scrollHeight") == 640

    tab.press("Enter")
    x, y = [(0, -60), (60, 0), (0, 60), (-60, 0)][SECOND["best"]]
    tab.swipe((180, 280), (180 + x, 280 + y))
    expect(tab.page.locator("#headline")).to_contain_text("Yes")
    assert tab.text(".played > :first-child").startswith("Worse") and not tab.text("#note")
    for _ in range(3):
        tab.press("Enter")
        tab.button("Show").press("Enter")
    tab.press("Enter")
    assert tab.text("#rest-title") == "1 of 5 right"
    assert tab.text("#rest-note") == "4 puzzles will be back in 2 days."
    tab.button("Another round").press("Enter")
    assert tab.board == board_of(STARTERS[5])


def test_a_player_who_has_won_starts_past_the_easy_puzzles(visit):
    game = Game(1, board_of({"board": "aa00000000000000"}))
    game.move(DIRECTIONS[3])
    game.practice = False
    tab = practise(bring(visit("games.html"), game))
    puzzle = next(it for it in STARTERS if it["level"] == "medium")
    assert tab.board == board_of(puzzle)
    solve(tab)
    assert tab.text("#rule") == f"Rule: {RULES[puzzle['theme']]['title']}"
    tab.page.get_by_role("link", name="Analyse").click()
    expect(tab.page.locator("[data-best=true]")).to_have_id(f"chance-{DIRECTIONS[puzzle['best']]}")


def test_a_round_keeps_its_marks_through_a_reload(visit):
    tab = practise(visit("how-to-play.html"))
    tab.press(DIRECTIONS[FIRST["best"]], "Enter")
    tab.button("Show").press("Enter")
    tab.page.reload()
    expect(tab.page.locator("#marks")).to_have_attribute("aria-label", "2 of 5 answered")
    expect(tab.page.locator("#marks [data-right=true]")).to_have_count(1)
    assert tab.board == board_of(STARTERS[2])


def test_a_missed_puzzle_returns_disguised_until_it_is_solved_twice(visit):
    tab = practise(visit("how-to-play.html", timezone_id="UTC"))
    tab.button("Show").click()
    assert practise(tab, day=1).board == board_of(SECOND)
    assert is_back(practise(tab, day=1, hours=2), FIRST)
    second_showing = tab.board
    solve(tab)
    assert tab.text("#note") == "This one comes back in 7 days."
    assert practise(tab, day=8).board == board_of(SECOND)
    assert is_back(practise(tab, day=9), FIRST) and tab.board != second_showing
    solve(tab)
    assert practise(tab, day=400).board == board_of(SECOND)


def test_an_early_answer_does_not_count_but_a_late_miss_does(call):
    states = call(
        "pages/practice/schedule",
        """({ afterAnswer }, answers) => {
            let standing;
            return answers.map(([day, isRight]) => {
                standing = afterAnswer({}, standing, isRight, new Date(2026, 0, day, 12));
                return [standing.owed, new Date(standing.due).getDate()];
            });
        }""",
        [[1, False], [2, True], [3, True], [10, True], [11, True], [12, False]],
    )
    assert states == [[2, 3], [2, 3], [1, 10], [0, 10], [0, 11], [2, 14]]


def test_reasons_stay_true_however_a_puzzle_is_turned(call):
    function = "(m, all) => all.map((it) => [1, 2, 3, 4, 5, 6].map((n) => m.disguised(it, n)))"
    for puzzle, showings in zip(
        STARTERS[::3], call("pages/practice/turning", function, STARTERS[::3]), strict=True
    ):
        assert len({it["board"] for it in showings}) == 6
        for shown in showings:
            assert board_of(shown).tiles in disguises(board_of(puzzle))
            assert shown["best"] != puzzle["best"]
            check_reasons(shown)


@pytest.mark.parametrize("size", ["2x4", "3x3", "3x4"])
def test_a_turned_board_keeps_its_size_and_its_answer(call, size):
    board = random_game(3, moves=12, size=size).board
    puzzle = {"board": board.code, "best": board.legal_moves[0].number, "mistakes": []}
    function = "(m, it) => [1, 2, 3, 4, 5, 6].map((tries) => m.disguised(it, tries))"
    for shown in call("pages/practice/turning", function, puzzle):
        assert board_of(shown).tiles in disguises(board)
        answered = board_of(shown).slide(DIRECTIONS[shown["best"]])[0]
        assert answered.tiles in disguises(board.slide(board.legal_moves[0])[0])


@pytest.mark.parametrize("rule", PRIORITY)
def test_each_rule_links_to_its_puzzles_and_back(visit, rule):
    tab = visit("strategy.html")
    tab.page.locator(f"#rule-{rule}").get_by_role("link", name="Puzzles").click()
    expect(tab.page.locator("#practice")).to_be_visible()
    assert tab.board == board_of(next(it for it in STARTERS if it["theme"] == rule))
    solve(tab)
    assert tab.page.locator("#rule").get_attribute("href") == f"strategy.html#rule-{rule}"


def test_a_topic_can_be_chosen_finished_and_gone_through_again(visit):
    tab, hard = (
        practise(visit("how-to-play.html")),
        [it for it in STARTERS if it["level"] == "hard"],
    )
    tab.page.get_by_label("Puzzles").select_option(label="From your games")
    expect(tab.page.locator("#rest-title")).to_have_text("No puzzles here yet")
    practise(tab, topic="#hard")
    for puzzle in hard:
        if tab.button("Another round").is_visible():
            tab.press("Enter")
        tab.press(DIRECTIONS[puzzle["best"]], "Enter")
    assert practise(tab, topic="#hard").text("#rest-title") == "All done for now"
    tab.button("Practise anyway").click()
    assert is_back(tab, hard[0])
    assert practise(tab, topic="#rule=<b>").board == board_of(FIRST)


def test_key_moments_become_puzzles_that_outlive_their_game_and_go_into_a_backup(visit):
    game = make_player("club").play(4)
    game.practice, result = False, review(game)
    moments = [result.moves[at] for at in result.key_moments]
    clear = [move for move in moments if move.kind and move.lead >= grades.CLEAR_LEAD]
    tab = bring(visit("games.html", timezone_id="UTC"), game)
    tab.button("Review 1 game").click()
    expect(tab.page.locator("#unreviewed")).to_be_hidden()

    practise(tab).go(f"review.html#game={game.id}").page.get_by_text("Practise").click()
    expect(tab.page.locator("#practice")).to_be_visible()
    for move in clear:
        assert tab.board == move.board and tab.text("#note") == "From your game"
        tab.press(move.played)
        assert tab.text("#why") == move.reason
        tab.press("Enter")
    assert clear and tab.text("#rest-title") == f"0 of {len(clear)} right"

    tab.go("games.html").button("Delete").click()
    expect(tab.page.locator("#none")).to_be_visible()
    backup = tab.call("platform/storage/backup", "async (it) => (await it.backUp()).text")
    other = bring(visit("games.html", timezone_id="UTC"), text=backup)
    assert practise(other).board == board_of(FIRST)
    assert any(practise(other, day=2).board.tiles in disguises(move.board) for move in clear)


def test_a_wrong_answer_that_the_review_did_not_cover_gets_a_reason_of_its_own(visit):
    known = FIRST["mistakes"][0]
    moment = FIRST | known | {"lead": 1}
    game = Game(1, board_of(FIRST))
    game.move(DIRECTIONS[known["played"]])
    tab = bring(visit("games.html"), game, notes=[("review", game.id, {"moments": [moment]})])
    tab.page.add_init_script(
        """Worker = class extends Worker { constructor(...all) { super(...all);
            this.addEventListener("message", ({ data }) => { self.heard ||= data.result; }); } }"""
    )
    practise(tab, topic="#own").page.wait_for_function("self.heard")
    other = FIRST["mistakes"][1]
    tab.press(DIRECTIONS[other["played"]])
    assert tab.text(".played > :first-child").startswith("You played")
    assert tab.text("#why") == Reviewer().examine(game.start, DIRECTIONS[other["played"]]).reason


def test_damaged_notes_in_a_backup_are_passed_over(visit):
    game = random_game(1, practice=False)
    moment = FIRST | FIRST["mistakes"][0] | {"lead": 1}
    damage = [{"board": "12"}, {"best": 9}, {"lines": []}, {"why": {"code": "ends"}}, {"why": 3}]
    summary = {"moves": "many", "moments": [None, 7, *(moment | it for it in damage)]}
    due = {"tries": 1, "owed": 2, "due": 0}
    junk = [
        None,
        "text",
        due | {"puzzle": {"board": "1"}},
        due | {"puzzle": 5},
        due | {"tries": -4},
    ]
    notes = [
        ("puzzle", it["board"], value) for it, value in zip(STARTERS[::-1], junk, strict=False)
    ]
    tab = bring(visit("games.html"), game, notes=[("review", game.id, summary), *notes[:2]])
    expect(tab.page.locator("#reached")).to_be_visible()
    assert practise(tab).board == board_of(FIRST) and tab.text("#note") == "Easy"
    solve(practise(bring(tab, notes=notes[2:])))


def test_progress_sets_the_latest_games_beside_the_earlier(visit):
    games = [random_game(seed, practice=False) for seed in range(24)]
    earlier, lately = games[:14], games[14:]
    others = random_game(30), random_game(31, practice=False, size="5x5")
    tab = bring(visit("games.html", **PHONE), *games, *others)
    expect(tab.page.locator("#lately-title")).to_have_text("Last 10 games")
    # The habits come a moment later, and move the button below them.
    expect(tab.page.locator("#habits")).to_be_visible()

    def table():
        rows = tab.page.locator("#reached tr").all()
        return [row.locator("th, td").all_text_contents() for row in rows]

    def share(period, tile):
        return f"{sum(it.board.largest_tile >= tile for it in period) / len(period):.0%}"

    tiles = sorted({game.board.largest_tile for game in games}, reverse=True)
    assert table() == [[str(tile), share(earlier, tile), share(lately, tile)] for tile in tiles]
    assert tab.text("#verdict").startswith("No clear change")
    tab.page.route("**/networks/*", lambda route: route.abort())
    tab.button("Review 20 games").click()
    expect(tab.page.locator("#review-note")).to_contain_text("did not load")
    tab.button("5×5").press("Enter")
    assert table() == [[str(others[1].board.largest_tile), "100%"]]
    expect(tab.page.locator("#unreviewed")).to_be_hidden()
