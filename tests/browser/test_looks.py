"""Accessibility, fit and weight."""

import gzip
import json
import math
import re
from itertools import combinations, starmap

import numpy as np
import pytest
from driving import PHONE
from helpers import ABOUT_TO_LOSE, ABOUT_TO_WIN, ROOT, board
from playwright.sync_api import expect

from game2048 import Size
from game2048.lab import make_player
from game2048.look.palette import DARK, LIGHT, THEMES

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
ALL_TILES = ["123456789abcdef0", "gh00000000000000", "ijklmnopq0000000000000000&size=5x5"]


def audit(tab):
    tab.page.add_script_tag(path=AXE)
    faults = tab.page.evaluate("axe.run().then((result) => result.violations)")
    assert not [(fault["id"], [node["html"] for node in fault["nodes"]]) for fault in faults]
    assert tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_on_any_screen(visit, scheme):
    tab = visit(color_scheme=scheme, reduced_motion="reduce", **PHONE)
    audit(tab)
    tab.load(make_player("club").play(4), "review.html")
    expect(tab.page.locator("#found")).to_be_visible()
    audit(tab)
    tab.button("Try again").click()
    audit(tab)
    for rows in (ABOUT_TO_WIN, ABOUT_TO_LOSE):
        tab.go(f"#board={board(rows).code}").press("left")
        expect(tab.page.locator("#ending")).to_be_visible()
        audit(tab)
    tab.go(f"#board={ALL_TILES[0]}").press("t")
    tab.button("Compare").click()
    audit(tab)

    def audit_dialog(name, open_it=lambda name: tab.button(name).first.press("Enter")):
        open_it(name)
        expect(tab.page.get_by_role("dialog")).to_be_visible()
        audit(tab)
        tab.press("Escape")

    audit_dialog("Menu")
    audit_dialog("Settings", tab.menu)
    tab.go("practice.html").button("Show").wait_for()
    audit(tab)
    tab.button("Show").press("Enter")
    audit(tab)
    tab.go("analysis.html#board=01011234789aedcb").page.locator("[data-best=true]").wait_for()
    for keys in ([], ["n", "left"]):
        tab.press(*keys)
        audit(tab)
    tab.button("Edit").press("Enter")
    audit(tab)
    tab.go("practice.html#drill=01011234789aedcb").button("New start").wait_for()
    tab.press("right")
    tab.page.locator("[data-best=true]").wait_for()
    audit(tab)
    for page in ("how-to-play.html", "strategy.html", "review.html#game=0", "games.html"):
        tab.go(page).page.locator("h1:visible").wait_for()
        tab.page.evaluate("document.querySelectorAll('details').forEach((it) => it.open = true)")
        audit(tab)
    audit_dialog("Import")
    audit_dialog("Export")


def linear(colour):
    parts = [part / 255 for part in bytes.fromhex(colour[1:])]
    return [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]


def luminance(colour):
    return np.dot([0.2126, 0.7152, 0.0722], linear(colour))


@pytest.mark.parametrize("palette", [LIGHT, DARK])
def test_every_tile_has_its_own_readable_colour(palette):
    assert len({face for face, _ in palette}) == Size("5x5").max_rank + 1
    for pair in palette:
        darker, lighter = sorted(map(luminance, pair))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair


@pytest.mark.parametrize("code", ALL_TILES)
def test_every_tile_fits_at_320_pixels_and_double_text(visit, code):
    tab = visit(f"#board={code}", viewport={"width": 320, "height": 568})
    tab.page.add_style_tag(content="html { font-size: 200% }")
    spare = tab.page.evaluate(
        """[...document.querySelectorAll("#board .tile")].map((tile) => {
            const text = new Range();
            text.selectNodeContents(tile);
            return tile.parentNode.offsetWidth - text.getBoundingClientRect().width;
        })"""
    )
    assert min(spare) >= 4 and tab.page.evaluate("document.documentElement.scrollWidth") == 320


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (844, 390), (1280, 720)])
def test_the_game_and_its_review_fit_with_no_scrolling(visit, size):
    tab = visit(**PHONE | {"viewport": dict(zip(("width", "height"), size, strict=True))})
    for page, boards in (("index.html", "#board"), ("review.html", "#comparison")):
        tab.load(make_player("random").play(1), page)
        expect(tab.page.locator(boards)).to_be_visible()
        assert tab.page.evaluate("document.documentElement.scrollHeight") <= size[1]
        assert tab.page.locator(boards).bounding_box()["width"] >= min(size) * 0.55


@pytest.mark.parametrize("pad", [False, True])
def test_the_board_and_its_buttons_are_in_view_in_small_windows(visit, pad):
    tab = (
        visit("how-to-play.html", **PHONE).choose(pad=pad).go(f"#board={board(ABOUT_TO_WIN).code}")
    )
    for key, message in [("t", "#advice"), ("left", "#ending")]:
        tab.press(key)
        expect(tab.page.locator(message)).to_be_visible()
        for width, height in [(412, 380), (375, 553), (320, 568), (320, 454), (540, 400)]:
            tab.page.set_viewport_size({"width": width, "height": height})
            for part in ("#board", ".panel", "#open-menu", f"{message} button >> visible=true"):
                expect(tab.page.locator(part).last).to_be_in_viewport(ratio=0.99, timeout=2000)
            box = tab.page.locator("#board").bounding_box()
            assert box["width"] == pytest.approx(box["height"], abs=1)
            assert box["width"] >= (110 if pad else 150), (width, height)


def test_a_sideways_swipe_beside_the_board_stays_on_the_page(visit):
    tab = visit("how-to-play.html", **PHONE).go()
    tab.swipe((20, 140), (340, 140))
    # The headless shell has no such gesture, so check the cause too.
    expect(tab.page.locator("html")).to_have_css("overscroll-behavior-x", "none")
    tab.play(1)
    assert tab.game.move_count == 1


def test_the_snakes_cells_stand_out_from_their_card_in_the_dark(visit):
    tab = visit("strategy.html", color_scheme="dark")
    cell = tab.page.locator(".snake rect").first.evaluate("(it) => getComputedStyle(it).fill")
    fill = "#" + bytes(map(int, re.findall(r"\d+", cell))).hex()
    assert (luminance(fill) + 0.05) / (luminance(THEMES["dark"]["card"]) + 0.05) > 1.3


def test_the_strategy_page_is_short_on_a_phone(visit):
    assert visit("strategy.html", **PHONE).page.evaluate("document.body.scrollHeight") <= 4500


def test_tiles_keep_their_edges_in_forced_colours(visit):
    tab = visit(f"#board={ALL_TILES[0]}", forced_colors="active")
    expect(tab.page.locator("#board .tile").first).to_have_css("outline-style", "solid")


def test_a_chosen_theme_is_there_before_any_module_runs(visit):
    tab = visit(color_scheme="light")
    tab.menu("Settings")
    tab.page.get_by_label("Theme").select_option("dark")
    tab.page.route("**/*.js", lambda route: route.abort())
    tab.page.reload()
    expect(tab.page.locator("body")).to_have_css("background-color", "rgb(17, 23, 30)")


def test_the_browsers_bars_follow_the_chosen_theme(visit):
    tab = visit(color_scheme="light")
    bars = tab.page.locator("[name=theme-color][media*=light]")
    tab.menu("Settings")
    for choice, theme in [("dark", "dark"), ("system", "light"), ("dark", "dark")]:
        tab.page.get_by_label("Theme").select_option(choice)
        expect(bars).to_have_attribute("content", THEMES[theme]["page"])
    tab.go("strategy.html")
    expect(bars).to_have_attribute("content", THEMES["dark"]["page"])


@pytest.mark.parametrize("options", [PHONE, {}])
def test_the_game_is_light_and_does_not_shift(visit, options):
    tab = visit("games.html", **options).load(make_player("random").play(4), "games.html")
    urls = set()
    tab.page.route("**/*", lambda route: (urls.add(route.request.url), route.continue_()))
    tab.go().page.wait_for_load_state("networkidle")
    # A browser fetches these for itself, unseen by the page.
    links = tab.page.locator("[rel=icon], [rel=manifest]").evaluate_all(
        "(all) => all.map((it) => it.href)"
    )
    urls |= {*links, f"{tab.site}sw.js"}
    sizes = [len(gzip.compress(tab.page.request.get(url).body())) for url in urls]
    shifts = tab.page.evaluate(
        """() => {
            const observer = new PerformanceObserver(() => {});
            observer.observe({ type: "layout-shift", buffered: true });
            return observer.takeRecords().map((shift) => shift.value);
        }"""
    )
    print(f"{sum(sizes):,} bytes gzipped in {len(sizes)} requests")
    assert 10_000 < sum(sizes) <= 40_000 and not shifts


def test_the_joined_script_has_every_export_of_its_modules(visit):
    tab = visit()
    joined = json.loads(tab.text("[type=importmap]"))["imports"]
    exports = "(all) => Promise.all(all.map(async (url) => Object.keys(await import(url))))"
    found = tab.page.evaluate(exports, [*joined])
    # This page has the same elements and no import map, so it loads the modules themselves.
    html = re.sub("<script type=.*", "", tab.page.request.get(tab.site).text())
    tab.page.route(
        "**/plain.html", lambda route: route.fulfill(body=html, content_type="text/html")
    )
    assert len(found) > 20 and found == tab.go("plain.html").page.evaluate(exports, [*joined])


@pytest.mark.parametrize("palette", [LIGHT, DARK])
def test_the_tiles_up_to_2048_differ_under_protanopia(palette):
    # Machado, Oliveira and Fernandes (2009) at full severity, and then sRGB to CIE XYZ.
    seen = [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]]
    to_xyz = [[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]]

    def lab(colour):
        x, y, z = np.cbrt(to_xyz @ np.clip(np.dot(seen, linear(colour)), 0, 1))
        return 116 * y, 500 * (x - y), 200 * (y - z)

    assert min(starmap(math.dist, combinations([lab(it) for it, _ in palette[1:12]], 2))) > 8
