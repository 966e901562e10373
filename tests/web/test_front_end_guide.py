"""The guide's page plays from another origin, through a reload and a restart of the service."""

import re

import httpx
from playwright.sync_api import expect

from tests.docs.pages import Page
from tests.support.processes import Server, eventually, free_port


def test_the_page_plays_a_whole_game_and_replays_it(browser, tmp_path):
    port, page_port = free_port(), free_port()
    guide = Page("docs/guides/front-end.md")
    page = browser.new_page()
    scores, status, moves = (page.locator(it) for it in ("#scores", "#status", "#moves button"))
    over = status.filter(has_text="wins.")

    def opens():
        try:
            return page.goto(f"http://127.0.0.1:{page_port}/game.html")
        except Exception:  # The file server has not started yet.
            return False

    def move():
        """Bank if that is offered, or else roll. Return whether the game goes on."""
        expect(moves.first.or_(over)).to_be_visible()
        if over.count():
            return False
        banks = moves.filter(has_text="bank")
        (banks if banks.count() else moves).first.click()
        return True

    with guide.started(tmp_path, f"http://127.0.0.1:{port}", changes={"8080": page_port}):
        with Server(tmp_path, "--port", port):
            eventually(opens)
            for _ in range(4):
                move()
            expect(moves.first).to_be_visible()
            before = page.locator("body").inner_text()
            page.reload()
            expect(page.locator("body")).to_have_text(before, use_inner_text=True)
        move()
        with Server(tmp_path, "--port", port) as server:
            while move():
                pass
            game_id = page.evaluate("JSON.parse(localStorage.myGreed).id")
            log = httpx.get(f"{server.url}/v1/games/{game_id}/log", trust_env=False).json()

    *_, finished = events = log["events"]
    expect(scores).to_have_text("Ada {}, Claude {}".format(*finished["scores"]))
    expect(page.get_by_label("Replay")).to_have_value(str(len(events)))
    for event in events[2:12]:
        page.get_by_label("Replay").fill(str(event["version"]))
        expect(status).to_have_text(
            re.compile(f"^{event['type']}: {' '.join(event.get('faces', []))}")
        )
    page.close()
