from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.browser import chromium
from tests.support.needs import need
from tests.web.visitor import Visitor

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
# Not loopback in the browser's eyes, so pages from it are outside a secure context.
HOME_NETWORK_HOST = "greed.test"

_SET_PACE = """if (origin !== "null") localStorage["greed.pace"] ??= '"%s"'"""
# iOS 16 is the oldest browser that the table supports, and it lacks these.
_AS_IOS_16 = """
delete AbortSignal.any; delete URL.canParse; delete URL.parse; delete Object.groupBy;
delete Map.groupBy; delete Promise.withResolvers; delete Array.fromAsync; delete Response.json;
delete URLSearchParams.prototype.size;
delete HTMLElement.prototype.showPopover; delete window.requestIdleCallback;
"""

expect.set_options(timeout=30_000)


# Not for the session: while Playwright runs, no other test in the process can start asyncio.
@pytest.fixture(scope="module")
def browser():
    with chromium(f"--host-resolver-rules=MAP {HOME_NETWORK_HOST} 127.0.0.1") as launched:
        yield launched


@pytest.fixture
def axe():
    need(AXE.exists(), "axe-core is not installed: run npm ci")
    return AXE.read_text(encoding="utf-8")


@pytest.fixture
def visit(browser, server, api):
    """Opens a browser with storage of its own. Any error in its console fails the test."""
    visitors = []

    def open_browser(*, plain_http=False, pace="quick", **options):
        url = httpx.URL(server.url)
        url = url.copy_with(host=HOME_NETWORK_HOST) if plain_http else url
        context = browser.new_context(**{"reduced_motion": "reduce", **options})
        context.add_init_script(_SET_PACE % pace)
        context.add_init_script(_AS_IOS_16)
        visitors.append(Visitor(context.new_page(), str(url).rstrip("/"), api))
        return visitors[-1]

    yield open_browser
    errors = [error for visitor in visitors for error in visitor.errors]
    for visitor in visitors:
        visitor.page.context.close()
    assert errors == []


@pytest.fixture
def ada(visit):
    return visit()
