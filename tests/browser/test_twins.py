"""The shipped JavaScript against Python, which is the reference."""

import base64
import gzip
import json
import random
from itertools import permutations, product

import pytest
from helpers import FIXTURES, MIDGAME, board, random_game, varied_boards
from inputs import BAD_BOARDS, BAD_GAMES, BOMBS, SAME_BOARD, mutations

from game2048 import Board, BoardError, Game, records
from game2048._networks import shipped_network
from game2048.board import DIRECTIONS, slide_row
from game2048.engine import Solver
from game2048.lab import make_player
from game2048.review import review
from game2048.review._reasons import reason
from game2048.spawn import MAX_SEED, spawn

SEARCH = "config solver/download solver/search review/grading review/moments rules/board"


@pytest.fixture
def call(visit):
    tab = visit("how-to-play.html")

    def through_json(modules, function, argument=None):
        """Playwright's own serialiser is slow on large values."""
        wrapped = f"async (m, it) => JSON.stringify(await ({function})(m, JSON.parse(it)))"
        return json.loads(tab.call(modules, wrapped, json.dumps(argument)))

    return through_json


def same(inputs, ours, theirs):
    for given, python, javascript in zip(inputs, ours, theirs, strict=True):
        assert python == javascript, given


def test_all_rows(call):
    rows = list(product(range(18), repeat=4))
    theirs = call(
        "rules/board", "(m, rows) => rows.map(m.slideRow).map((r) => [r.ranks, r.points])", rows
    )
    same(rows, ([list(slid), points] for slid, points in map(slide_row, rows)), theirs)
    assert len(rows) == 104_976


def test_spawns(call):
    seeds = [0, 1, 2**31, 2**32 - 1, 2**32, 2**52 + 12345, MAX_SEED]
    boards = [it for it in varied_boards(150) if it.empty_cells]
    cases = list(product(boards, seeds, [0, 1, 77, 199_999]))
    theirs = call(
        "rules/spawn",
        "(m, cases) => cases.map((it) => m.spawn(...it))",
        [(it.ranks, seed, number) for it, seed, number in cases],
    )
    same(cases, (spawn(*case)._asdict() for case in cases), theirs)


def test_whole_games_with_undo_write_the_same_records(call):
    scripts, ours = [], []
    for seed in range(MAX_SEED - 30, MAX_SEED):
        luck = random.Random(seed)
        start = board("65536 65536 1024 1024") if seed % 3 == 0 else None
        game, actions, texts = Game(seed, start), luck.choices(range(5), k=500), []
        game.date, game.id = None, "0"
        for action in actions:
            game.undo() if action == 4 else game.move(DIRECTIONS[action])
            texts.append(records.dumps(game))
        scripts.append([seed, start and start.ranks, actions])
        ours.append([texts, game.score, game.won, game.is_over])
    theirs = call(
        "rules/game records/record",
        """(m, scripts) => scripts.map(([seed, board, actions]) => {
            const game = Object.assign(new m.Game({seed, board: board ?? undefined}), {date: null, id: "0"});
            const texts = actions.map((it) => (it === 4 ? game.undo() : game.move(it), m.dumps(game)));
            return [texts, game.score, game.won, game.isOver];
        })""",
        scripts,
    )
    same(scripts, ours, theirs)


def read_with(reader, error, source):
    try:
        return reader(source)
    except error as fault:
        return f"error: {fault}"


def test_boards_are_read_and_refused_alike(call):
    damaged = [
        data.decode(errors="replace") for data in mutations([t.encode() for t in SAME_BOARD], 4000)
    ]
    texts = [*SAME_BOARD, *BAD_BOARDS, *damaged]
    theirs = call(
        "rules/notation rules/board",
        """(m, texts) => texts.map((text) => {
            try { return m.toCode(m.parseBoard(text)); }
            catch (error) { if (error instanceof m.BoardError) return `error: ${error.message}`; throw error; }
        })""",
        texts,
    )
    ours = [read_with(lambda text: Board.parse(text).code, BoardError, text) for text in texts]
    exact = len(texts) - len(damaged)
    same(texts[:exact], ours[:exact], theirs[:exact])
    same(texts, *([it.partition(":")[0] for it in side] for side in (ours, theirs)))


def test_games_are_read_and_refused_alike(call):
    game = random_game(1, 40)
    game.undo()
    verse = records.dumps_verse(game)
    good = [
        records.dumps(game).encode(),
        *(verse.encode(it) for it in ("utf-8", "latin-1", "utf-16")),
    ]
    sources = [*good, *(text.encode() for text in BAD_GAMES), *mutations(good, 4000), *BOMBS]
    theirs = call(
        "records/read records/record records/replay records/verse",
        """(m, sources) => Promise.all(sources.map(async (source) => {
            try {
                const game = await m.read(new Blob([Uint8Array.from(atob(source), (it) => it.charCodeAt(0))]));
                return game.games ? "error: a backup" : m.dumps(game);
            } catch (error) { if (error instanceof m.RecordError) return `error: ${error.message}`; throw error; }
        }))""",
        [base64.b64encode(source).decode() for source in sources],
    )
    ours = [
        read_with(lambda it: records.dumps(records.loads(it)), records.RecordError, s)
        for s in sources
    ]
    theirs = [
        json.dumps(json.loads(it), separators=(",", ":")) if it[0] == "{" else it for it in theirs
    ]
    exact = len(good) + len(BAD_GAMES)
    same(sources[:exact], ours[:exact], theirs[:exact])
    same(sources, *([it[0] == "{" and it for it in side] for side in (ours, theirs)))
    assert (
        call("records/record records/verse", "(m, it) => m.dumpsVerse(m.loads(it))", ours[0])
        == verse
    )


def test_a_damaged_backup_raises_only_the_documented_error(call):
    sources = [*mutations([(FIXTURES / "v1" / "backup.json").read_bytes()], 600), *BOMBS]
    outcomes = call(
        "storage/merge records/replay",
        """async (m, sources) => {
            const outcomes = [];
            for (const source of sources) {
                localStorage.clear();
                try { outcomes.push((await m.importFrom(source, () => {})).bad ? "part" : "whole"); }
                catch (error) { if (!(error instanceof m.RecordError)) throw error; outcomes.push("none"); }
            }
            return outcomes;
        }""",
        [source.decode("latin-1") for source in sources],
    )
    assert set(outcomes) == {"none", "part", "whole"}


def test_damaged_networks_raise_only_the_documented_error(call):
    plain = gzip.decompress(shipped_network("judge").read_bytes())
    heads = [plain[:600], *mutations([plain[:600]], 60)]
    files = [b"", shipped_network("judge").read_bytes()[:9999], gzip.compress(bytes(2**28), 1)]
    outcomes = call(
        "solver/network",
        """async (m, [files, heads, rest]) => {
            const outcomes = [];
            for (const [index, text] of [...files, ...heads].entries()) {
                const start = Uint8Array.from(atob(text), (it) => it.charCodeAt(0));
                const bytes = new Uint8Array(start.length + (index < files.length ? 0 : rest));
                bytes.set(start);
                try { await m.readNetwork(bytes); outcomes.push("read"); }
                catch (error) { if (!(error instanceof m.NetworkError)) throw error; outcomes.push(error.message); }
            }
            return outcomes;
        }""",
        [
            *([base64.b64encode(it).decode() for it in group] for group in (files, heads)),
            len(plain) - 600,
        ],
    )
    causes = ["not a game2048 network", "cannot be unpacked", "too large", "read"]
    assert all(cause in outcome for cause, outcome in zip(causes, outcomes, strict=False))
    assert outcomes.count("read") < 30


def test_the_solver_gives_the_same_bits_on_1000_positions(call):
    played = make_player("solver", 1).play(1).turns
    boards = [
        board(MIDGAME),
        *varied_boards(499),
        *(turn.board for turn in played[:: len(played) // 500]),
    ]
    theirs = call(
        SEARCH,
        """async (m, boards) => {
            const search = new m.Search(await m.loadNetwork("solver", () => {}), m.PLANS.solver);
            return boards.map((it) => search.analyse(it).map(([way, value]) => [m.DIRECTIONS[way], value]));
        }""",
        [it.ranks for it in boards],
    )
    solver = Solver()
    same(boards, ([list(item) for item in solver.analyse(it).items()] for it in boards), theirs)
    assert len(boards) >= 1000


def test_reviews_are_the_same(call):
    result = review(make_player("strong").play(2))
    grades, moments = call(
        SEARCH,
        """async (m, moves) => {
            const [judge, solver] = await Promise.all(["judge", "solver"].map(
                async (role) => new m.Search(await m.loadNetwork(role, () => {}), m.PLANS[role])));
            const grades = moves.map((move) => m.gradeMove(judge, solver, ...move));
            const rows = grades.map((it) => [m.DIRECTIONS[it.best], it.grade, it.loss, it.reason,
                (it.accepted ?? []).map((way) => m.DIRECTIONS[way])]);
            return [rows, m.keyMoments(grades)];
        }""",
        [(move.board.ranks, DIRECTIONS.index(move.played)) for move in result.moves],
    )
    ours = ([m.best, m.grade, m.loss, m.reason, list(m.accepted)] for m in result.moves)
    same(result.moves, ours, grades)
    assert moments and moments == list(result.key_moments)


def test_reasons_are_the_same(call):
    cases = [(it, *pair) for it in varied_boards(600) for pair in permutations(it.legal_moves, 2)]
    theirs = call(
        "review/reasons",
        "(m, cases) => cases.map((it) => m.reason(...it))",
        [(it.ranks, DIRECTIONS.index(a), DIRECTIONS.index(b)) for it, a, b in cases],
    )
    same(cases, (reason(*case) for case in cases), theirs)
