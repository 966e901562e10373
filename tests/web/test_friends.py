"""Invites, seats on several devices, and rematches."""

import pytest
from playwright.sync_api import expect

from tests.web.visitor import ADA, BOB

OPEN = {"kind": "open"}


class Table:
    """A game that Ada makes through the API, and that waits for others."""

    def __init__(self, api, others=2, **settings):
        created = api.post(
            "/v1/games", json={"players": [ADA, *[OPEN] * others], **settings}
        ).json()
        self.api, self.id, self.invite = api, created["game"]["id"], created["invite"]
        self.invite_link = f"#game={self.id}&invite={self.invite}"
        self.token = created["tokens"][0]["token"]
        self.seat_link = f"#game={self.id}&seat=0&token={self.token}"

    def post(self, action, token=None, **body):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        reply = self.api.post(f"/v1/games/{self.id}/{action}", json=body, headers=headers)
        return reply.raise_for_status().json()

    def join(self, name):
        return self.post("join", name=name, invite=self.invite)


def test_an_invite_gives_the_terms_and_one_seat_even_if_the_reply_is_lost(ada, api):
    table = Table(api, turn_seconds=60, rules={"minimum_bank": 500})
    ada.page.route("**/join", lambda route: route.fetch())
    ada.open(table.invite_link)
    expect(ada.page.get_by_role("form", name="Take a seat")).to_contain_text(
        "To 5,000 · Minimum bank: 500 · Turn clock: 1 minute"
    )
    ada.join("Bob")
    expect(ada.page.locator(".name")).to_have_text(["Ada", "Bob", "Open seat"])

    ada.page.goto("about:blank")
    ada.open(table.invite_link)
    expect(ada.roles).to_have_text(["Player", "You", "Waiting"])
    assert ada.link("Invite link").endswith(table.invite_link)
    expect(ada.button("Join game")).to_be_hidden()
    table.join("Cy")
    expect(ada.button("Resign")).to_be_visible()
    ada.resign()
    expect(ada.roles.nth(1)).to_have_text("Resigned")


def test_an_invite_says_when_its_table_has_filled(ada, api):
    table = Table(api, others=1)
    ada.open(table.invite_link)
    expect(ada.button("Join game")).to_be_visible()
    table.join("Bob")
    expect(ada.region("This game is full")).to_be_visible()
    ada.page.reload()
    expect(ada.region("This game is full")).to_be_visible()


def test_a_seats_link_seats_a_device_until_the_seat_is_left(ada, api):
    table = Table(api)
    ada.excuse("401")
    ada.open(table.seat_link)
    expect(ada.region("You are seated")).to_be_visible()
    table.post("resign", table.token)
    table.join("Cy")
    for _ in ("at once", "and when the old link is opened again"):
        expect(ada.page.locator(".name").first).to_have_text("Cy")
        expect(ada.roles).to_have_text(["Player", "Waiting", "Waiting"])
        ada.page.goto("about:blank")
        ada.open(table.seat_link)


def test_leaving_does_not_turn_into_resigning_unasked(ada, api):
    def fill_the_table(route):
        table.join("Bob")
        route.continue_()

    table = Table(api, others=1)
    ada.excuse("409")
    ada.open(table.seat_link)
    ada.button("Leave seat").click()
    table.join("Bob")
    expect(ada.page.get_by_role("dialog")).to_contain_text("leaving now means resigning")
    expect(ada.button("Stay")).to_be_focused()

    table = Table(api, others=1)
    ada.open(table.seat_link)
    ada.page.route("**/resign", fill_the_table)
    ada.button("Leave seat").click()
    ada.button("Leave").click()
    expect(ada.notice).to_contain_text("not played")
    expect(ada.roll_button).to_be_enabled()


def test_the_lobby_pages_and_stays_fresh_around_the_focus(ada, api):
    tables = [Table(api, public=True) for _ in range(11)]
    ada.stop_time()
    ada.open()
    first = ada.page.locator(f"[href='#game={tables[0].id}']")
    more = ada.button("Show more: Games to join")
    ada.run_until(more.count, 100)
    more.click()
    first.focus()
    tables[0].join("Bob")
    newest = Table(api, public=True)
    ada.page.clock.run_for(10_000)
    expect(ada.page.locator(f"[href='#game={newest.id}']")).to_be_visible()
    expect(first).to_contain_text("Ada, Bob, open seat")
    expect(first).to_be_focused()


@pytest.mark.parametrize("answer", ["Accept the rematch", "Decline"])
def test_a_rematch_is_offered_to_a_seat_with_no_account(ada, answer):
    ada.sit_down(ADA, BOB, seats=1)
    ada.move_elsewhere(1, "resign")
    expect(ada.button("Play again")).to_be_visible()
    following = ada.move_elsewhere(1, "rematch")["game"]["id"]
    expect(ada.region("After the game")).to_contain_text("Bob wants a rematch.")
    ada.open(f"#game={following}")
    ada.region("A rematch?").wait_for()
    ada.button(answer).click()
    if answer == "Decline":
        expect(ada.banner).to_contain_text("The game was cancelled.")
    else:
        expect(ada.roles).to_have_text(["Player", "You"])


def test_an_invite_has_a_qr_code_of_its_link_and_opens_the_share_sheet(ada, api):
    table = Table(api)
    ada.page.add_init_script("navigator.share = async (data) => { window.shared = data }")
    ada.open(table.invite_link)
    ada.join("Bob")
    ada.button("Share the link…").click()
    link = f"{ada.url}/{table.invite_link}"
    assert ada.page.evaluate("shared.url") == link
    ada.load_modules("ui/qr-path")
    code = ada.page.get_by_role("img", name="QR code: the invite link").locator("path")
    expect(code).to_have_attribute("d", ada.page.evaluate("(it) => modules.qrPath(it).path", link))


def test_the_hosts_second_device_is_told_where_the_invite_is(ada, api):
    key = ada.give_account("Ada")
    game = api.post("/v1/games", json={"players": [ADA, OPEN]}, headers=key).json()["game"]
    ada.open(f"#game={game['id']}")
    expect(ada.region("You are seated")).to_contain_text(
        "The invite link is only on the device where you created or joined this game"
    )


def test_a_name_typed_for_one_game_does_not_rename_the_account(ada, api):
    key = ada.give_account("Bea")
    ada.open(Table(api, others=1).invite_link)
    expect(ada.page.get_by_label("Your name")).to_have_value("Bea")
    ada.join("Grandma")
    expect(ada.page.locator(".name")).to_have_text(["Ada", "Grandma"])
    assert api.get("/v1/account", headers=key).json()["name"] == "Bea"


def test_a_challenge_in_a_league_names_it_and_its_organiser_and_explains_the_name(ada, api, axe):
    key = ada.give_account("Bob")
    bob = api.get("/v1/account", headers=key).json()["id"]
    club = api.post("/v1/accounts", json={"name": "Ms Reed"}).json()["key"]
    body = {"players": [ADA, {**OPEN, "account": bob, "name": "Robert"}], "league": "Class 4b"}
    created = api.post("/v1/games", json=body, headers={"Authorization": f"Bearer {club}"})
    ada.open(f"#game={created.json()['game']['id']}")
    form = ada.page.get_by_role("form", name="You have been challenged")
    expect(form).to_contain_text("This game counts in the league Class 4b, organised by Ms Reed.")
    expect(form).to_contain_text("You will play as Robert, the name that the organiser entered")
    expect(form.get_by_role("textbox")).to_have_count(0)
    ada.inspect("league-challenge", axe)
    ada.button("Join game").click()
    expect(ada.roles).to_have_text(["Player", "You"])
