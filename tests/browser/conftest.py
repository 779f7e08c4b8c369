import json

import pytest
from driving import Tab, launch, running
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def site():
    with running() as server:
        yield server.url


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def browser(playwright):
    return launch(playwright)


@pytest.fixture
def visit(browser, site):
    """Open a fresh profile. Every test also fails on a script error or a request that leaks."""
    contexts, faults = [], []

    def open_tab(path="", *, script=None, address=site, **options):
        context = browser.new_context(**{"service_workers": "block"} | options)
        contexts.append(context)

        def check(request):
            url = request.url.removeprefix("blob:").partition("#")[0]
            if not url.startswith(address) or "?" in url or request.method != "GET":
                faults.append(f"{request.method} {url}")

        context.on("request", check)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        if script:
            context.add_init_script(script)
        return Tab(context.new_page(), address).go(path)

    yield open_tab
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def call(visit):
    tab = visit("how-to-play.html")

    def through_json(modules, function, argument=None):
        """Playwright's own serialiser is slow on large values."""
        wrapped = f"async (m, it) => JSON.stringify(await ({function})(m, JSON.parse(it)))"
        return json.loads(tab.call(modules, wrapped, json.dumps(argument)))

    return through_json
