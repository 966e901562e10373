"""Swagger UI at /docs, as a newcomer uses it."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import chromium
from tests.support.loaded_dice import MIXED, SEED, nonce_for
from tests.support.spec import SPEC, operations
from tests.web.visitor import ADA, BOB


@pytest.fixture
def page():
    with chromium() as browser:
        yield browser.new_page()


def execute(page, operation_id, body=None):
    """Sends what the page has filled in, and gives the reply that it shows."""
    block = page.locator(f".opblock[id$='-{operation_id}']")
    block.locator(".opblock-summary-control").click()
    block.locator(".try-out__btn").first.wait_for()
    for button in block.get_by_role("button", name="Try it out").all():
        button.click()
    if body:
        block.locator("textarea").fill(json.dumps(body))
    with page.expect_response("**/v1/**") as caught:
        block.get_by_role("button", name="Execute").click()
    assert caught.value.ok, caught.value.text()
    shown = block.locator(".live-responses-table tbody .response-col_status")
    expect(shown).to_have_text(str(caught.value.status), timeout=30_000)
    block.locator(".opblock-summary-control").click()
    return caught.value.json()


def test_a_newcomer_plays_from_the_docs_page(page, server):
    complaints, requested = [], []
    page.on("console", lambda line: line.type == "error" and complaints.append(line.text))
    page.on("pageerror", lambda error: complaints.append(str(error)))
    page.on("request", lambda request: requested.append(request.url))
    page.goto(f"{server.url}/docs")
    shown = len(operations()) + len(SPEC["webhooks"])
    expect(page.locator(".opblock")).to_have_count(shown, timeout=30_000)

    # Twice, since an operation that has been opened must follow the newer game too.
    for _ in range(2):
        game = execute(page, "createGame")["game"]
        rolled = execute(page, "roll")
        assert (rolled["game"]["id"], rolled["events"][0]["type"]) == (game["id"], "dice_rolled")
    assert execute(page, "getGame")["id"] == game["id"]
    assert execute(page, "replayLog")["dice_verified"]

    assert complaints == []
    assert [url for url in requested if not url.startswith(f"{server.url}/")] == []


def test_the_page_fills_in_a_join_and_each_move_and_outlasts_a_reload(page, server):
    def roll_something():
        while not execute(page, "roll")["game"]["turn"]["options"]:
            pass

    page.goto(f"{server.url}/docs")
    execute(page, "createGame", {"players": [{"kind": "human", "name": "Ada"}, {"kind": "open"}]})
    assert execute(page, "joinGame")["game"]["status"] == "playing"
    roll_something()
    assert execute(page, "bank")["events"][1]["type"] == "turn_banked"
    roll_something()
    page.goto(f"{server.url}/docs")
    assert execute(page, "setAside")["events"][0]["type"] == "dice_set_aside"
    assert execute(page, "bank")["events"][0]["type"] == "turn_banked"


def test_the_page_offers_no_bank_that_is_too_small_and_seats_both_in_a_rematch(page, server):
    page.goto(f"{server.url}/docs")
    setup = {"players": [ADA, BOB], "seed": SEED, "rules": {"minimum_bank": 1000}}
    execute(page, "createGame", setup)
    assert execute(page, "roll", {"nonce": nonce_for(0, MIXED)})["game"]["turn"]["options"]
    expect(page.locator("#seated")).to_contain_text("cannot be banked yet")
    bank = page.locator(".opblock[id$='-bank']")
    bank.locator(".opblock-summary-control").click()
    bank.get_by_role("button", name="Try it out").click()
    expect(bank.locator("textarea")).to_have_value("{}")

    execute(page, "resign")
    assert execute(page, "rematch")["game"]["status"] == "waiting"
    game = execute(page, "rematch")["game"]
    assert game["status"] == "playing"
    assert execute(page, "roll", {"nonce": "a"})["game"]["id"] == game["id"]


def test_an_account_and_a_game_work_side_by_side_and_reset_restores_the_move(page, server):
    page.goto(f"{server.url}/docs")
    execute(page, "createGame", {"players": [ADA, BOB], "seed": SEED})
    execute(page, "roll", {"nonce": nonce_for(0, MIXED)})
    bank = page.locator(".opblock[id$='-bank']")
    bank.locator(".opblock-summary-control").click()
    bank.get_by_role("button", name="Try it out").click()
    bank.locator("textarea").fill('{"set_aside": [5]}')
    bank.get_by_role("button", name="Reset").click()
    expect(bank.locator("textarea")).to_have_value('{"set_aside":[0,2]}')
    bank.locator(".opblock-summary-control").click()

    account = execute(page, "createAccount")["account"]
    assert execute(page, "getAccount")["id"] == account["id"]
    page.goto(f"{server.url}/docs")
    assert execute(page, "getAccount")["id"] == account["id"]
    assert execute(page, "bank")["events"][1]["type"] == "turn_banked"
