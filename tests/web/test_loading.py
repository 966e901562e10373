"""What the first page downloads, and an open page whose service is upgraded."""

import re

from playwright.sync_api import expect

from tests.support.processes import eventually
from tests.web.visitor import ADA, BOB, CLAUDE

SCRIPTS = re.compile(r"/web/.*\.js$")


def test_the_first_page_is_small_and_a_later_visit_downloads_no_code(visit):
    ada = visit(plain_http=True)  # There, Chromium accepts only gzip.

    def downloads():
        ada.open()
        expect(ada.region("Public lobby")).not_to_contain_text("Looking for games")
        entries = "performance.getEntries().filter((it) => it.transferSize)"
        return dict(ada.page.evaluate(f"{entries}.map((it) => [it.name, it.transferSize])"))

    first = downloads()
    assert 10_000 < sum(first.values()) < 50_000
    ada.page.goto("about:blank")
    assert [url for url in downloads() if url.endswith((".js", ".css"))] == []


def test_a_page_whose_files_have_gone_reloads_and_keeps_its_place(ada):
    ada.excuse("404")
    ada.sit_down(ADA, BOB)
    table = ada.page.url
    ada.page.goto("about:blank")
    ada.open()
    listing = ada.region("Your games").get_by_role("link")
    expect(listing).to_be_visible()

    # The old page's files are missing, and those of the page that replaces it are there.
    def serve(route):
        return route.continue_() if reloads else route.fulfill(status=404)

    reloads = []
    ada.page.on("request", lambda it: it.is_navigation_request() and reloads.append(it))
    ada.page.route(SCRIPTS, serve)
    listing.click()
    expect(ada.roll_button).to_be_enabled()
    assert (ada.page.url, len(reloads)) == (table, 1)


def test_a_file_that_stays_missing_is_reported_and_not_reloaded_for_ever(ada):
    ada.excuse("404")
    loads = []
    ada.page.on("load", loads.append)
    ada.page.route("**/web/strategy-card-*.js", lambda route: route.fulfill(status=404))
    ada.open("#strategy=e30")
    expect(ada.page.get_by_role("main")).to_contain_text("This part of the page did not load.")
    assert len(loads) <= 2


def test_a_first_page_that_was_left_while_it_loaded_does_not_affect_the_next_screen(ada):
    page, held = ada.page, []
    ada.sit_down(ADA, CLAUDE)
    ada.open("#new")
    expect(page).to_have_title("Your turn · Greed")
    page.route("**/web/account/copy", lambda route: held.append(route))
    page.reload()
    page.evaluate("location.hash = '#strategy'")
    eventually(lambda: page.evaluate("true") and held)
    with page.expect_request("**/v1/strategy"):
        held[0].continue_()
    expect(page.get_by_role("heading", name="Strategy card")).to_be_visible()
    # Only the first page counts a game against an AI as news.
    expect(page.get_by_role("status", name="Your other games")).to_be_empty()
