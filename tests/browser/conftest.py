import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import HOME_NETWORK_HOST, PHONE
from tests.support.network import PoorNetwork
from tests.support.programs import require_program

PATIENCE_MS = 20_000
MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"

# Every new window would otherwise start renderers for an address bar and for a next tab.
WASTED_WORK = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess"
# Our list replaces Playwright's, so it repeats those that bear on navigation and input.
PLAYWRIGHTS_OWN = (
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,"
    "HttpsFirstBalancedModeAutoEnable,PaintHolding"
)


# Not for the whole session: Playwright keeps an event loop running, which the ORM refuses to join.
@pytest.fixture(scope="package")
def browser():
    # The headless shell is the same engine, and opens a window for less.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", MAC_CHROME)
    chromium = os.environ.get("CHROMIUM") or require_program(*names)
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        rules = f"MAP {HOME_NETWORK_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        args = [
            f"--host-resolver-rules={rules}",
            f"--disable-features={WASTED_WORK},{PLAYWRIGHTS_OWN}",
        ]
        launched = playwright.chromium.launch(executable_path=chromium, args=args)
        yield launched
        launched.close()


@pytest.fixture
def network(server):
    with PoorNetwork(server) as relay:
        yield relay
        relay.shutdown()


@pytest.fixture
def new_page(browser, server):
    """Opens a page for a new visitor, on a phone and the shared server unless told otherwise.

    The test fails if the page throws or logs an error. `expected` lists parts of errors that the
    test provokes on purpose; other options go to Playwright's `new_context`.
    """
    contexts, errors = [], []

    def open_page(expected=(), **options):
        defaults = {"base_url": server.url, "viewport": PHONE, "reduced_motion": "reduce"}
        context = browser.new_context(**defaults | options)
        context.set_default_timeout(PATIENCE_MS)
        contexts.append(context)

        def note(message):
            if message.type == "error" and not any(part in message.text for part in expected):
                errors.append(f"{message.text} ({message.location['url']})")

        context.on("console", note)
        context.on("weberror", lambda problem: errors.append(str(problem.error)))
        return context.new_page()

    yield open_page
    seen = list(errors)
    for context in contexts:
        context.close()
    assert seen == []
