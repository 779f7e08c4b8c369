"""The shipped JavaScript against Python, which is the reference."""

import base64
import gzip

from helpers import FIXTURES, MIDGAME, board, same, varied_boards
from inputs import BOMBS, mutations

from game2048._networks import shipped_network
from game2048.engine import Solver
from game2048.lab import make_player

SEARCH = "config worker/download solver/search rules/board"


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
    plain = gzip.decompress(shipped_network("solver").read_bytes())
    heads = [plain[:600], *mutations([plain[:600]], 60)]
    files = [b"", shipped_network("solver").read_bytes()[:9999], gzip.compress(bytes(2**28), 1)]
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
