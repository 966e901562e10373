"""The league page shows no more of an order than the games do."""

# ruff: noqa: RUF001 (the page writes ranges with an en dash)

import re

from playwright.sync_api import expect

from tests.support.accounts import Holder, member
from tests.support.processes import eventually
from tests.web.visitor import ADA, BOB

LABEL = "<i>Class 4b"


def test_anyone_with_a_games_link_sees_its_league_in_either_order(ada, api, axe):
    club = Holder(api)
    table = club.create(member("Ann"), member("Ben"), league=LABEL)
    summary = ada.page.get_by_role("main").get_by_role("status")
    rows = ada.page.locator("tbody tr")

    def add_games(loser, winner, games):
        for _ in range(games):
            club.create(member(loser), member(winner), league=LABEL).move("resign")

    def reload_after(games):

        eventually(lambda: sum(row["wins"] for row in club.standings(league=LABEL)) == games)
        ada.page.reload()

    ada.open(f"#game={table.id}")
    ada.page.get_by_role("link", name=f"League table: {LABEL}").click()
    expect(ada.heading).to_have_text(f"League: {LABEL}")
    expect(summary).to_contain_text("No game counts yet.")

    add_games("Ann", "Ben", 2)
    add_games("Ben", "Ann", 1)
    reload_after(3)
    expect(summary).to_contain_text("too few games")
    expect(ada.page.locator(".place")).to_have_text(["Too early"] * 2)
    ada.button("Sort by wins").press("Enter")
    expect(summary).to_contain_text("Too close to call")
    expect(rows).to_have_text([re.compile("^1–2Ben2 of 3 21–94%"), re.compile("^1–2Ann1 of 3")])
    expect(ada.button("Sort by wins", pressed=True)).to_be_focused()
    assert ada.link("Link to this table") == ada.page.url

    add_games("Ann", "Ben", 8)
    reload_after(11)
    expect(summary).to_have_text("Ben clearly leads.")
    expect(ada.page.locator(".place")).to_have_text(["1", "2"])
    add_games("Ann", "W" * 40, 1)
    reload_after(12)
    expect(summary).to_contain_text("No clear leader")
    expect(ada.page.locator(".place")).to_have_text(["1–2", "1–3", "2–3"])
    ada.inspect("league-wins", axe)

    ada.excuse("404")
    friendly = api.post("/v1/games", json={"players": [ADA, BOB]}).json()["game"]
    ada.open(f"#league={friendly['id']}")
    expect(ada.page.get_by_role("main")).to_contain_text("This game is not in a league.")


def test_places_by_mistakes_take_in_every_page_and_leave_out_the_provisional(ada, api, axe):
    def row(name, mistakes, margin, provisional=False):
        wins = {"games": 9, "wins": 4, "win_rate_low": 0.19, "win_rate_high": 0.73}
        play = {"mistakes": mistakes, "mistakes_margin": margin, "provisional": provisional}
        return {"display_name": name, **wins, **play}

    pages = {
        False: [row("Ann", 0.01, 0.005), row("Ben", 0.05, 0.02), row("Ben (2)", 0.08, 0.02)],
        True: [row("Cy", 0.11, 0.02), row("Di", 0.001, 0.0, True), row("Ed", None, None, True)],
    }

    def serve(route):
        is_last = "cursor=" in route.request.url
        route.fulfill(json={"standings": pages[is_last], "next_cursor": None if is_last else "2"})

    ada.page.route("**/standings?*", serve)
    ada.open(f"#league={Holder(api).create(ADA, BOB, league=LABEL).id}")
    places = ["1", "2–3", "2–4", "3–4", "Too early", "Too early"]
    expect(ada.page.locator(".place")).to_have_text(places)
    expect(ada.page.get_by_role("row", name="Ben (2)")).to_contain_text("8.0% ±2.0%")
    expect(ada.page.get_by_text("Ann clearly leads the others who have enough")).to_be_visible()
    ada.inspect("league-mistakes", axe)


def test_a_link_with_no_game_says_that_it_is_damaged(ada):
    ada.open("#league=")
    expect(ada.page.get_by_text("This link is damaged.")).to_be_visible()
