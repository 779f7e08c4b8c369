import json

import pytest
from helpers import ABOUT_TO_WIN, FIXTURES, board, random_game
from inputs import record
from learning import follower, played
from playwright.sync_api import expect

from game2048 import Game, records
from game2048.strategy import HOMES, RULES, tally


def choose(tab, content, words):
    content = content.encode() if isinstance(content, str) else content
    file = {"name": "<b>game.txt", "mimeType": "text/plain", "buffer": content}
    tab.page.locator("#notice-text").evaluate("(it) => it.textContent = ''")
    tab.page.locator("#file").set_input_files(file)
    expect(tab.page.locator("#notice-text")).to_contain_text(words)


def downloaded(tab, name):
    with tab.page.expect_download() as download:
        tab.button(name).press("Enter")
    return download.value.path().read_text(encoding="latin-1")


def test_a_game_goes_out_and_comes_back_in_both_formats(visit):
    game = random_game(1, practice=False)
    game.hints = 2
    tab = visit("games.html")
    choose(tab, records.dumps(game), "Imported 1 game.")
    expect(tab.page.locator("#list li")).to_contain_text(
        f"{game.move_count} moves · 2 hints · 0 undos"
    )
    assert tab.text("#stat-score") == f"{game.score:,}"
    for name, write in (("Game record", records.dumps), ("2048verse replay", records.dumps_verse)):
        tab.button("Export").click()
        assert downloaded(tab, name) == write(game)
    other = visit("games.html")
    choose(other, records.dumps_verse(game).encode("latin-1"), "Imported 1 game.")
    assert other.past_games[0].turns == game.turns and other.text("#stat-score") == "–"


@pytest.mark.parametrize("kind", ["drop", "paste", "box"])
def test_import_by_drop_and_paste(visit, kind):
    tab, text = visit("games.html"), records.dumps(random_game(2))
    if kind == "box":
        tab.button("Import").click()
        tab.page.get_by_label("paste it here").fill(text)
        tab.button("Import this text").click()
    else:
        tab.page.evaluate(
            """([kind, text]) => {
                const data = new DataTransfer();
                if (kind === "drop") data.items.add(new File([text], "game.json"));
                else data.setData("text/plain", text);
                dispatchEvent(kind === "drop" ? new DragEvent(kind, { dataTransfer: data })
                    : new ClipboardEvent(kind, { clipboardData: data }));
            }""",
            [kind, text],
        )
    expect(tab.page.locator("#list li")).to_have_count(1)


def test_a_bad_import_names_the_move_and_changes_nothing(visit):
    tab = visit("games.html")
    choose(tab, record(moves="xF"), "Could not import <b>game.txt: move 2: up moves nothing.")
    choose(tab, "4" * 9_000_000, "over 8 MB")
    assert not tab.stored()


def test_a_backup_merges_and_one_bad_game_holds_back_no_other(visit):
    tab = visit().load(random_game(1, practice=False))
    tab.press("r")
    tab.play(4)
    backup = json.loads(downloaded(tab.go("games.html"), "Back up all"))
    choose(tab, json.dumps(backup), "2 games were already here.")
    backup["games"].insert(0, json.loads(record(moves="F")))
    backup["settings"] = {"theme": "dark", "pad": True}

    other = visit().load(random_game(2, 9), "games.html")
    other.store("game2048:settings", '{"theme":"light"}')
    choose(other, json.dumps(backup), "Imported 2 games. 1 could not be read (game 1: move 1")
    assert other.game.seed == 2 and other.text("#stat-score") == tab.text("#stat-score")
    assert json.loads(other.stored()["game2048:settings"]) == {"theme": "light", "pad": True}


def test_a_game_imported_at_two_stages_counts_once_and_another_line_is_another_game(visit):
    tab, game = visit("games.html"), random_game(1, 20, practice=False)
    choose(tab, records.dumps(game), "Imported 1 game.")
    game.move(game.board.legal_moves[0])
    choose(tab, records.dumps(game), "Imported 1 game.")
    assert [it.turns for it in tab.games] == [game.turns] and tab.text("#stat-games") == "1"
    game.undo()
    game.move(game.board.legal_moves[-1])
    choose(tab, records.dumps(game), "Imported 1 game.")
    choose(tab, records.dumps(game), "1 game was already here.")
    assert len(tab.games) == 2


def test_resume_delete_and_restore(visit):
    tab = visit().load(random_game(1, 30))
    tab.go("#seed=2").play(2)
    tab.go("games.html").page.locator("li", has_text="30 moves").get_by_text("Resume").click()
    expect(tab.page.locator("#score")).to_have_text(f"{random_game(1, 30).score}")
    assert [game.seed for game in tab.past_games] == [2]
    tab.go("games.html").button("Delete").last.click()
    expect(tab.page.locator("#list li")).to_have_count(1)
    assert not tab.past_games
    tab.button("Restore").click()
    expect(tab.page.locator("#list li")).to_have_count(2)
    assert [game.seed for game in tab.past_games] == [2]


def test_a_replay_is_not_said_to_have_had_no_help(visit):
    tab, game = visit("games.html"), random_game(1, practice=False)
    choose(tab, records.dumps_verse(game), "Imported 1 game.")
    expect(tab.page.locator("#list li p")).to_have_text(f"Date unknown · {game.move_count} moves")


@pytest.mark.parametrize("write", [records.dumps, records.dumps_verse])
def test_an_imported_game_counts_once_claimed_and_sets_no_best(visit, write):
    tab = visit("games.html")
    choose(tab, write(random_game(1)).encode("latin-1"), "Imported 1 game.")
    expect(tab.page.locator("#progress")).to_be_hidden()
    tab.page.get_by_label("This game is mine").check()
    expect(tab.page.locator("#progress")).to_be_visible()
    other = visit("games.html")
    choose(other, downloaded(tab, "Back up all"), "Imported 1 game.")
    assert (other.text("#stat-games"), other.text("#stat-score")) == ("1", "–")
    other.page.get_by_label("This game is mine").uncheck()
    expect(other.page.locator("#stat-games")).to_have_text("0")


def test_a_set_up_game_says_that_it_has_no_replay(visit):
    game = Game(board=board("8 0 0 0"))
    game.move("right")
    tab = visit().load(game, "games.html")
    tab.button("Export").click()
    tab.button("2048verse").click()
    expect(tab.page.locator("#export-error")).to_contain_text("has no 2048verse form")


def test_what_version_1_stored_still_opens(visit):
    tab = visit("how-to-play.html", color_scheme="light")
    for key, text in json.loads((FIXTURES / "v1" / "local-storage.json").read_text()).items():
        tab.store(key, text)
    tab.go()
    assert (tab.text("#score"), tab.text("#best"), tab.game.hints) == ("212", "24400", 1)
    expect(tab.page.locator("html")).to_have_attribute("data-theme", "dark")
    fresh = visit("games.html")
    choose(fresh, (FIXTURES / "v1" / "backup.json").read_bytes(), "Imported 3 games.")
    for page in (tab.go("games.html"), fresh):
        expect(page.page.locator("#list li")).to_have_count(3)
        figures = page.page.locator(".figures dd, #bests dd").all_inner_texts()
        assert figures == ["2", "100%", "24,400", "24,400", "–", "959", "20,264"]
        expect(page.button("Download")).to_be_visible()


def test_progress_counts_each_rule_game_by_game_and_names_the_next(visit):
    tab, home = visit("games.html"), HOMES[3]
    games = [random_game(seed, practice=False) for seed in range(3)]
    for seed in range(3, 6):
        game = played(follower(home, RULES, {"snake": 0.3}), seed, to_the_end=True)
        game.practice, game.date = False, random_game(seed, 0).date
        games.append(game)
    for game in games:
        choose(tab, records.dumps(game), "Imported 1 game.")
    expect(tab.page.locator("#habit-games")).to_contain_text("6 games")
    kept = [100 - 100 * it.broken("snake") / it.chances["snake"] for it in map(tally, games)]
    label = tab.page.locator("#habit-rows [role=img]").nth(1).get_attribute("aria-label")
    assert label == "Oldest first: " + ", ".join(f"{int(share)}%" for share in kept)
    adrift = "".join(f"{100 * it.cornered // it.moves}%, " for it in map(tally, games[:3]))
    label = tab.page.locator("#habit-rows [role=img]").first.get_attribute("aria-label")
    assert label.startswith(f"Oldest first: {adrift}")
    assert tab.text("#verdict").startswith("You are improving")
    tab.page.get_by_role("link", name="Learn by playing").click()
    expect(tab.page.locator("#lesson-text")).to_have_text(home.say(RULES["snake"]["gist"]))


def test_the_game_under_way_is_not_a_loss(visit):
    tab, won = visit("games.html"), Game(1, board(ABOUT_TO_WIN))
    won.practice = False
    won.move("left")
    for game in (won, *(random_game(seed, practice=False) for seed in range(4))):
        choose(tab, records.dumps(game), "Imported 1 game.")
    expect(tab.page.locator("#habit-games")).to_contain_text("4 games")
    before = tab.text("#stat-wins"), tab.text("#progress"), tab.text("#trend")
    tab.go().play(12)
    expect(tab.go("games.html").page.locator("#list li")).to_have_count(6)
    expect(tab.page.locator("#habits")).to_be_visible()
    assert (tab.text("#stat-wins"), tab.text("#progress"), tab.text("#trend")) == before
    assert before[0] == "20%"


def test_a_first_win_is_progress_while_it_can_still_go_on(visit):
    won = Game(1, board(ABOUT_TO_WIN))
    won.practice = False
    won.move("left")
    expect(visit().load(won, "games.html").page.locator("#reached tr")).to_have_text("2048100%")


def test_the_deleted_current_game_is_restored_from_another_visit(visit):
    tab = visit().load(game := random_game(1, 30, practice=False), "games.html")
    tab.button("Delete").click()
    expect(tab.page.locator("#none")).to_be_visible()
    assert tab.go().text("#score") == "0"
    tab.go("games.html").page.locator("#restore").click()
    expect(tab.page.locator("#notice")).to_contain_text("Restored.")
    assert tab.go().board == game.board


def test_three_files_get_one_message_and_opening_one_displaces_no_game(visit):
    tab = visit().load(current := random_game(9, 30), "games.html")
    games = [random_game(seed, timed=True) for seed in (1, 2, 3)]
    files = [{"name": "a", "mimeType": "", "buffer": records.dumps(it).encode()} for it in games]
    tab.page.locator("#file").set_input_files(files)
    expect(tab.page.locator("#notice-text")).to_have_text("Imported 3 games.")
    tab.page.locator("#list").get_by_role("button", name="Open").first.click()
    expect(tab.page.locator("#splits th").last).to_have_text(f"{games[2].board.largest_tile}")
    assert tab.go().board == current.board
