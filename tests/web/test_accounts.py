"""The browser's account: its games, its record, and its other devices."""

import hashlib
import json
import re

from playwright.sync_api import expect

from tests.web.visitor import ADA, BOB


def test_two_friends_play_have_a_rematch_and_challenge_each_other(visit, axe):
    ada, bob = visit(), visit(plain_http=True)
    ada.host("Ada")
    ada.start_game()
    invite = ada.link("Invite link")
    ada.page.goto(invite)
    expect(ada.page).not_to_have_url(invite)
    expect(ada.region("Invite the others")).to_be_visible()
    bob.open(invite[invite.index("#") :])
    bob.join("Bob")
    expect(bob.heading).to_contain_text("Ada")
    bob.resign()

    ada.button("Play again").click()
    expect(ada.region("You are seated")).to_contain_text("Waiting for Bob to accept.")
    expect(bob.button("Accept the rematch")).to_be_visible()
    bob.inspect("rematch", axe)
    bob.button("Accept the rematch").click()
    expect(bob.heading).to_have_text("Your turn, Bob")
    assert ada.game_id == bob.game_id
    bob.resign()

    for visitor in (ada, bob):
        visitor.open("#new")
    expect(ada.region("Your record")).to_contain_text("You 2, Bob 0")
    ada.button("Challenge Bob").click()
    expect(bob.page).to_have_title("1 challenge · Greed")
    bob.inspect("your-games", axe)
    bob.page.get_by_role("link", name="Challenge!").click()
    expect(bob.button("Decline")).to_be_visible()
    bob.inspect("challenge", axe)
    bob.button("Join game").click()
    expect(ada.heading).to_have_text("Your turn, Ada")


def test_your_games_pages_and_follows_the_turn(ada):
    key = ada.give_account("Ada")
    players = {"players": [ADA, {"kind": "open"}]}
    oldest, *_ = [ada.api.post("/v1/games", json=players, headers=key).json() for _ in range(6)]
    row = ada.region("Your games").locator(f"[href='#game={oldest['game']['id']}']")
    ada.page.reload()
    ada.button("Show more: Other games").click()
    expect(row).to_contain_text("Waiting for players")
    joining = {"name": "Bob", "invite": oldest["invite"]}
    ada.api.post(f"/v1/games/{oldest['game']['id']}/join", json=joining).raise_for_status()
    expect(ada.page).to_have_title("Your turn · Greed")
    expect(row).to_contain_text(re.compile(r"Ada.s turn · .*\d:\d\d.* Your turn"))


def test_a_link_takes_the_account_to_another_device_where_it_cancels(ada, visit):
    ada.host("Ada")
    ada.start_game()
    ada.open("#new")
    ada.page.get_by_text("Use it on another device").click()
    link = ada.link("Account link")

    phone = visit()
    phone.excuse("401")
    other = phone.give_account("Zed")["Authorization"].split()[1]
    phone.page.goto(link[:-2])
    expect(phone.page.get_by_role("main")).to_contain_text("This account link does not work")
    phone.page.goto(link)
    assert phone.link("The other account").endswith(other)
    phone.button("Use this account").click()
    phone.region("Your games").get_by_role("link").click()
    expect(phone.roles).to_have_text(["You", "Waiting"])
    phone.button("Cancel the game").click()
    expect(phone.banner).to_contain_text("The game was cancelled.")


def test_a_seat_that_release_1_saved_is_listed_played_and_checked(ada):
    created = ada.api.post("/v1/games", json={"players": [ADA, BOB]}).json()
    game, ada.tokens = created["game"], [seat["token"] for seat in created["tokens"]]
    rolling = {"json": {"nonce": "abc"}, "headers": {"Authorization": f"Bearer {ada.tokens[0]}"}}
    ada.api.post(f"/v1/games/{game['id']}/roll", **rolling).raise_for_status()
    saved = {
        "tokens": {0: ada.tokens[0]},
        "spares": {},
        "invite": None,
        "commitment": game["fairness"]["commitment"],
        "nonces": {3: "abc"},
        "rewound": False,
        "title": "Ada, Bob",
        "finished": False,
        "seenAt": 1,
    }
    ada.give_account("Ada")
    store = "([id, saved]) => { localStorage['greed.game.' + id] = saved }"
    ada.page.evaluate(store, [game["id"], json.dumps(saved)])
    ada.page.reload()
    ada.region("Your games").get_by_role("link", name="Ada, Bob").click()
    ada.resign()
    expect(ada.dice_check).to_contain_text("Dice verified.")


def test_what_release_1_1_stored_is_still_read(ada):
    created = ada.api.post("/v1/games", json={"players": [ADA, BOB]}).json()
    game = created["game"]
    digest = ""
    for event in ada.api.get(f"/v1/games/{game['id']}/log").json()["events"]:
        text = digest + json.dumps(event, sort_keys=True, separators=(",", ":"))
        digest = hashlib.sha256(text.encode()).hexdigest()
    stored = {
        "greed.name": "Zed",
        "greed.tables": [{"name": "Ours", "rules": {"target": 2000}}],
        "greed.scoring": "Ours",
        "greed.former-accounts": [{"id": "0", "name": "Old", "key": "account_0"}],
        f"greed.game.{game['id']}": {
            "tokens": {0: created["tokens"][0]["token"]},
            "commitment": game["fairness"]["commitment"],
            "committedAt": game["version"],
            "seen": {"version": game["version"], "digest": digest, "rolls": 0},
        },
    }
    ada.open()
    store = "(values) => { Object.assign(localStorage, values) }"
    ada.page.evaluate(store, {key: json.dumps(value) for key, value in stored.items()})
    ada.page.reload()
    expect(ada.page.get_by_label("Your name")).to_have_value("Zed")
    expect(ada.page.get_by_label("Play by")).to_have_value("Ours")
    expect(ada.page.get_by_text("Former account: Old")).to_be_visible()
    ada.region("Your games").get_by_role("link", name="Ada, Bob").click()
    expect(ada.roll_button).to_be_enabled()
    expect(ada.notice).to_be_empty()  # A hash that did not match would report lost moves.


def test_a_roll_for_the_accounts_seat_that_was_made_elsewhere_is_not_verified(ada):
    key = ada.give_account("Ada")
    created = ada.api.post("/v1/games", json={"players": [ADA, BOB]}, headers=key).json()
    ada.tokens = [seat["token"] for seat in created["tokens"]]
    ada.open(f"#game={created['game']['id']}")
    expect(ada.roll_button).to_be_enabled()
    ada.move_elsewhere(0, "roll")
    ada.move_elsewhere(0, "resign")
    expect(ada.dice_check).to_contain_text("Dice partly verified.")


def test_an_account_that_the_server_has_lost_is_replaced(ada):
    ada.excuse("401")
    key = ada.give_account("Ada")
    ada.api.delete("/v1/account", headers=key).raise_for_status()
    ada.start_game()
    assert ada.game()["host"] not in key["Authorization"]
    expect(ada.roll_button).to_be_enabled()


def test_a_key_that_was_refused_for_a_while_leads_back_to_its_account(ada):
    ada.excuse("401")
    key = ada.give_account("Ada")["Authorization"].split()[1]
    refusal = {"status": 401, "json": {"code": "token_invalid", "detail": "Unknown key."}}
    ada.page.route("**/v1/account/**", lambda route: route.fulfill(**refusal))
    ada.page.reload()
    former = ada.page.get_by_text("Former account: Ada")
    expect(former).to_be_visible()
    ada.page.unroute("**/v1/account/**")
    ada.start_game()

    ada.open("#new")
    former.click()
    ada.page.goto(ada.link("Former account"))
    ada.button("Use this account").click()
    ada.page.get_by_text("Use it on another device").click()
    assert ada.link("Account link").endswith(key)
    expect(former).to_have_count(0)
