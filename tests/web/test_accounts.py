"""The browser's account: its games, its record, and its other devices."""

import json
import re

from playwright.sync_api import expect

from tests.web.visitor import ADA, BOB


def give_account(visitor, name):
    """Returns the header that acts as it."""
    made = visitor.api.post("/v1/accounts", json={"name": name}).json()
    saved = json.dumps({**made["account"], "key": made["key"]})
    visitor.open()
    visitor.page.evaluate("(saved) => { localStorage['greed.account'] = saved }", saved)
    return {"Authorization": f"Bearer {made['key']}"}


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
    expect(ada.region("You are seated")).to_be_visible()
    expect(bob.button("Accept the rematch")).to_be_visible()
    bob.inspect("rematch", axe)
    bob.button("Accept the rematch").click()
    expect(bob.heading).to_have_text("Your turn, Bob")
    assert ada.game_id == bob.game_id
    bob.resign()

    for visitor in (ada, bob):
        visitor.open("#new")
    expect(ada.region("Your record")).to_contain_text("Bob Won 0 of 2 games with you")
    ada.button("Challenge Bob").click()
    expect(bob.page).to_have_title("1 challenge · Greed")
    bob.inspect("your-games", axe)
    bob.page.get_by_role("link", name="Challenge!").click()
    expect(bob.button("Decline")).to_be_visible()
    bob.inspect("challenge", axe)
    bob.button("Join game").click()
    expect(ada.heading).to_have_text("Your turn, Ada")


def test_your_games_pages_and_follows_the_turn(ada):
    key = give_account(ada, "Ada")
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
    other = give_account(phone, "Zed")["Authorization"].split()[1]
    phone.page.goto(link[:-2])
    expect(phone.page.get_by_role("main")).to_contain_text("This account link opens nothing")
    phone.page.goto(link)
    assert phone.link("The other account").endswith(other)
    phone.button("Use this account").click()
    phone.region("Your games").get_by_role("link").click()
    expect(phone.roles).to_have_text(["You", "Waiting"])
    phone.button("Cancel the game").click()
    expect(phone.call).to_contain_text("The game was called off.")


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
    give_account(ada, "Ada")
    store = "([id, saved]) => { localStorage['greed.game.' + id] = saved }"
    ada.page.evaluate(store, [game["id"], json.dumps(saved)])
    ada.page.reload()
    ada.region("Your games").get_by_role("link", name="Ada, Bob").click()
    ada.resign()
    expect(ada.verdict).to_contain_text("Dice verified.")


def test_a_roll_for_the_accounts_seat_that_was_made_elsewhere_is_not_verified(ada):
    key = give_account(ada, "Ada")
    created = ada.api.post("/v1/games", json={"players": [ADA, BOB]}, headers=key).json()
    ada.tokens = [seat["token"] for seat in created["tokens"]]
    ada.open(f"#game={created['game']['id']}")
    expect(ada.roll_button).to_be_enabled()
    ada.move_elsewhere(0, "roll")
    ada.move_elsewhere(0, "resign")
    expect(ada.verdict).to_contain_text("1 roll for your seat was not made from this browser")


def test_an_account_that_the_server_has_lost_is_replaced(ada):
    ada.excuse("401")
    key = give_account(ada, "Ada")
    ada.api.delete("/v1/account", headers=key).raise_for_status()
    ada.start_game()
    assert ada.game()["host"] not in key["Authorization"]
    expect(ada.roll_button).to_be_enabled()


def test_a_key_that_was_refused_for_a_while_leads_back_to_its_account(ada):
    ada.excuse("401")
    key = give_account(ada, "Ada")["Authorization"].split()[1]
    refusal = {"status": 401, "json": {"code": "token_invalid"}}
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
