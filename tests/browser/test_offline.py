"""A static host, a subfolder, ten-minute caching, updates, and no network."""

import json
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from driving import running
from helpers import BLOCK, board
from playwright.sync_api import expect

from game2048 import Board, Game, web
from game2048.web import site as site_module

CONTROLLED = "navigator.serviceWorker.controller?.state === 'activated'"
VERSIONS = """[...new Set(performance.getEntriesByType("resource").flatMap(
    (it) => it.name.match(/assets\\/\\w+/) ?? []))]"""


class Host(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")
        super().end_headers()

    def do_GET(self):
        del self.headers["If-Modified-Since"]
        # Like some hosts, this one serves a folder's page with no redirect.
        self.path = "/2048/" if self.path == "/2048" else self.path
        if not self.server.is_down:
            super().do_GET()

    def log_message(self, *_):
        pass


@pytest.fixture
def host(tmp_path):
    web.build(tmp_path / "2048")
    with running(
        ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=tmp_path))
    ) as server:
        server.is_down = False
        server.url = f"http://127.0.0.1:{server.server_port}/2048/"
        yield server


def cut_off(tab, host):
    host.is_down = True
    tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
    tab.page.context.set_offline(True)


def test_everything_works_offline_after_first_use(visit, host):
    tab = visit(address=host.url, service_workers="allow")
    tab.page.wait_for_function(CONTROLLED)
    tab.play(5)
    expect(tab.go("review.html").page.locator("#found")).to_be_visible()
    cut_off(tab, host)
    for page in ("games.html", "strategy.html", "how-to-play.html"):
        expect(tab.go(page).page.get_by_role("heading", level=1)).to_be_visible()
    expect(tab.go("review.html").page.locator("#found")).to_be_visible()
    expect(tab.go("analysis.html").page.locator("[data-direction]").first).to_contain_text("%")
    expect(tab.go("practice.html#drills").page.locator("#drill-list")).to_be_visible()
    tab.go().press("t")
    expect(tab.page.locator("#hint[data-direction]")).to_be_visible()
    assert tab.game.move_count == 5


@pytest.mark.parametrize("saves_data", [False, True])
def test_after_one_hint_every_size_and_stage_has_hints_offline(visit, host, saves_data):
    tab = visit(address=host.url, service_workers="allow")
    tab.page.wait_for_function(CONTROLLED)
    tab.press("t")
    expect(tab.page.locator("#hint[data-direction]")).to_be_visible()
    tab.page.evaluate(
        """async (savesData) => {
            const others = async () => (await caches.keys()).filter((it) => /endgame|x/.test(it));
            const files = async (name) => (await (await caches.open(name)).keys()).length;
            while ((await Promise.all((await others()).map(files))).filter(Boolean).length < 4)
                await new Promise(requestAnimationFrame);
            // A player who saves data has only the first network.
            for (const name of savesData ? await others() : []) await caches.delete(name);
        }""",
        saves_data,
    )
    cut_off(tab, host)
    late = board("0 0 0 0 / 2 0 0 0 / 16 8 4 2 / 8192 4096 2048 0")
    for position in (late, board(BLOCK), *(Board([1, 2] + [0] * it) for it in (6, 7, 10, 23))):
        tab.load(Game(1, position)).press("t")
        hint = tab.page.locator("#hint[data-direction]")
        assert hint.get_attribute("data-direction") in position.legal_moves


@pytest.mark.parametrize(
    "loss",
    ["caches.delete(name)", "caches.open(name).then((cache) => cache.delete('games.html'))"],
    ids=["all", "part"],
)
def test_a_deleted_cache_is_refilled_at_the_next_visit(visit, host, loss):
    tab = visit(address=host.url, service_workers="allow")
    tab.page.wait_for_function(CONTROLLED)
    tab.page.evaluate(f"async () => {{ for (const name of await caches.keys()) await {loss} }}")
    tab.page.reload()
    tab.page.evaluate(
        """async () => {
            for (const file of ["games.html", "manifest.webmanifest"])
                while (!(await caches.match(file))) await new Promise(requestAnimationFrame);
        }"""
    )
    cut_off(tab, host)
    expect(tab.go("games.html").page.get_by_role("heading", level=1)).to_be_visible()


def test_the_game_opens_from_a_folder_named_without_its_slash(visit, host):
    tab = visit("2048#seed=7", address=host.url.removesuffix("2048/"))
    expect(tab.page.locator("#mode")).to_have_text("Practice")
    assert tab.page.url == host.url and tab.board == Game(7).board


def test_a_new_version_arrives_whole_and_keeps_the_game(visit, host, tmp_path, monkeypatch):
    tab = visit(address=host.url, service_workers="allow")
    tab.page.wait_for_function(CONTROLLED)
    tab.press("t")
    expect(tab.page.locator("#hint[data-direction]")).to_be_visible()
    tab.page.reload()
    tab.play(5)
    (old,), before = tab.page.evaluate(VERSIONS), tab.board
    config = site_module._config
    monkeypatch.setattr(
        site_module, "_config", lambda networks: config(networks) + "export const A = 1;"
    )
    web.build(tmp_path / "2048")
    tab.page.evaluate(
        """async () => {
            const changed = new Promise((done) => navigator.serviceWorker.oncontrollerchange = done);
            await (await navigator.serviceWorker.ready).update();
            await changed;
        }"""
    )
    cut_off(tab, host)
    # The open page has yet to start its solver, which must come from the old version.
    tab.press("t")
    expect(tab.page.locator("#hint[data-direction]")).to_be_visible()
    assert tab.page.evaluate(VERSIONS) == [old]
    tab.page.reload()
    (new,) = tab.page.evaluate(VERSIONS)
    assert new != old and tab.board == before


def test_a_half_published_version_is_not_installed(visit, host, tmp_path):
    page = tmp_path / "2048" / "games.html"
    page.write_text("<p>Still the version before</p>")
    tab = visit(address=host.url, service_workers="allow")
    state = tab.page.evaluate(
        """async () => {
            const { installing } = await navigator.serviceWorker.register("sw.js");
            if (installing) await new Promise((done) => installing.onstatechange = done);
            return [installing?.state ?? "redundant", await caches.keys()];
        }"""
    )
    assert state == ["redundant", []]


def test_hints_work_over_plain_http_on_a_home_network(visit, site):
    tab = visit(address=site.replace("127.0.0.1", "lan.test"))
    assert not tab.page.evaluate("isSecureContext")
    tab.press("t")
    expect(tab.page.locator("#hint[data-direction]")).to_be_visible()


def test_the_site_can_be_installed(visit):
    tab = visit(service_workers="allow")
    devtools = tab.page.context.new_cdp_session(tab.page)
    faults = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    # The headless shell never reports such a fault, so check the usual causes here too.
    found = devtools.send("Page.getAppManifest")
    manifest = json.loads(found["data"])
    assert not found["errors"] and manifest["name"] and manifest["display"] == "standalone"
    sizes = tab.page.evaluate(
        """(icons) => Promise.all(icons.map(async ({ src, sizes }) => {
            const { width, height } = await createImageBitmap(await (await fetch(src)).blob());
            return [sizes, `${width}x${height}`];
        }))""",
        manifest["icons"],
    )
    assert sizes == [["192x192"] * 2, ["512x512"] * 2]
    expect(tab.go(manifest["start_url"]).page.locator("#board")).to_be_visible()
