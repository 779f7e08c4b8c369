import asyncio
import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from helpers import (
    ABOUT_TO_LOSE,
    ABOUT_TO_WIN,
    FIXTURES,
    MIDGAME,
    board,
    daily_game,
    random_game,
    untimed,
)

from game2048 import Game, Size, records
from game2048.advice import chances, hint
from game2048.cli import main
from game2048.engine import Solver
from game2048.strategy import recent_home
from game2048.terminal.app import GameApp, Options, farewell
from game2048.terminal.store import Store

# A solver's process that is left open shows only as a warning, when it is collected.
pytestmark = pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")


def store_game(folder, game):
    store = Store(folder)
    store.save(game)
    store.close()
    return store.path_of(game)


def saved(folder):
    return [records.loads(path.read_bytes()) for path in sorted(folder.glob("games/*.json"))]


def drive(folder, scenario, **options):
    async def run():
        app = GameApp(Store(folder), Options(**options))
        async with app.run_test(size=(80, 24)) as pilot:
            await scenario(app, pilot)

    asyncio.run(run())


def shown(app, name="status"):
    return str(app.query_one(f"#{name}").render())


async def until(condition):
    async with asyncio.timeout(120):
        while not condition():
            await asyncio.sleep(0.02)


def test_keys_in_either_case_move_save_and_resume(tmp_path):
    expected = Game(7)
    for way in ("left", "up", "right", "down", "left", "down"):
        expected.move(way)

    async def first(app, pilot):
        await pilot.press("left", "W", "l", "J", "a", "s", "k", "u", "ctrl+r")
        assert saved(tmp_path)[0].turns == expected.turns
        assert "practice" in shown(app, "panel")

    async def second(app, pilot):
        assert app.game.turns == expected.turns and not Store(tmp_path).bests({})

    drive(tmp_path, first, seed=7)
    drive(tmp_path, second)


def test_winning_keeping_going_and_the_best(tmp_path):
    game = Game(1, board(ABOUT_TO_WIN))
    game.practice = False
    store_game(tmp_path, game)

    async def scenario(app, pilot):
        await pilot.press("left", "down")
        assert "Keep going" in shown(app) and app.game.move_count == 1
        await pilot.press("enter", "down")
        assert app.game.move_count == 2 and Store(tmp_path).bests({})["score"] == 2048

    drive(tmp_path, scenario)


def test_a_new_game_can_be_taken_back(tmp_path):
    store_game(tmp_path, random_game(1, 9))

    async def scenario(app, pilot):
        await pilot.press("r", "r", "R")
        assert "brings it back" in shown(app) and len(saved(tmp_path)) == 2
        await pilot.press("b")
        assert app.game.move_count == 9 and len(saved(tmp_path)) == 1

    drive(tmp_path, scenario)


def test_b_comes_round_to_every_game_also_after_a_restart(tmp_path):
    for moves in (5, 6, 7):
        os.utime(store_game(tmp_path, random_game(1, moves)), (moves, moves))

    async def only_look(app, pilot):
        assert app.game.seed == 3

    async def scenario(app, pilot):
        counts = []
        for _ in range(4):
            counts.append(app.game.move_count)
            await pilot.press("b")
        assert counts == [7, 6, 5, 7]

    drive(tmp_path, only_look, seed=3)
    drive(tmp_path, scenario)


def test_a_real_game_can_be_brought_back_from_autoplay(tmp_path):
    own = random_game(1, 30, practice=False)
    store_game(tmp_path, own)

    async def scenario(app, pilot):
        await pilot.press("p")
        await until(lambda: app.game.practice)
        await pilot.press("p")
        assert "Your own game is kept" in shown(app)
        await pilot.press("b")
        assert untimed(app.game) == untimed(own) | {"hints": 1}

    drive(tmp_path, scenario)


def test_equal_chances_are_said_once(tmp_path):
    store_game(tmp_path, Game(1, board("0 0 0 0 / 0 2 4 0")))

    async def scenario(app, pilot):
        await pilot.press("t")
        await until(lambda: "Best move" in shown(app))
        assert "Chance of losing within 120 moves: ← ↑ ↓ → almost none" in shown(app)

    drive(tmp_path, scenario)


def test_hints_never_hold_up_the_keys_and_autoplay_stops_on_a_move(tmp_path):
    store_game(tmp_path, Game(1, board(MIDGAME)))

    async def scenario(app, pilot):
        await pilot.press("t", "right", "t")
        assert app.game.move_count == 1
        await until(lambda: "Best move" in shown(app))
        analysis = Solver().search(app.game.board)
        move, reason = hint(app.game.board, analysis, recent_home(app.game))
        assert f" {move}. {reason}" in shown(app)
        assert chances(analysis)[analysis.best] in shown(app)
        await pilot.press("p")
        await until(lambda: app.game.move_count > 4)
        await pilot.press("left")
        count = app.game.move_count
        await pilot.pause(0.3)
        assert sorted(game.move_count for game in saved(tmp_path)) == [1, count]

    drive(tmp_path, scenario)


def test_a_long_search_shows_a_sign_of_work(tmp_path, monkeypatch):
    async def never(adviser, question, game):
        adviser.is_warm = True
        await asyncio.Future()

    monkeypatch.setattr("game2048.terminal.adviser.Adviser.advice", never)

    async def scenario(app, pilot):
        await pilot.press("t")
        await until(lambda: "Thinking" in shown(app))

    drive(tmp_path, scenario)


def test_too_small_and_back_without_colour(tmp_path, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    store_game(tmp_path, Game(1, board("131072 2 0 0")))

    async def scenario(app, pilot):
        await pilot.resize_terminal(10, 5)
        await pilot.press("down")
        assert app.query_one("#small").display
        await pilot.resize_terminal(80, 24)
        assert not app.query_one("#small").display and app.game.move_count == 0
        assert "│  131072  │" in shown(app, "board")

    drive(tmp_path, scenario)


def test_a_damaged_save_is_left_alone(tmp_path):
    path = store_game(tmp_path, Game())
    path.write_text("{[red]")
    (tmp_path / "best.json").write_text("[]")

    async def scenario(app, pilot):
        assert "cannot be read" in shown(app)
        await pilot.press("left", "right")
        assert "Not being saved" not in shown(app) and path.read_text() == "{[red]"

    drive(tmp_path, scenario)


def test_an_escape_code_in_a_file_s_name_is_shown_as_text(tmp_path):
    (path := tmp_path / "\x1b[2J.json").touch()
    store = Store(tmp_path)
    assert store.open(path) is None and r"\x1b[2J.json" in store.problem


def test_the_line_to_share_is_printed_on_a_line_of_its_own(tmp_path, monkeypatch, capsys):
    path = store_game(tmp_path, daily_game())
    monkeypatch.setenv("GAME2048_DATA", str(tmp_path))
    monkeypatch.setattr(GameApp, "run", lambda app, mouse: None)
    for stream in (sys.stdin, sys.stdout):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    main(["play"])
    where, line = capsys.readouterr().err.splitlines()
    assert where == f"Saved in {path}" and line.startswith("2048 daily 2026-03-02: ")


def test_a_second_terminal_gets_its_own_game(tmp_path):
    other = Store(tmp_path)
    first = other.open(store_game(tmp_path, random_game(1, 9)))

    async def scenario(app, pilot):
        assert "another terminal" in shown(app)
        await pilot.press("left", "right")
        assert first.turns in [game.turns for game in saved(tmp_path)]

    drive(tmp_path, scenario)


def test_an_unwritable_folder_is_reported_and_the_game_rescued(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))

    async def scenario(app, pilot):
        await pilot.press("left", "right")
        assert "Not being saved" in shown(app)
        rescued = Path(farewell(app._store, app.game).split()[-1])
        assert records.loads(rescued.read_text()).turns == app.game.turns

    drive(tmp_path / "file" / "data", scenario)


def test_many_games_leave_no_file_open(tmp_path):
    store = Store(tmp_path)
    session = GameApp(store, Options()).session
    before = len(os.listdir("/dev/fd"))  # noqa: PTH208
    for _ in range(30):
        session.move(session.board.legal_moves[0])
        session.new_game()
    assert len(os.listdir("/dev/fd")) <= before + 1  # noqa: PTH208
    assert len(saved(tmp_path)) == 31


def test_the_bests_of_version_1_are_kept_and_a_newer_file_is_left_alone(tmp_path):
    path = tmp_path / "best.json"
    old = json.loads((FIXTURES / "v1" / "best.json").read_text())
    path.write_text(json.dumps(old))
    assert Store(tmp_path).bests({"score": 4, "3x3 score": 8}) == old | {"3x3 score": 8}
    assert json.loads(path.read_text()) == {"version": 2, "3x3 score": 8} | old
    path.write_text(newer := '{"version": 3, "score": 4}')
    assert Store(tmp_path).bests({"score": 8}) == {"score": 8} and path.read_text() == newer


def test_damaged_bests_are_set_aside(tmp_path):
    (tmp_path / "best.json").write_text(damaged := '{"score": 80552,')
    assert Store(tmp_path).bests({"score": 8}) == {"score": 8}
    assert (tmp_path / "best-unreadable.json").read_text() == damaged


def test_each_size_keeps_its_game_and_the_day_its_first_try(tmp_path):
    store_game(tmp_path, random_game(1, 12))

    async def scenario(app, pilot):
        await pilot.press("left", "up", "right")
        small = app.game.board
        assert "3×3" in shown(app, "panel") and "Time" in shown(app, "panel")
        await pilot.press("z", "z", "z")
        assert app.game.move_count == 12
        await pilot.press("y", "left", "up", "right")
        daily = app.game.id
        await pilot.press("z", "z")
        assert app.game.board == small
        await pilot.press("y")
        assert (app.game.id, app.game.practice) == (daily, False)

    drive(tmp_path, scenario, size=Size("3x3"), clock=True)


def test_a_second_terminal_gets_no_second_first_try(tmp_path):
    first, second = (GameApp(Store(tmp_path), Options(daily=True)).session for _ in range(2))
    for session in (first, second):
        session.move(session.board.legal_moves[0])
    third = GameApp(Store(tmp_path), Options(daily=True)).session
    assert [it.game.practice for it in (first, second, third)] == [False, True, True]


def test_another_days_game_shows_its_date(tmp_path):
    store_game(tmp_path, daily_game(5))

    async def scenario(app, pilot):
        assert "daily game of 2026-03-02. Y plays today’s." in shown(app)

    drive(tmp_path, scenario)


def test_lost_bests_are_rebuilt_from_the_games(tmp_path):
    games = [random_game(1, practice=False), random_game(2, 5, practice=False)]
    for at, game in enumerate(games):
        os.utime(store_game(tmp_path, game), (at, at))
    assert GameApp(Store(tmp_path), Options()).session.best_score == games[0].score


def test_a_followed_game_asks_for_its_tile(tmp_path):
    game = Game(board=board("2 2 0 0"))
    game.following = True
    store_game(tmp_path, game)

    async def scenario(app, pilot):
        await pilot.press("left", "right", "4")
        assert app.game.board == board("4 0 4 0")

    drive(tmp_path, scenario)


def test_a_blunder_is_pointed_out(tmp_path):
    store_game(tmp_path, Game(1, board(ABOUT_TO_LOSE)))

    async def scenario(app, pilot):
        await pilot.press("left")
        await until(lambda: re.search(r"Left .+\. U takes it back", shown(app), re.DOTALL))
        await pilot.press("u")
        await until(lambda: "Best move" in shown(app))
        assert (app.game.move_count, app.game.hints) == (0, 2)

    drive(tmp_path, scenario, warn=True, always_hint=True)


@pytest.mark.parametrize("ending", ["q", "\x03", signal.SIGTERM, signal.SIGKILL])
def test_a_real_terminal_is_restored_and_the_game_saved(tmp_path, ending):
    termios = pytest.importorskip("termios")
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    before, output = termios.tcgetattr(theirs), bytearray()
    os.set_blocking(ours, False)

    def wait_for(condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, bytes(output[-500:])
            time.sleep(0.02)
            with suppress(BlockingIOError):
                output.extend(os.read(ours, 2**20))

    process = subprocess.Popen(
        [sys.executable, "-m", "game2048", "play", "--seed", "7"],
        env=os.environ | {"GAME2048_DATA": str(tmp_path), "TERM": "xterm-256color"},
        **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
    )
    wait_for(lambda: b"Score" in output)
    os.write(ours, b"\x1b[Ds")
    wait_for(lambda: saved(tmp_path)[0].move_count == 2)
    os.write(ours, ending.encode()) if isinstance(ending, str) else process.send_signal(ending)
    wait_for(lambda: process.poll() is not None)
    assert [turn.direction for turn in saved(tmp_path)[0].turns] == ["left", "down"]
    if ending != signal.SIGKILL:
        wait_for(lambda: b"Saved in" in output)
        assert process.returncode == 0 and termios.tcgetattr(theirs) == before
        assert b"\x1b[?1049l" in output and b"Traceback" not in output
