"""Names of accounts, of challenged players and of rows in the standings."""

import re

import pytest

from tests.support.accounts import Holder, member
from tests.support.client import ADA, AI, BOB, CY, OPEN, ok, refusal


def record(holder):
    return {row["display_name"]: (row["wins"], row["games"]) for row in holder.standings()}


def beats(fake, host, guest, name):
    """The host, as Host, beats a guest who joins under `name`."""
    table = host.create(ADA | {"name": "Host"}, guest.asked())
    ok(guest.join(table, name))
    table.move("resign", 1)
    fake.settle()


def test_an_account_is_renamed(stack, ada):
    assert ok(ada.rename(" Ada L ")) == ok(ada.get())
    assert ok(ada.get())["name"] == "Ada L"
    before = stack.dump()
    assert ada.rename("Ada L").is_success
    for bad in ("", "x" * 41, "a\x1b", "\u3164", None):
        assert list(ada.rename(bad).json()["errors"]) == ["name"]
    ada.key = ada.key[:-4] + "AAAA"
    assert refusal(ada.rename("Eve")) == (401, "token_invalid")
    assert stack.dump() == before


def test_a_challenged_player_plays_under_the_name_on_the_seat(stack, ada, bob):
    table = ada.create(ADA, bob.asked(name="Robert"), OPEN)
    assert table.game()["players"][1]["reserved_for"] == {"account": bob.id, "name": "Robert"}
    assert list(table.join("ROBERT").json()["errors"]) == ["name"]
    assert ok(bob.join(table, "Ada"))["game"]["players"][1]["name"] == "Robert"
    assert ok(stack.api.post("/v1/replays", json=ok(table.get("/log"))))["game"] == table.game()


@pytest.mark.parametrize("name", ["Ada", "ADA", "\u3164"], ids=ascii)
def test_a_challenged_name_must_be_recognisable(fake, name):
    ada = Holder(fake.api)
    reply = ada.post("/v1/games", players=[ADA, ada.asked(name=name)])
    assert list(reply.json()["errors"]) == ["players.1.name"]


def test_a_decline_says_who_declined(fake):
    ada, bob, cy = (Holder(fake.api) for _ in range(3))
    seats = ADA, bob.asked(name="Bob"), cy.asked(name="Cy")
    for who, seat in [(ada, None), (bob, 1), (cy, 2)]:
        table = ada.create(*seats)
        done = ok(who.post(f"{table.path}/cancel"))
        assert done["game"].get("declined_by") == done["events"][0].get("declined_by") == seat
    log = ok(table.get("/log"))
    assert ok(fake.api.post("/v1/replays", json=log))["game"] == table.game()
    log["events"][-1]["declined_by"] = 0
    assert refusal(fake.api.post("/v1/replays", json=log)) == (422, "invalid_log")


@pytest.mark.parametrize("met_before", [False, True])
def test_people_who_share_a_device_each_have_a_row_in_a_guests_record(fake, met_before):
    home, guest = Holder(fake.api, "Host"), Holder(fake.api, "Guest")
    if met_before:
        beats(fake, home, guest, "Guest")
    table = home.create(CY, ADA | {"name": "Host"}, guest.asked())
    guest.join(table)
    table.move("resign", 0)
    table.move("resign", 2)
    fake.settle()
    beats(fake, home, guest, "Guest")
    games = 2 + met_before
    expected = {"Host": (games, games), "Cy": (0, 1), "Guest": (0, games)}
    assert record(guest) == record(home) == expected


def test_a_row_says_which_other_names_its_games_were_played_under(fake):
    host, home = Holder(fake.api), Holder(fake.api)

    def other_names_after(*names):
        for name in names:
            beats(fake, host, home, name)
        return next(row for row in host.standings() if row["account"] == home.id).get("other_names")

    assert other_names_after("ADA") is None
    assert other_names_after("Ann", "ANN", "Cy") == ["Cy", "ANN"]
    assert other_names_after("Ann") == ["Ann", "Cy"]
    assert other_names_after(*"BCDEFG") == list("GFEDC")


def test_one_game_against_two_ais_of_a_level_is_one_game(fake):
    ada = Holder(fake.api)
    ada.create(ADA, AI, AI, rules={"target": 500}).move("resign")
    fake.settle()
    assert record(ada) == {"Ada": (0, 1), None: (1, 1)}


def test_a_host_who_left_before_the_start_has_no_result(fake):
    ada, bob = Holder(fake.api), Holder(fake.api, "Bob")
    table = ada.create(ADA, OPEN, public=True)
    table.move("resign")
    bob.join(table)
    table.join("Cy")
    table.move("resign", 1)
    fake.settle()
    assert (record(ada), record(bob)) == ({}, {"Bob": (1, 1)})


def test_no_two_rows_look_alike(stack, ada, bob):
    eve, mallory = Holder(stack.api, "B\u200bOB"), Holder(stack.api, "Bob (2)")
    for rival in (bob, eve, mallory, bob):
        beats(stack, ada, rival, rival.name)

    def shown():
        names = {row["account"]: row["display_name"] for row in ada.standings()}
        return [names[each.id] for each in (bob, eve, mallory)]

    assert shown() == ["Bob", "B\u200bOB (2)", "Bob (2) (2)"]
    eve.rename("Eve")
    mallory.rename("Bob")
    assert shown() == ["Bob", "Eve", "Bob (2)"]


def test_a_renamed_account_has_one_row_under_its_new_name_at_once(stack, ada, bob):
    def played():
        table = ada.create(ADA | {"name": ada.name}, bob.asked())
        bob.join(table)
        return table

    old = played()
    played().move("resign")
    stack.settle()
    ada.rename("Adele")
    assert record(ada) == record(bob) == {"Adele": (0, 1), "Bob": (1, 1)}
    played().move("resign")
    old.move("resign")
    stack.settle()
    assert record(ada) == record(bob) == {"Adele": (0, 3), "Bob": (3, 3)}
    assert "Ada" not in ada.get("/standings").text + bob.get("/standings").text
    assert ok(stack.api.get(f"/v1/accounts/{ada.id}")) == {"id": ada.id, "name": "Adele"}


def test_a_member_keeps_the_name_of_their_newest_game_when_an_older_one_ends(fake):
    club = Holder(fake.api)
    old = club.create(member("Ann"), AI)
    fake.clock.advance(1)
    for table in (club.create(member("Ann") | {"name": "Anne"}, AI), old):
        table.move("resign")
        fake.settle()
    assert record(club) == {None: (2, 2), "Anne": (0, 2)}


def test_an_owner_has_one_row_under_any_name_and_a_guest_keeps_their_own(fake):
    bob, organiser = Holder(fake.api, "Bob"), Holder(fake.api, "Organiser")
    for names in (["Player 1"], ["Cy", "Bob"], ["Cy"], ["Bob"]):
        table = bob.create(*(ADA | {"name": name} for name in names), AI)
        for seat in table.tokens:
            table.move("resign", seat)
        fake.settle()
    table = organiser.create(bob.asked(name="Robert"), AI, league="club")
    bob.join(table)
    table.move("resign")
    fake.settle()
    assert record(bob) == {None: (5, 5), "Bob": (0, 4), "Cy": (0, 2)}
    bob.rename("Bobby")
    assert {row["name"] for row in organiser.standings()} == {None, "Bobby"}
    assert {row["name"] for row in organiser.standings(league="club")} == {None, "Robert"}


def test_a_deleted_accounts_rows_keep_only_their_figures(stack, ada, bob):
    table = ada.create(ADA, bob.asked(name="Robert"), bob.asked(ref="kid"), league="club")
    bob.join(table)
    bob.join(table, "Kid", ref="kid")
    table.move("resign", 0)
    table.move("resign", 2)
    stack.settle()
    before = ada.standings(league="club")
    bob.delete()
    nobody = dict.fromkeys(("account", "ref", "name", "display_name"))
    assert ada.standings(league="club") == [
        row | nobody if row["account"] == bob.id else row for row in before
    ]
    assert not re.search(f"Bob|Robert|[kK]id|{bob.id}", ada.get("/standings").text)
    assert refusal(stack.api.get(f"/v1/accounts/{bob.id}")) == (404, "not_found")


@pytest.mark.parametrize("limit", [1, 2, 3, 20])
def test_live_games_can_be_listed_first(fake, limit):
    ada, ids = Holder(fake.api), []
    for other in (OPEN, BOB, member("Cy"), CY, AI):
        fake.clock.advance(1)
        table = ada.create(ADA, other)
        ids.append(table.id)
        if len(ids) > 2:
            table.move("resign")
    fake.project()
    pages, cursor = [], {}
    while not pages or cursor["cursor"]:
        page = ok(ada.get("/games", live_first=True, limit=limit, **cursor))
        pages.append([game["id"] for game in page["games"]])
        cursor = {"cursor": page["next_cursor"]}
    wanted = [ids[at] for at in (1, 0, 4, 3, 2)]
    assert pages == [wanted[at : at + limit] for at in range(0, 5, limit)]
    assert ada.games(live_first=True, status="finished") == wanted[2:]
    assert ada.games(live_first=True, status="waiting") == ids[:1]
    assert ada.games() == ids[::-1]
