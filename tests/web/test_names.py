"""Names and records that people can trust, across devices, challenges and rematches."""

import re

from playwright.sync_api import expect

from tests.support.accounts import Holder
from tests.support.processes import eventually
from tests.web.visitor import ADA, BOB, CLAUDE

OPEN = {"kind": "open"}


def seat_friends(host, guest, names=("Ada", "Bob")):
    host.host(names[0])
    host.start_game()
    guest.page.goto(host.link("Invite link"))
    guest.join(names[1])
    expect(guest.button("Resign")).to_be_visible()


def expect_record(visitor, *rows):
    """Reload the first page until the record has exactly these rows, in any order."""

    def has_them():
        visitor.page.goto("about:blank")
        visitor.open("#new")
        visitor.page.wait_for_timeout(300)
        shown = visitor.region("Your record").get_by_role("listitem").all_text_contents()
        return len(shown) == len(rows) and all(any(re.match(r, it) for it in shown) for r in rows)

    eventually(has_them)


def test_a_rematch_from_a_seat_link_is_played_on_either_device_and_counts(visit):
    ada, phone, bob = visit(), visit(), visit()
    seat_friends(ada, bob)
    ada.page.get_by_text("Share", exact=True).click()
    phone.page.goto(ada.link("Play as Ada on another device"))
    first = ada.page.url
    bob.resign()
    phone.button("Play again").click()
    bob.button("Accept the rematch").click()
    ada.button("Go to the rematch").click()
    for device in (ada, phone):
        expect(device.roles).to_have_text(["Player", "You"])
    second = phone.page.url
    assert second != first
    ada.resign()

    ada.button("Play again").click()
    expect(ada.region("You are seated")).to_be_visible()
    phone.button(re.compile("Play again|Go to the rematch")).click()
    expect(phone.notice).to_contain_text("Another device has already taken your seat")
    for visitor in (ada, bob):
        rival = "Bob" if visitor is ada else "Ada"
        expect_record(visitor, f"You 1, {rival} 1", "(Ada|Bob) won 1 of 2")


def test_a_cancelled_rematch_is_withdrawn_and_either_player_can_ask_again(visit):
    ada, bob = visit(), visit()
    seat_friends(ada, bob)
    bob.resign()
    ada.button("Play again").click()
    expect(bob.page).to_have_title("Rematch? · Greed")
    ada.button("Cancel the game").click()
    expect(bob.region("After the game")).to_contain_text("The rematch was cancelled.")
    expect(bob.page).to_have_title("Greed")
    expect(bob.button("Play again")).to_be_visible()
    ada.button("Play again").click()
    bob.button("Accept the rematch").click()
    expect(ada.heading).to_have_text(re.compile("Bob.s turn"))


def test_an_account_takes_its_first_name_and_then_only_rename_renames_it(ada, api, axe):
    def account_name():
        key = ada.page.evaluate("JSON.parse(localStorage['greed.account']).key")
        return api.get("/v1/account", headers={"Authorization": f"Bearer {key}"}).json()["name"]

    ada.excuse("422")
    created = api.post("/v1/games", json={"players": [BOB, OPEN]}).json()
    ada.open(f"#game={created['game']['id']}&invite={created['invite']}")
    ada.join("Bob")
    expect(ada.page.get_by_text("Another player has this name")).to_be_visible()
    ada.join("Rob")
    expect(ada.button("Resign")).to_be_visible()
    eventually(lambda: account_name() == "Rob")

    for typed, name in [("", "Player 1"), ("Grandma", "Grandma")]:
        ada.open("#new")
        ada.page.get_by_label("Your name").fill(typed)
        ada.start_game()
        assert (account_name(), ada.game()["players"][0]["name"]) == ("Rob", name)

    ada.open("#new")
    field = ada.page.get_by_label("Account name")
    field.fill(" ")
    field.press("Enter")
    expect(ada.region("Your account")).to_contain_text("A name needs 1 to 40 characters.")
    field.fill(" <b>Ada L ")
    field.press("Enter")
    expect(ada.page.get_by_label("Your name")).to_have_value("<b>Ada L")
    ada.inspect("renamed", axe)
    ada.start_game()
    assert account_name() == ada.game()["players"][0]["name"] == "<b>Ada L"


def test_a_challenge_and_its_decline_have_names_even_between_namesakes(visit):
    ada, bob = visit(), visit()
    ada.excuse("422")
    seat_friends(ada, bob)
    bob.resign()
    expect_record(ada, "Ada", "You 1, Bob 0")
    ada.button("Challenge Bob").click()
    bob.open("#new")
    bob.page.get_by_role("link", name=re.compile("Ada, Bob.*Challenge!")).click()
    for visitor in (ada, bob):
        expect(visitor.page.locator(".name")).to_have_text(["Ada", "Bob"])
    expect(bob.page.get_by_text("You will play as Bob.")).to_be_visible()
    bob.button("Decline").click()
    expect(ada.banner).to_contain_text("Bob declined the challenge.")
    ada.open("#new")
    expect(ada.region("Your games")).to_contain_text("Bob declined the challenge.")

    ada.page.get_by_label("Account name").fill("Bob")
    ada.button("Rename").click()
    expect(ada.page.get_by_label("Your name")).to_have_value("Bob")
    ada.button("Challenge Bob").click()
    expect(ada.page.locator(".name")).to_have_text(["Bob", "Bob (2)"])


def test_a_record_has_true_counts_and_rows_that_cannot_be_confused(ada, api, axe):
    key = ada.give_account("Ada")
    home, other = Holder(api, "Bob"), Holder(api, "Bob")

    def play(host, players, resigning):
        created = host.post("/v1/games", players=[*players, OPEN]).json()
        path = f"/v1/games/{created['game']['id']}"
        api.post(f"{path}/join", json={"name": "Ada", "invite": created["invite"]}, headers=key)
        for seat in resigning:
            host.post(f"{path}/resign", seat=seat).raise_for_status()
        api.post(f"{path}/resign", headers=key)

    child = {"kind": "human", "name": "Cy"}
    play(home, [BOB, child], resigning=[1])
    expect_record(ada, "You 0, Bob 1", "You 0, Cy 0", "Ada won 0 of 1")
    play(other, [{"kind": "human", "name": "Eve"}], resigning=[])
    expect_record(ada, "You 0, Bob 1", "You 0, Cy", "Ada", r"You 0, Bob \(2\) 1")
    play(other, [BOB], resigning=[])

    left = api.post("/v1/games", json={"players": [ADA, OPEN]}, headers=key).json()
    path = f"/v1/games/{left['game']['id']}"
    api.post(f"{path}/resign", headers=key).raise_for_status()
    for holder, name in [(home, "Bob"), (other, "Eve")]:
        holder.post(f"{path}/join", name=name, invite=left["invite"]).raise_for_status()
    home.post(f"{path}/resign").raise_for_status()

    against_ais = {"players": [ADA, CLAUDE, CLAUDE], "rules": {"target": 500}}
    game = api.post("/v1/games", json=against_ais, headers=key).json()["game"]
    api.post(f"/v1/games/{game['id']}/resign", headers=key).raise_for_status()
    expect_record(
        ada,
        "Ada won 0 of 4Ada won 0 of 4 games on your account, so the likely win rate is 0.49%",
        "You 0, Bob 1Bob won 1 of 1 game ",
        "You 0, Cy 0",
        r"You 0, Bob \(2\) 2.* Includes this account.s games as Eve",
        r"You 0, \w+ AI 1.* Computer player",
    )
    ada.inspect("record", axe)


def test_live_games_come_first_and_the_lobby_leaves_out_your_own(ada, api):
    key = ada.give_account("Ada")

    def create(other, headers):
        body = {"players": [ADA, other], "public": True}
        return api.post("/v1/games", json=body, headers=headers).json()

    live = [create(OPEN, key)["game"]["id"] for _ in range(2)]
    for _ in range(5):
        finished = create(BOB, key)["game"]["id"]
        api.post(f"/v1/games/{finished}/resign", json={"seat": 0}, headers=key).raise_for_status()
    linked, strangers = create(OPEN, {}), create(OPEN, {})["game"]["id"]
    ada.open(f"#game={linked['game']['id']}&seat=0&token={linked['tokens'][0]['token']}")
    expect(ada.region("Invite the others")).to_be_visible()
    ada.open("#new")
    rows = ada.page.get_by_role("list", name="Other games").get_by_role("link")
    expect(rows).to_contain_text(["Open", "Open", "Review", "Review", "Review"])
    lobby = ada.region("Public lobby")
    expect(lobby.locator(f"[href='#game={strangers}']")).to_be_visible()
    for own in (*live, linked["game"]["id"]):
        expect(lobby.locator(f"[href='#game={own}']")).to_have_count(0)


def test_cancelling_on_a_seated_friend_asks_first(visit, axe):
    ada, bob = visit(), visit()
    ada.host("Ada", friends=2)
    ada.start_game()
    bob.page.goto(ada.link("Invite link"))
    bob.join("Bob")
    expect(ada.page.locator(".name").nth(1)).to_have_text("Bob")
    ada.button("Cancel the game").click()
    expect(ada.page.get_by_role("dialog")).to_contain_text("Already seated: Bob")
    expect(ada.button("Keep the game")).to_be_focused()
    ada.inspect("cancel", axe)
    ada.page.keyboard.press("Enter")
    assert ada.game()["status"] == "waiting"
    ada.button("Cancel the game").click()
    ada.button("Cancel it").click()
    expect(bob.banner).to_contain_text("The game was cancelled.")
