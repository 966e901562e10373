"""Creating and joining games over HTTP."""

import uuid

import pytest

from tests.support.accounts import Holder
from tests.support.client import ADA, AI, BOB, OPEN, Table, ok, refusal


def test_a_new_game_has_the_shape_of_the_contract(fake):
    reply = fake.api.post("/v1/games", json={"players": [ADA, {"kind": "ai"}], "seed": "greed"})
    created = ok(reply)
    game = created["game"]
    assert reply.headers["Location"] == f"/v1/games/{game['id']}"
    assert [given["seat"] for given in created["tokens"]] == [0]
    assert created["invite"] is None
    assert game["rules"] == {
        "target": 5000,
        "opening_score": 0,
        "minimum_bank": 0,
        "spare_dice": True,
    }
    assert [(p["name"], p["level"]) for p in game["players"]] == [
        ("Ada", None),
        ("Claude", "optimal"),
    ]
    assert (game["status"], game["version"], game["turn"]["phase"]) == ("playing", 3, "roll")
    assert game["fairness"] == {
        "commitment": "0e462010e70abe74f71592e0bfe305d53aa39bd049a520aabd4ae4824f34e202",
        "secret": None,
        "seeded": True,
    }


def test_unnamed_ai_seats_skip_names_that_are_taken(fake):
    game = fake.api.create(AI, AI, {"kind": "human", "name": " gwen "}, AI, AI).game()
    assert [p["name"] for p in game["players"]] == ["Claude", "Gemma", "gwen", "AI 4", "AI 5"]


@pytest.mark.parametrize("name", ["李小龍", "مريم", "👩‍👩‍👧", "<b>[red]{0}%s", "x" * 40, "a\\n*}:"])
def test_a_name_in_any_script_stays_as_it_is(stack, name):
    table = stack.api.create({"kind": "human", "name": name, "ref": "line\nbreak"}, BOB)
    assert table.game()["players"][0]["name"] == table.events()[0]["players"][0]["name"] == name


def test_the_last_join_starts_the_game(stack):
    table = stack.api.create(OPEN, ADA, OPEN)
    assert refusal(table.move("roll", 1)) == (409, "game_not_started")
    assert ok(table.join("Bob", ref="user-7"))["game"]["status"] == "waiting"
    assert refusal(table.join("BOB")) == (422, "invalid_request")
    game = ok(table.join("Cy"))["game"]
    assert [(p["name"], p["ref"]) for p in game["players"]] == [
        ("Bob", "user-7"),
        ("Ada", None),
        ("Cy", None),
    ]
    assert refusal(table.join("Di")) == (409, "game_full")
    assert ok(table.move("roll", 0))["events"][0]["type"] == "dice_rolled"


def test_a_private_game_needs_its_own_invite(fake):
    table, other = fake.api.create(ADA, OPEN), fake.api.create(ADA, OPEN)
    for invite in (None, "", other.invite, table.tokens[0]):
        assert refusal(table.join("Bob", invite=invite)) == (403, "invite_invalid")
    assert ok(fake.api.create(ADA, OPEN, public=True).join("Bob", invite=None))["tokens"]


def test_leaving_before_the_start_reopens_the_seat_and_voids_its_token(stack):
    table = stack.api.create(ADA, OPEN, OPEN)
    table.join("Bob")
    old = table.tokens[1]
    left = ok(table.move("resign", 1, key="bye"))
    assert left["game"]["players"][1]["kind"] == "open"
    table.join("Bob")
    assert refusal(table.move("resign", token=old)) == (401, "token_invalid")
    assert ok(table.move("resign", token=old, key="bye")) == left
    assert table.game()["players"][1]["name"] == "Bob"


def test_a_repeated_create_gets_the_first_reply(stack):
    request = {"json": {"players": [ADA, OPEN]}, "headers": {"Idempotency-Key": str(uuid.uuid4())}}
    first = ok(stack.api.post("/v1/games", **request))
    Table(stack.api, first).join("Bob")
    before = stack.dump()
    again = stack.api.post("/v1/games", **request)
    assert (again.status_code, again.json()) == (201, first)
    other = stack.api.post("/v1/games", **request | {"json": {"players": [BOB, OPEN]}})
    assert refusal(other) == (422, "idempotency_key_reused")
    assert stack.dump() == before


def test_a_create_key_yields_no_tokens_once_its_record_has_expired(stack):
    request = {"json": {"players": [ADA, BOB]}, "headers": {"Idempotency-Key": str(uuid.uuid4())}}
    ok(stack.api.post("/v1/games", **request))
    [records] = stack.redis.keys("*:requests")
    assert stack.redis.ttl(records) > 23 * 3600
    stack.redis.delete(records)
    assert refusal(stack.api.post("/v1/games", **request)) == (422, "idempotency_key_reused")


def test_a_repeated_join_gets_the_same_seat(stack):
    table, key = stack.api.create(ADA, OPEN, OPEN), uuid.uuid4()
    first = ok(table.join("Bob", key))
    table.join("Cy")
    assert ok(table.join("Bob", key)) == first
    assert refusal(table.join("Di", key)) == (422, "idempotency_key_reused")


@pytest.mark.parametrize(
    "key", ["1", "create-game", uuid.UUID(int=0), uuid.uuid5(uuid.NAMESPACE_DNS, "a")]
)
def test_a_guessable_key_is_refused_where_it_would_unlock_tokens(fake, key):
    reply = fake.api.create(ADA, OPEN).join("Bob", key)
    assert list(reply.json()["errors"]) == ["Idempotency-Key"]


def test_the_lobby_pages_through_public_games_newest_first(stack):
    tables = []
    for number in range(7):
        stack.clock.advance(number % 2)
        tables.append(stack.api.create(ADA, OPEN, public=True))
    stack.api.create(ADA, OPEN)
    tables[0].join("Bob")
    tables[1].join("Bob")
    tables[1].move("resign")

    def listed(**query):
        page = ok(stack.api.get("/v1/games", params={"limit": 2, **query}))
        more = listed(**query | {"cursor": page["next_cursor"]}) if page["next_cursor"] else []
        return page["games"] + more

    every = listed()
    assert sorted(game["id"] for game in every) == sorted(table.id for table in tables)
    assert every == sorted(every, key=lambda game: (game["created_at"], game["id"]), reverse=True)
    assert {game["id"] for game in listed(status="waiting")} == {table.id for table in tables[2:]}
    assert [game["id"] for game in listed(status="playing")] == [tables[0].id]
    assert [game["id"] for game in listed(status="finished")] == [tables[1].id]


def test_a_token_or_a_key_can_ask_which_seats_it_holds(fake):
    club, stranger = Holder(fake.api), Holder(fake.api)
    created = fake.api.post("/v1/games", json={"players": [ADA, OPEN, BOB]}, headers=club.auth)
    game, tokens = ok(created)["game"], ok(created)["tokens"]

    def seats(headers):
        return fake.api.get(f"/v1/games/{game['id']}/seats", headers=headers)

    assert ok(seats(club.auth)) == {"seats": [0, 2]}
    assert ok(seats(stranger.auth)) == {"seats": []}
    assert ok(seats({"Authorization": f"Bearer {tokens[1]['token']}"})) == {"seats": [2]}
    assert refusal(seats({"Authorization": "Bearer seat_wrong"})) == (401, "token_invalid")
    assert refusal(seats({})) == (401, "token_required")
