"""Setting up a game, and getting other people to it."""

import re
import uuid

from playwright.sync_api import expect

from tests.web.visitor import ADA, PHONE

MARKUP = "<img src=x onerror=alert(1)><b>&amp;'\""


def test_the_form_makes_the_table_that_it_shows(ada, axe):
    page = ada.page
    ada.open()
    for number, name in [(2, "Claude"), (3, "Gwen"), (4, "Gemma")]:
        expect(ada.seat(number).get_by_role("textbox")).to_have_value(name)
    ada.inspect("home", axe)

    ada.seat(2).get_by_role("switch", name="AI opponent").uncheck()
    page.get_by_label("Player 2 name").fill("gwen")
    page.get_by_label("Player 3 level").select_option("Easy")
    for _ in range(4):
        ada.button("+ Add a seat").click()
    expect(ada.button("+ Add a seat")).to_be_hidden()
    page.get_by_text("House rules, clock and lobby").click()
    page.get_by_role("spinbutton", name="Target").fill("2000")
    page.get_by_role("switch", name="Spare dice").uncheck()
    page.get_by_label("Turn clock").select_option("5 minutes")
    ada.inspect("house-rules", axe)
    shown = [field.input_value() for field in page.get_by_role("textbox").all()]
    ada.start_game()

    game = ada.game()
    assert [player["name"] for player in game["players"]] == ["Player 1", *shown[1:]]
    assert [player["level"] for player in game["players"][:4]] == [None, None, "easy", "optimal"]
    assert (game["rules"]["target"], game["rules"]["spare_dice"]) == (2000, False)
    assert game["turn_seconds"] == 300
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^\d:\d\d$"))
    ada.inspect("eight-seats", axe)
    page.set_viewport_size(PHONE)
    expect(ada.roll_button).to_be_in_viewport(ratio=1)


def test_a_refused_form_names_the_field_and_keeps_the_rest(ada):
    page = ada.page
    page.set_viewport_size({"width": 320, "height": 568})
    ada.excuse("422")
    ada.open()
    page.get_by_label("Your name").fill("Ada")
    ada.seat(2).get_by_role("switch").uncheck()
    page.get_by_label("Player 2 name").fill("ADA")
    ada.button("Start game").click()
    expect(page.get_by_label("Player 2 name")).to_have_accessible_description(
        re.compile("^Another player has this name")
    )
    expect(page.get_by_label("Player 2 name")).to_be_focused()

    page.get_by_label("Your name").fill("Bob")
    expect(page.locator(".field-error")).to_have_count(0)
    page.get_by_text("House rules, clock and lobby").click()
    for bad in ("", "777"):
        page.get_by_role("spinbutton", name="Target").fill(bad)
        ada.button("Start game").click()
        expect(page.locator(".field-error")).to_have_text(
            "Choose a number from 500 to 20,000, in steps of 50."
        )
        expect(page.locator(".field-error")).to_be_in_viewport(ratio=1)
    expect(page.get_by_label("Your name")).to_have_value("Bob")


def test_typed_rules_and_the_line_up_stay(ada):
    page, in_force = ada.page, ada.page.locator(".in-force p")
    ada.open()
    ada.button("Remove Player 4").click()
    ada.seat(2).get_by_role("switch").uncheck()
    page.get_by_label("Player 2 name").fill("Bob")
    page.get_by_label("Player 3 level").select_option("Easy")
    page.get_by_text("House rules, clock and lobby").click()
    page.get_by_role("spinbutton", name="Target").fill("2000")
    page.get_by_label("Play by").select_option("Farkle")
    expect(in_force).to_have_text("To 2,000 · Farkle scoring · Opening score: 500 · No clock")
    ada.button("Edit the scoring").click()
    page.get_by_label("Name of the table").fill("Ours")
    ada.button("Keep this table").click()
    page.get_by_role("switch", name="Carry-over").check()
    ada.start_game()
    assert (ada.game()["rules"]["target"], ada.game()["rules"]["carry_over"]) == (2000, True)

    ada.open("#new")
    page.reload()
    expect(page.locator(".seat")).to_have_count(3)
    expect(page.get_by_label("Player 2 name")).to_have_value("Bob")
    expect(page.get_by_label("Player 3 level")).to_have_value("easy")
    expect(in_force).to_contain_text("Carry-over")
    ada.button("Reset rules").click()
    expect(in_force).to_have_text("To 2,000 · “Ours” scoring · Opening score: 500 · No clock")


def test_two_browsers_play_by_invite_while_a_third_watches(visit, axe):
    ada, bob, watcher = visit(), visit(), visit()
    requested = []
    for visitor in (ada, bob):
        visitor.page.on("request", lambda request: requested.append(request.url))
    ada.host("Ada")
    ada.start_game()
    link = ada.page.get_by_role("textbox", name="Invite link").input_value()
    ada.inspect("invite", axe)

    watcher.page.goto(ada.page.url)
    expect(watcher.region("Watching")).to_be_visible()
    bob.excuse("422")
    bob.page.goto(link)
    bob.join("ada")
    expect(bob.page.locator(".field-error")).to_contain_text("Another player has this name")
    bob.inspect("join", axe)
    bob.join("Bob")

    expect(ada.heading).to_have_text("Your turn, Ada")
    expect(bob.roll_button).to_be_disabled()
    expect(watcher.prompt).to_have_text("You are watching.")
    expect(watcher.roll_button).to_be_hidden()
    ada.roll_button.click()
    expect(bob.region("So far")).to_contain_text("Ada rolls")
    if not ada.events("greeded_out"):
        ada.bank_all()
    bob.roll_button.click()
    expect(ada.region("So far")).to_contain_text("Bob rolls")
    bob.resign()
    for visitor in (ada, bob, watcher):
        expect(visitor.banner).to_contain_text("Ada wins!")
        expect(visitor.page.locator(".dice-check")).to_contain_text("Dice verified.")

    assert bob.page.url == ada.page.url
    assert not [url for url in requested if link.split("invite=")[1] in url]


def test_a_public_game_is_joined_from_the_lobby_and_a_name_stays_text(visit, axe):
    host, guest = visit(), visit()
    host.host(MARKUP)
    host.page.get_by_text("House rules, clock and lobby").click()
    host.page.get_by_role("switch", name="Public game").check()
    host.start_game()

    guest.open()
    listing = guest.region("Public lobby").locator(f"[href='#game={host.game_id}']")
    expect(listing).to_contain_text(f"{MARKUP}, open seat")
    guest.inspect("lobby", axe)
    listing.click()
    guest.join("W" * 40)
    expect(host.heading).to_have_text(f"Your turn, {MARKUP}")
    guest.resign()
    expect(host.banner).to_contain_text(f"{MARKUP} wins!")
    host.page.get_by_text("Share", exact=True).click()
    expect(host.page.get_by_role("textbox", name=f"Play as {MARKUP}")).to_be_visible()
    host.inspect("long-names", axe)
    guest.page.get_by_role("link", name="Study the game").click()
    expect(guest.page.get_by_label("Whose mistakes")).to_contain_text(MARKUP)
    assert host.page.locator("img, b").count() == guest.page.locator("img, b").count() == 0
    assert "script-src 'self'" in host.api.get("/").headers["Content-Security-Policy"]


def test_a_guest_can_leave_before_the_start_and_come_back(visit):
    bob = visit(plain_http=True)
    bob.excuse("401", "409")
    players = [ADA, {"kind": "open"}, {"kind": "open"}]
    created = bob.api.post("/v1/games", json={"players": players}).json()
    bob.open(f"#game={created['game']['id']}&invite={created['invite']}")
    bob.join("Bob")
    bob.button("Copy: Invite link").click()
    expect(bob.button("Copy: Invite link")).to_have_text("Copied")
    bob.button("Leave seat").click()
    bob.button("Leave").click()
    expect(bob.page.locator(".name")).to_have_text(["Ada", "Open seat", "Open seat"])
    bob.join("Robert")
    expect(bob.page.locator(".role")).to_have_text(["Player", "You", "Waiting"])


def test_a_link_to_no_game_says_so(ada, axe):
    missing = uuid.uuid4().hex
    ada.excuse("404")
    ada.open(f"#game={missing}")
    expect(ada.page.get_by_role("main")).to_contain_text("This server has no such game.")
    ada.inspect("no-game", axe)
