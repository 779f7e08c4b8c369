"""Building and serving, without a browser."""

import http.client
import json
import random
import re
import shutil
import socket
import struct

import pytest
from driving import running

from game2048 import web
from game2048.session.controls import CONTROLS
from game2048.web import bundling, publishing, site
from game2048.web.site import PAGES, site_files


@pytest.fixture(scope="module")
def files():
    return site_files()


@pytest.fixture(scope="module")
def server():
    with running() as it:
        yield it


def get(server, path, method="GET"):
    connection = http.client.HTTPConnection(*server.server_address)
    connection.request(method, path)
    response = connection.getresponse()
    return response.status, response.getheader("Content-Type"), response.read()


def test_the_server_gives_what_build_writes(server, tmp_path):
    for path in web.build(tmp_path):
        status, kind, body = get(server, f"/{path.relative_to(tmp_path).as_posix()}")
        assert (status, body) == (200, path.read_bytes())
        assert path.suffix != ".js" or kind.startswith("text/javascript")
    assert get(server, "/?a=1")[2] == (tmp_path / "index.html").read_bytes()
    assert get(server, "/", "HEAD")[::2] == (200, b"")


@pytest.mark.parametrize(
    "path", ["/../pyproject.toml", "/%2e%2e/README.md", "/assets/", "/..\\_site.py", "/_site.py"]
)
def test_nothing_outside_the_site_is_served(server, path):
    assert get(server, path)[0] == 404


def test_webassembly_ships_like_any_other_asset(tmp_path, monkeypatch):
    module = b"\0asm\1\0\0\0 // not a comment\n"
    static = shutil.copytree(site._STATIC, tmp_path / "static")
    (static / "core" / "sample.wasm").write_bytes(module)
    monkeypatch.setattr(site, "_STATIC", static)
    with running() as server:
        (name,) = re.findall(r"assets/\w+/core/sample\.wasm", get(server, "/sw.js")[2].decode())
        assert get(server, f"/{name}") == (200, "application/wasm", module)
        assert b"'wasm-unsafe-eval'" in get(server, "/")[2]


def test_the_server_survives_rubbish_and_dropped_connections(server, files, capsys):
    network = next(name for name in files if name.startswith("networks/"))
    rubbish = [random.Random(seed).randbytes(200) + b"\r\n\r\n" for seed in range(20)]
    requests = [b"", b"GET", b"POST / HTTP/1.1\r\n\r\n", b"GET /" + b"a" * 70_000, *rubbish]
    for request in [*requests, *[f"GET /{network} HTTP/1.1\r\n\r\n".encode()] * 5]:
        with socket.create_connection(server.server_address) as connection:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            connection.sendall(request)
    assert get(server, "/")[0] == 200 and not capsys.readouterr().err


def test_build_removes_only_its_own_old_files(tmp_path, monkeypatch):
    (tmp_path / "assets").mkdir()
    (tmp_path / "assets" / "mine.txt").write_text("mine")
    for version in "abcc":
        release = {"index.html": version.encode(), f"assets/{version}/a.js": b""}
        monkeypatch.setattr(publishing, "site_files", release.copy)
        web.build(tmp_path)
    assert sorted(path.name for path in (tmp_path / "assets").iterdir()) == ["b", "c", "mine.txt"]


@pytest.mark.parametrize("built_before", [False, True])
def test_build_will_not_overwrite_someone_elses_page(tmp_path, built_before):
    if built_before:
        web.build(tmp_path)
    (tmp_path / "index.html").write_text("mine")
    before = list(tmp_path.iterdir())
    with pytest.raises(ValueError, match=r"index\.html is not from game2048"):
        web.build(tmp_path)
    assert (tmp_path / "index.html").read_text() == "mine" and list(tmp_path.iterdir()) == before


@pytest.mark.parametrize("page", PAGES)
def test_every_link_is_relative_and_leads_somewhere(files, page):
    for link in re.findall(r'(?:href|src)="([^"]+)"', files[f"{page}.html"].decode()):
        name, _, anchor = link.partition("#")
        target = files[name or f"{page}.html"].decode(errors="ignore")
        # On the play page, what follows the # is a game to open.
        if anchor and (name or f"{page}.html") != "index.html":
            assert f'id="{anchor}"' in target or f'<option value="{anchor}"' in target


def test_every_script_and_style_is_minified(files):
    # The minifier returns what it cannot parse unchanged.
    scripts = [content for name, content in files.items() if name.endswith(".js")]
    styles = [re.search(rb"<style>.*</style>", files[f"{it}.html"], re.S)[0] for it in PAGES]
    assert len(scripts) > 20 and not [it[:80] for it in scripts + styles if b"\n  " in it]


@pytest.mark.parametrize("line", ["export let a;", "export default 1;", "fetch(import.meta.url);"])
def test_a_module_that_joining_would_change_is_refused(line):
    with pytest.raises(ValueError, match=r"b\.js cannot be joined"):
        bundling.join("a.js", {"a.js": 'import "./b.js";', "b.js": line})


def test_the_whole_site_is_under_40_mb(files):
    assert sum(map(len, files.values())) < 40e6
    assert all(icon["src"] in files for icon in json.loads(files["manifest.webmanifest"])["icons"])


def test_the_rules_page_has_the_ladder_and_every_key(files):
    page = files["how-to-play.html"].decode()
    assert "2048</span></th><td>20,480</td><td>931</td>" in page and "2,097,152" in page
    assert all(f"<kbd>{control.letter.upper()}</kbd>" in page for control in CONTROLS.values())
