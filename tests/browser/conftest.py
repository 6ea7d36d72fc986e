"""One Chromium for the whole run, and pages that fail their test on any error."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.programs import CHROMIUM

PATIENCE_MS = 30_000
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    # Each context would otherwise spend a second of processor time on the address bar's pop-ups.
    # This list replaces Playwright's own, so the last two lines repeat what matters of that.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    "InitialWebUI,PreloadTopChromeWebUI,PreconnectToSearch,AimEnabled,"
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,MediaRouter,"
    "OptimizationHints,NetworkTimeServiceQuerying",
    # A name under .test reaches loopback without being a secure context, like a home network.
    "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, "
    "EXCLUDE localhost",
]
# Chromium reports these itself for any refusal or lost connection, however well it is handled.
NETWORK_NOTICES = ("Failed to load resource", "WebSocket connection to")

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    path = CHROMIUM.require()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def new_page(browser, server):
    """Opens a page on a device of its own. Keywords are those of Playwright's `new_context`."""
    contexts, errors = [], []

    def on_console(message):
        if message.type == "error" and not message.text.startswith(NETWORK_NOTICES):
            errors.append(message.text)

    def on_response(response):
        if response.status == 500 or (response.status == 404 and "/static/" in response.url):
            errors.append(f"{response.status} for {response.url}")

    def open_page(**options):
        defaults = {"base_url": server.url, "reduced_motion": "reduce"}
        context = browser.new_context(**defaults | options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", on_console)
        context.on("response", on_response)
        context.on("weberror", lambda fault: errors.append(fault.error.stack))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not errors, "\n".join(errors)


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def phone(new_page):
    """A small touch screen."""
    return new_page(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
