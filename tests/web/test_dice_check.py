"""The dice check says no more than this browser knows."""

import hashlib
import hmac
import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.loaded_dice import GREED, MIXED, NOTHING, nonce_for
from tests.web.visitor import ADA, BOB, CLAUDE


def end_and_expect(visitor, words):
    visitor.move_elsewhere(0, "resign")
    expect(visitor.dice_check).to_contain_text(re.compile(words))


def serve_log(visitor, log):
    visitor.page.route("**/log", lambda route: route.fulfill(json=log))
    visitor.page.reload()


def test_a_log_that_the_secret_does_not_give_fails(ada):
    ada.sit_down(ADA, CLAUDE)
    expect(ada.roll_button).to_be_enabled()
    ada.choose_next_roll(NOTHING)
    ada.roll_button.click()
    # Not the dice themselves, which the AI's soon replace.
    expect(ada.region("So far")).to_contain_text("Ada rolls")
    ada.game("?wait=30")
    end_and_expect(ada, "made with a seed. The dice match the seed. All .* randomness to 1 roll.")
    other = bytes(32)

    def swap_secret(events, _):
        events[0]["commitment"] = hashlib.sha256(other).hexdigest()
        events[-1]["secret"] = other.hex()

    def steer_the_ai(_, rolls):
        rolls[1]["nonce"] = nonce_for(1, " ".join(rolls[1]["faces"]))

    forgeries = {
        "revealed a different secret": swap_secret,
        "Roll 1 does not match": lambda _, rolls: rolls[0]["faces"].reverse(),
        "Roll 1 has the wrong number": lambda _, rolls: rolls[0].update(faces=["dollar"] * 2),
        "Roll 2 was an AI": steer_the_ai,
    }
    for finding, forge in forgeries.items():
        log = ada.game("/log")
        forge(log["events"], [event for event in log["events"] if event["type"] == "dice_rolled"])
        serve_log(ada, log)
        expect(ada.dice_check).to_contain_text(re.compile(f"FAILED.*{finding}"))


def test_a_nonce_that_is_swapped_fails_though_the_reply_is_lost(ada):
    def swap(route):
        route.fetch(post_data={**route.request.post_data_json, "nonce": nonce_for(0, MIXED)})

    ada.sit_down(ADA, BOB)
    ada.page.route("**/roll", swap)
    ada.roll_button.click()
    ada.expect_dice(MIXED)
    ada.page.reload()
    end_and_expect(ada, "FAILED. Roll 1 did not use the random number")


@pytest.mark.parametrize("mishap", ["offline", "late", "page closed"])
def test_a_roll_that_never_arrived_and_was_made_on_another_device_is_no_fault(ada, mishap):
    held = []
    ada.excuse("ERR_INTERNET_DISCONNECTED", "409")
    ada.sit_down(ADA, BOB, seats=1)
    table = ada.page.url
    expect(ada.roll_button).to_be_enabled()
    if mishap == "offline":
        ada.page.context.set_offline(True)
    else:
        ada.page.route("**/roll", lambda route: held.append(route))
    with ada.page.expect_request("**/roll"):
        ada.roll_button.click()
    game = ada.game_id
    if mishap == "page closed":
        ada.page.goto("about:blank")
    token = {"Authorization": f"Bearer {ada.tokens[0]}"}
    ada.api.post(f"/v1/games/{game}/roll", json={"nonce": nonce_for(0, MIXED)}, headers=token)
    if mishap == "offline":
        ada.page.context.set_offline(False)
    elif mishap == "late":
        ada.expect_dice(MIXED)
        held[0].continue_()
        expect(ada.notice).to_contain_text("not played")
    else:
        ada.page.goto(table)
    end_and_expect(ada, "match the seed. .* 1 roll for your seat was not made from this")


def test_a_refused_roll_is_tried_again_with_its_nonce_or_else_counted(ada):
    sent = []

    def refuse(route):
        sent.append(route.request.post_data_json["nonce"])
        route.fulfill(status=409, json={"code": "stale_version", "detail": "Too late."})

    ada.excuse("409")
    ada.sit_down(ADA, BOB)
    ada.page.route("**/roll", refuse)
    for _ in range(2):
        ada.roll_button.click()
        expect(ada.notice).to_contain_text("not played")
        ada.page.reload()
    assert sent == [sent[0]] * 2
    end_and_expect(ada, "Dice not verified. This browser asked for 1 roll that the server never")


def test_a_roll_that_is_held_back_until_the_turn_ends_is_counted(ada):
    sent = []

    def refuse(route):
        sent.append(route.request.post_data_json["nonce"])
        route.fulfill(status=409, json={"code": "stale_version", "detail": "Too late."})

    ada.excuse("409")
    ada.sit_down(ADA, BOB)
    ada.roll(MIXED)
    ada.button("Keep all").click()
    ada.page.route("**/roll", refuse, times=1)
    ada.roll_button.click()
    expect(ada.notice).to_contain_text("not played")
    ada.move_elsewhere(0, "bank", set_aside=[2])
    expect(ada.heading).to_have_text("Your turn, Bob")
    ada.roll(GREED)
    assert ada.events("dice_rolled")[-1]["nonce"] not in sent
    end_and_expect(ada, "Dice not verified. This browser asked for 1 roll that the server never")


def test_a_roll_made_for_your_seat_is_told_apart_from_other_peoples(ada):
    ada.sit_down(ADA, BOB, seats=1)
    for seat in (0, 1):
        ada.move_elsewhere(seat, "roll", nonce=nonce_for(seat, NOTHING))
    end_and_expect(ada, "match the seed. .* 1 roll for your seat was not made from this")
    expect(ada.dice_check).to_contain_text(re.compile("Other people made 1 roll"))
    expect(ada.dice_check).to_have_attribute("data-result", "partial")


@pytest.mark.parametrize("noticed", ["while open", "on coming back"])
def test_a_roll_that_a_crash_took_back_is_told_and_fails_the_check(ada, noticed):
    ada.sit_down(ADA, BOB)
    game, held = ada.game_id, []
    ada.page.goto("about:blank")
    token = {"Authorization": f"Bearer {ada.tokens[0]}"}
    ada.api.post(f"/v1/games/{game}/roll", json={"nonce": nonce_for(0, MIXED)}, headers=token)
    # The browser sees a roll that the server then does not have.
    seen = ada.api.get(f"/v1/games/{game}/log").json()
    seen["events"][-1]["faces"] = GREED.split()
    ada.page.route("**/log", lambda route: route.fulfill(json=seen), times=1)
    ada.page.route("**/events?*", lambda route: held.append(route), times=1)
    with ada.page.expect_request("**/events?*"):
        ada.open(f"#game={game}")
    ada.expect_dice(GREED)

    if noticed == "while open":
        held[0].continue_()
    else:
        ada.page.reload()
    expect(ada.notice).to_contain_text("The server has lost the latest moves")
    ada.expect_dice(MIXED)
    ada.move_elsewhere(0, "resign")
    expect(ada.dice_check).to_contain_text("FAILED. The server removed moves")


def test_the_check_holds_only_from_when_a_watcher_came(ada, visit):
    midway, late = visit(), visit()
    ada.sit_down(ADA, BOB)
    for watcher, (number, faces) in [(midway, (0, NOTHING)), (late, (1, MIXED))]:
        ada.move_elsewhere(number, "roll", nonce=nonce_for(number, faces))
        watcher.page.goto(ada.page.url)
        expect(watcher.prompt).to_have_text("You are watching.")
    end_and_expect(ada, "match the seed. All 2 rolls .* 2 rolls for your seat were not made")
    expect(midway.dice_check).to_contain_text(
        re.compile("match the seed. You arrived in time for Bob.s 1st")
    )
    expect(late.dice_check).to_contain_text("Dice consistent.")


def test_a_game_with_no_seed_is_verified_from_when_a_watcher_came(ada, api):
    created = api.post("/v1/games", json={"players": [ADA, BOB, BOB | {"name": "Cy"}]}).json()
    game, keys = created["game"]["id"], [it["token"] for it in created["tokens"]]

    def move(seat, action):
        token = {"Authorization": f"Bearer {keys[seat]}"}
        api.post(f"/v1/games/{game}/{action}", headers=token).raise_for_status()

    move(0, "roll")
    ada.open(f"#game={game}")
    expect(ada.prompt).to_have_text("You are watching.")
    for seat, action in [(0, "resign"), (1, "roll"), (1, "resign")]:
        move(seat, action)
    expect(ada.dice_check).to_contain_text("Dice verified from roll 2 of 2.")


def test_an_opened_log_is_compared_with_what_was_seen(ada, visit):
    ada.finish_short_game()
    honest = json.dumps(ada.game("/log"), indent=1, sort_keys=True)
    swapped = re.sub("Ada|Bob", lambda name: "Bob" if name[0] == "Ada" else "Ada", honest)
    rewritten = json.loads(honest)
    rewritten["events"][-2]["seat"], rewritten["events"][-1]["winner"] = 0, 1

    ada.open_log(honest.encode("utf-16"))
    expect(ada.dice_check).to_contain_text(
        re.compile("match the seed.*matches the game that this browser saw")
    )
    for forged in (swapped, json.dumps(rewritten)):
        ada.open_log(forged.encode())
        expect(ada.dice_check).to_contain_text("This log is NOT the game that was played here.")
    stranger = visit()
    stranger.open_log(swapped.encode())
    expect(stranger.dice_check).to_contain_text("The names and the result cannot be checked")


def test_the_pages_own_hashes_agree_with_pythons(ada):
    messages = [bytes(range(size)) for size in range(130)]
    ada.open()
    ada.load_modules("game/sha256")
    found = ada.page.evaluate(
        """async (messages) => {
          const { sha256, hmac } = window.modules;
          return messages.map((m) => Uint8Array.from(m)).map((m) => [...sha256(m), ...hmac(m, m)]);
        }""",
        [list(message) for message in messages],
    )
    expected = [hashlib.sha256(m).digest() + hmac.digest(m, m, "sha256") for m in messages]
    assert list(map(bytes, found)) == expected
