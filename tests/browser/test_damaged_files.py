"""Damaged files get the documented error in the browser, and no other."""

import gzip

import pytest
from helpers import FIXTURES
from inputs import BOMBS, mutations
from playwright.sync_api import expect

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


def one_weight_changed(good):
    plain = bytearray(gzip.decompress(good))
    plain[5000] ^= 1
    return gzip.compress(plain, 1)


@pytest.mark.parametrize(
    "damage",
    [
        lambda good: b"",
        lambda good: good[:9999],
        lambda good: good[:5000] + bytes([good[5000] ^ 1]) + good[5001:],
        lambda good: gzip.compress(bytes(2**25), 1),
        one_weight_changed,
    ],
)
def test_a_damaged_network_is_refused(visit, damage):
    tab, body = visit(), damage(shipped_network("solver").read_bytes())
    tab.page.context.route("**/networks/*", lambda route: route.fulfill(body=body))
    tab.press("t")
    expect(tab.page.get_by_text("its file arrived damaged").first).to_be_visible()
