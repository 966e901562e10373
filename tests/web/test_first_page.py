"""The three ways in, challenges, and the account that the first page shows."""

import json

from playwright.sync_api import expect

from tests.support.processes import eventually
from tests.web.visitor import ADA, BOB, CLAUDE, PHONE

OPEN = {"kind": "open"}


def stored_account(visitor):
    return visitor.page.evaluate("JSON.parse(localStorage['greed.account'] ?? 'null')")


def test_a_friend_is_invited_in_two_taps_and_each_way_keeps_its_line_up(visit, axe):
    ada = visit(viewport=PHONE)
    ada.open()
    expect(ada.button("Start game")).to_be_visible()
    assert ada.out_of_sight(".ways label, .start button") == []
    ada.choose_way("Real dice")
    ada.page.get_by_label("Player 2 name").fill("Bob")
    ada.choose_way("The AIs")
    expect(ada.page.locator(".seat")).to_have_count(4)
    ada.choose_way("Real dice")
    expect(ada.page.get_by_label("Player 2 name")).to_have_value("Bob")

    ada.choose_way("A friend")
    ada.inspect("home-friend", axe)
    ada.start_game()
    assert "&invite=" in ada.link("Invite link")
    assert [player["kind"] for player in ada.game()["players"]] == ["human", "open"]
    assert "real_dice" not in ada.game()
    ada.open("#new")
    expect(ada.page.get_by_role("radio", name="A friend")).to_be_checked()


def test_a_five_dice_straight_is_set_among_the_house_rules(ada):
    ada.excuse("422")
    ada.open()
    ada.page.get_by_text("House rules, clock and lobby").click()
    straight = ada.page.get_by_role("spinbutton", name="Low straight")
    straight.fill("525")
    ada.button("Start game").click()
    expect(ada.page.locator(".field-error")).to_contain_text("Low straight: Must be")
    straight.fill("500")
    expect(ada.region("How to play")).to_contain_text("Low straight (500)")
    expect(ada.page.locator(".in-force")).to_contain_text("Low straight: 500")
    ada.start_game()
    assert ada.game()["rules"]["scoring"]["low_straight"] == 500


def test_a_new_name_reaches_another_device_and_its_next_game(ada):
    key = ada.give_account("Ada")
    ada.api.patch("/v1/account", json={"name": "Ada L"}, headers=key).raise_for_status()
    expect(ada.button("Start game")).to_be_visible()
    # The page opens before the server has given the name, and a quick tap must not beat it.
    held = []
    ada.page.route("**/v1/account", lambda route: held.append(route), times=1)
    ada.page.reload()
    ada.button("Start game").click()
    held[0].continue_()
    expect(ada.page.locator(".name").first).to_have_text("Ada L")
    ada.open("#new")
    expect(ada.page.get_by_label("Account name")).to_have_value("Ada L")


def test_a_public_link_challenges_its_player_once(visit, axe):
    ada, bob = visit(), visit()
    key = bob.give_account("Bob")
    bob.page.reload()
    for section in ("Let others challenge you", "Use it on another device"):
        bob.page.get_by_text(section).click()
    link, account = bob.link("Link to challenge you"), bob.link("Your id")
    expect(bob.region("Your account")).to_contain_text("Keep this link secret.")
    assert link == f"{bob.url}/#challenge={account}"
    bob.inspect("account", axe)
    bob.page.goto(link)
    expect(bob.notice).to_contain_text("This is your own link.")

    games = set()
    for _ in range(2):
        ada.page.goto(link)
        expect(ada.page.get_by_role("heading", name="Challenge Bob")).to_be_visible()
        ada.start_game()
        games.add(ada.game_id)
        expect(bob.page.get_by_role("link", name="Challenge!")).to_have_count(1)
    [game] = ada.api.get("/v1/account/games?asked=true", headers=key).json()["games"]
    assert games == {game["id"]}

    ada.excuse("404")
    for damaged in (account[:-1], "0" * 32, ""):
        ada.open(f"#challenge={damaged}")
        expect(ada.notice).to_contain_text("does not work here")
        ada.button("Dismiss").click()


def test_challenge_back_challenge_makes_one_challenge(ada, api):
    key = ada.give_account("Ada")
    bob = {
        "Authorization": f"Bearer {api.post('/v1/accounts', json={'name': 'Bob'}).json()['key']}"
    }
    created = api.post("/v1/games", json={"players": [ADA, OPEN]}, headers=key).json()
    path = f"/v1/games/{created['game']['id']}"
    api.post(f"{path}/join", json={"name": "Bob", "invite": created["invite"]}, headers=bob)
    api.post(f"{path}/resign", headers=bob).raise_for_status()
    eventually(lambda: api.get("/v1/account/standings", headers=key).json()["standings"])
    ada.page.reload()
    statistics = ada.page.get_by_text("Bob won 0 of 1 game with you")
    expect(statistics).to_be_hidden()
    ada.page.get_by_text("You 1, Bob 0").click()
    expect(statistics).to_be_visible()

    games = set()
    for _ in range(2):
        ada.button("Challenge Bob").click()
        expect(ada.region("Table")).to_be_visible()
        games.add(ada.game_id)
        ada.page.go_back()
        expect(ada.region("Your games")).to_contain_text("Waiting for players")
    assert len(games) == 1


def test_a_player_who_resigned_can_only_watch(ada, api):
    key = ada.give_account("Ada")
    created = api.post("/v1/games", json={"players": [ADA, OPEN, CLAUDE]}, headers=key).json()
    path = f"/v1/games/{created['game']['id']}"
    api.post(f"{path}/join", json={"name": "Bob", "invite": created["invite"]})
    api.post(f"{path}/resign", headers=key).raise_for_status()
    ada.page.reload()
    expect(ada.region("Your games").locator("strong")).to_have_text("Watch")


def test_the_account_comes_back_after_the_browser_deletes_its_storage(visit):
    ada = visit(plain_http=True)
    ada.open()
    ada.page.get_by_label("Your name").fill("Ada")
    with ada.page.expect_response(lambda reply: reply.request.method == "PUT"):
        ada.start_game()
    table, key = ada.page.url, stored_account(ada)["key"]
    [cookie] = ada.page.context.cookies()
    assert (cookie["path"], cookie["httpOnly"]) == ("/web/account", True)

    ada.page.evaluate("localStorage.clear()")
    ada.page.reload()
    expect(ada.roll_button).to_be_enabled()
    assert (ada.page.url, stored_account(ada)["key"]) == (table, key)


def test_another_origin_can_neither_read_nor_replace_the_copy(ada, server):
    ada.excuse("CORS", "ERR_FAILED", "ERR_BLOCKED")
    ada.open()
    with ada.page.expect_response(lambda reply: reply.request.method == "PUT"):
        ada.start_game()
    before = ada.page.context.cookies()
    # Another port is the hardest case, because it is the same site and so gets past SameSite.
    neighbour = ada.page.context.new_page()
    neighbour.route("http://127.0.0.1:1234/", lambda route: route.fulfill(body="<p>"))
    neighbour.goto("http://127.0.0.1:1234/")
    seen = neighbour.evaluate(
        """async (url) => {
          const account = {id: "0", name: "Eve", key: "account_0"};
          const put = {method: "PUT", body: JSON.stringify({account, https: false})};
          const seen = [document.cookie];
          for (const credentials of ["include", "omit"]) for (const init of [{}, put]) {
            seen.push(await fetch(url, {...init, credentials}).then((it) => it.text(), () => ""));
          }
          return seen;
        }""",
        f"{server.url}/web/account/copy",
    )
    assert set(seen) <= {"", "null"}
    assert ada.page.context.cookies() == before


def test_spare_tokens_are_settled_once(ada):
    created = ada.api.post("/v1/games", json={"players": [ADA, BOB]}).json()
    game, (first, second) = created["game"]["id"], [it["token"] for it in created["tokens"]]
    saved = {"tokens": {0: "seat_left", 1: second}, "spares": {0: first, 1: "seat_mistyped"}}
    ada.excuse("401")
    ada.open()
    ada.page.evaluate(f"(saved) => localStorage['greed.game.{game}'] = saved", json.dumps(saved))
    ada.page.reload()
    expect(ada.region("Your games")).to_be_visible()
    settled = json.loads(ada.page.evaluate(f"localStorage['greed.game.{game}']"))
    assert settled == {"tokens": {"0": first, "1": second}}


def test_a_server_with_no_lobby_shows_none(ada):
    book = ada.api.get("/v1/rules").json()
    ada.open()
    expect(ada.region("Public lobby")).to_be_visible()
    ada.page.route("**/v1/rules", lambda route: route.fulfill(json={**book, "no_lobby": True}))
    ada.page.reload()
    ada.page.get_by_text("House rules and clock").click()
    expect(ada.page.get_by_label("Turn clock")).to_be_visible()
    for words in ("lobby", "Public game"):
        expect(ada.page.get_by_text(words)).to_have_count(0)
