"""The browser's rules and readers against Python's, which are the reference."""

import base64
import json
import random
from datetime import date
from itertools import product

from helpers import FIXTURES, random_game, same, varied_boards
from inputs import (
    BAD_BOARDS,
    BAD_GAMES,
    BOMBS,
    GAMES,
    REPLAYS,
    SAME_BOARD,
    SAME_DATE,
    mutations,
    record,
    spellings,
)

from game2048 import Board, BoardError, Game, Size, records
from game2048.rules.board import DIRECTIONS, slide_row
from game2048.rules.spawn import MAX_SEED, spawn


def test_all_rows(call):
    rows = [*product(range(18), repeat=4), *product([0, 1, 2, 25, 26], repeat=5)]
    rows += [*product(range(4), repeat=2), *product(range(4), repeat=3)]
    theirs = call(
        "core/rules/board",
        """(m, rows) => rows.map((row) => {
            // Each is the first line of a board. Only a column of 2×4 has two cells.
            const [cells, way] = [[8, 0], [9, 3], [16, 3], [25, 3]][row.length - 2];
            const [line] = m.LINES[cells][way];
            const start = Array.from({ length: cells }, (_, cell) => row[line.indexOf(cell)] ?? 0);
            const { board, points } = m.slide(start, way);
            return [line.map((cell) => board[cell]), points];
        })""",
        rows,
    )
    same(rows, ([list(slid), points] for slid, points in map(slide_row, rows)), theirs)


def test_sizes(call):
    names = ["name", "rows", "columns", "cells", "winningTile", "maxRank", "maxMoves"]
    theirs = call(
        "core/rules/size", "(m, names) => m.SIZES.map((it) => names.map((n) => it[n]))", names
    )
    assert theirs == [
        [it, it.rows, it.columns, it.cells, it.winning_tile, it.max_rank, it.max_moves]
        for it in Size
    ]


def test_spawns(call):
    seeds = [0, 1, 2**31, 2**32 - 1, 2**32, 2**52 + 12345, MAX_SEED]
    boards = [it for it in varied_boards(150) if it.empty_cells]
    cases = list(product(boards, seeds, [0, 1, 77, 199_999]))
    theirs = call(
        "core/rules/spawn",
        "(m, cases) => cases.map((it) => m.spawn(...it))",
        [(it.ranks, seed, number) for it, seed, number in cases],
    )
    same(cases, (spawn(*case)._asdict() for case in cases), theirs)


def test_whole_games_with_undo_write_the_same_records(call):
    scripts, ours = [], []
    for seed, size in enumerate([*Size] * 6, MAX_SEED - 30):
        luck = random.Random(seed)
        giants = (size.max_rank - 1,) * 2 + (size.winning_tile.bit_length() - 2,) * 2
        start = Board(giants + (0,) * (size.cells - 4)) if seed % 3 == 0 else None
        game, texts = Game(seed, start, size), []
        game.date, game.id = None, "0"
        times = [0, 31, 32, 700.5, 40_000, 2**40, *([None] if seed % 2 else [])]
        actions = [(luck.randrange(5), luck.choice(times)) for _ in range(300)]
        for action, ms in actions:
            game.undo() if action == 4 else game.move(DIRECTIONS[action], ms=ms)
            texts.append(records.dumps(game))
        scripts.append([seed, start and start.ranks, size, actions])
        milestones = [it._asdict() for it in game.milestones]
        win = game.win and game.win._asdict()
        ours.append([texts, game.score, game.won, game.is_over, game.elapsed, milestones, win])
    theirs = call(
        "core/rules/game core/records/record",
        """(m, scripts) => scripts.map(([seed, board, size, actions]) => {
            const game = new m.Game({seed, board: board ?? undefined, size});
            Object.assign(game, {date: null, id: "0"});
            const texts = actions.map(([it, ms]) => (it === 4 ? game.undo() : game.move(it, null, ms), m.dumps(game)));
            return [texts, game.score, game.won, game.isOver, game.elapsed, game.milestones, game.win];
        })""",
        scripts,
    )
    same(scripts, ours, theirs)


def test_the_daily_game(call):
    theirs = call(
        "core/rules/game core/records/record", "(m) => m.toFields(m.Game.daily('2027-01-05'))"
    )
    ours = json.loads(records.dumps(Game.daily(date(2027, 1, 5))))
    assert theirs == ours | {"id": theirs["id"], "date": theirs["date"]}


def board_or_fault(text, size):
    try:
        return Board.parse(text, size).code
    except BoardError as fault:
        return f"error: {fault}"


def test_boards_are_read_and_refused_alike(call):
    cases = [(text, None) for text in [*SAME_BOARD, *BAD_BOARDS]]
    for size in Size:
        texts = list(spellings(random_game(1, 9, size=size).board))
        cases += product(texts, Size)
    exact = len(cases)
    damaged = mutations([text.encode() for text in SAME_BOARD], 4000)
    cases += [(data.decode(errors="replace"), None) for data in damaged]
    theirs = call(
        "core/rules/notation core/rules/board core/rules/size",
        """(m, cases) => cases.map(([text, size]) => {
            try { return m.toCode(m.parseBoard(text, size ?? undefined)); }
            catch (error) { if (error instanceof m.BoardError) return `error: ${error.message}`; throw error; }
        })""",
        cases,
    )
    ours = [board_or_fault(*case) for case in cases]
    same(cases[:exact], ours[:exact], theirs[:exact])
    same(cases, *([it.partition(":")[0] for it in side] for side in (ours, theirs)))


def fields_or_fault(source):
    try:
        return json.loads(records.dumps(records.loads(source)))
    except records.RecordError as fault:
        return str(fault)


def test_games_are_read_and_refused_alike(call):
    stored = [*FIXTURES.glob("*/record*.json"), *FIXTURES.glob("*/*.vrs")]
    good = [*(records.dumps(game).encode() for game in GAMES), *REPLAYS]
    texts = [*BAD_GAMES, *(record(date=it) for it in SAME_DATE), record(**{"__proto__": [1]})]
    texts += [f"```json\n{record(hints=3.0)}\n```\n", "`4x4-1_00000g`"]
    exact = [*good, *(it.read_bytes() for it in stored), *(text.encode() for text in texts)]
    exact += [record().encode("utf-16"), *(REPLAYS[1][:length] for length in range(12, 40))]
    exact += [b"\xa0%b\xa0" % it for it in (good[0], REPLAYS[2])]
    # Chromium drops half a UTF-16 character at the end of a file, where Python marks it.
    damaged = [it for it in mutations(good, 1500) if it[:1] != b"\xff" or len(it) % 2 == 0]
    sources = [*exact, *damaged, *BOMBS]
    theirs = call(
        "core/records/read core/records/record core/records/replay",
        """(m, sources) => Promise.all(sources.map(async (source) => {
            try {
                const game = await m.read(new Blob([Uint8Array.from(atob(source), (it) => it.charCodeAt(0))]));
                return game.games ? "a backup" : m.toFields(game);
            } catch (error) { if (error instanceof m.RecordError) return error.message; throw error; }
        }))""",
        [base64.b64encode(source).decode() for source in sources],
    )
    ours = [fields_or_fault(source) for source in sources]
    same(exact, ours[: len(exact)], theirs[: len(exact)])
    same(sources, *([isinstance(it, dict) and it for it in side] for side in (ours, theirs)))


def test_replays_are_written_alike_and_in_latin_1(call):
    games = [*GAMES, records.loads("3x3-std_¾ûg500")]
    theirs = call(
        "core/records/record core/records/verse",
        """(m, texts) => Promise.all(texts.map(async (text) =>
            [...new Uint8Array(await m.verseFile(m.loads(text)).arrayBuffer())]))""",
        [records.dumps(game) for game in games],
    )
    same(games, (list(records.dumps_verse(it).encode("latin-1")) for it in games), theirs)
