"""Damaged files get the documented error in the browser, and no other."""

import base64
import gzip

from helpers import FIXTURES
from inputs import BOMBS, mutations

from game2048.data.shipped import shipped_network


def test_a_damaged_backup_raises_only_the_documented_error(call):
    sources = [*mutations([(FIXTURES / "v1" / "backup.json").read_bytes()], 300), *BOMBS]
    outcomes = call(
        "platform/storage/backup core/records/read core/records/replay",
        """async (m, sources) => {
            const outcomes = [];
            for (const source of sources) {
                localStorage.clear();
                try { outcomes.push((await m.takeIn(await m.read(source), () => {})).bad ? "part" : "whole"); }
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
        "core/solver/network core/solver/tensors",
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
