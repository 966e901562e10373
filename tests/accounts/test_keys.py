"""An account's life, and what its key can and cannot do."""

import pytest
from structlog.testing import capture_logs

from greed.settings import SetupError, read_settings
from tests.support.accounts import Holder, member, once
from tests.support.client import ADA, AI, BOB, OPEN, ok, refusal
from tests.support.stack import DAY, OUTBOX, Stack

WRONG = (401, "token_invalid")
LISTS = ("", "/games", "/notices", "/standings")


def test_an_account_is_created_once_for_one_request(stack):
    headers = once()
    first, again = (
        stack.api.post("/v1/accounts", json={"name": " Ada "}, headers=headers) for _ in "12"
    )
    assert (first.status_code, first.json()) == (201, again.json())
    assert first.headers["Cache-Control"] == "no-store"
    account, key = first.json().values()
    assert key.startswith(f"account_{account['id']}_")
    assert account == {"id": account["id"], "name": "Ada", "created_at": "2027-01-15T08:00:00.000Z"}
    assert ok(stack.api.get("/v1/account", headers={"Authorization": f"Bearer {key}"})) == account
    other = stack.api.post("/v1/accounts", json={"name": "Eve"}, headers=headers)
    assert refusal(other) == (422, "idempotency_key_reused")


@pytest.mark.parametrize("name", ["", "x" * 41, "a\x1b[2J", "\u3164", 7, None], ids=ascii)
def test_a_bad_name_is_refused(fake, name):
    assert list(fake.api.post("/v1/accounts", json={"name": name}).json()["errors"]) == ["name"]
    assert fake.dump() == {}


def test_only_the_key_shows_an_accounts_lists(stack, ada, bob):
    table = ada.create(ADA, BOB)
    stack.settle()
    assert (bob.games(), bob.notices()) == ([], [])
    forged = bob.key.replace(bob.id, ada.id)
    unknown = bob.key.replace(bob.id, "0" * 32)
    for wrong in (forged, unknown, ada.key[:-1], ada.id, table.tokens[0]):
        bob.key = wrong
        assert {refusal(bob.get(tail)) for tail in LISTS} == {WRONG}
        assert refusal(bob.delete()) == refusal(bob.post("/v1/account/key", once())) == WRONG
    assert refusal(stack.api.get("/v1/account")) == (401, "token_required")
    assert ada.games() == [table.id]


def test_a_key_moves_only_its_own_seats(ada, bob):
    table = ada.create(ADA, bob.asked(), seed=None)
    bob.join(table)
    stranger = Holder(ada.api)
    assert refusal(stranger.post(f"{table.path}/resign")) == (403, "not_your_seat")
    assert refusal(ada.post(f"{table.path}/resign", seat=1)) == (403, "not_your_seat")
    assert refusal(
        table.api.post(
            f"{table.path}/roll",
            json={"seat": 1},
            headers={"Authorization": f"Bearer {table.tokens[0]}"},
        )
    ) == (403, "not_your_seat")
    assert refusal(bob.post(f"{table.path}/roll")) == (409, "not_your_turn")
    assert ok(ada.post(f"{table.path}/roll"))["events"][0]["seat"] == 0
    assert ok(bob.post(f"{table.path}/resign", seat=1))["game"]["winner"] == 0


def test_members_of_one_account_name_their_seat_and_cannot_collide(ada):
    table = ada.create(member("Ann"), member("Ben"), member("Cy"))
    path, same = f"{table.path}/resign", {"Idempotency-Key": "1"}
    assert list(ada.post(path).json()["errors"]) == ["seat"]
    first = ok(ada.post(path, same, seat=1))
    ada.key = ok(ada.post("/v1/account/key", once()))["key"]
    assert ok(ada.post(path, same, seat=1)) == first
    assert ok(ada.post(path, same, seat=2))["game"]["winner"] == 0


def test_create_and_join_ignore_any_header_but_a_key(stack, ada):
    table = stack.api.create(ADA, OPEN, OPEN, public=True)
    for ada.key in (table.tokens[0], "nonsense"):
        assert "host" not in ada.create(ADA, BOB).game()
    assert "account" not in ok(ada.join(table, "Bob"))["game"]["players"][1]
    ada.key = "account_nonsense"
    assert refusal(ada.post("/v1/games", players=[ADA, BOB])) == refusal(ada.join(table)) == WRONG


def test_another_callers_repeat_is_refused(stack, ada, bob):
    headers, body = once(), {"players": [ADA, OPEN, OPEN], "public": True}
    created = ok(ada.post("/v1/games", headers, **body))
    assert ok(ada.post("/v1/games", headers, **body)) == created
    join = f"/v1/games/{created['game']['id']}/join"
    ok(ada.post(join, headers, name="Bob"))
    for path, sent in (("/v1/games", body), (join, {"name": "Bob"})):
        replies = bob.post(path, headers, **sent), stack.api.post(path, json=sent, headers=headers)
        assert set(map(refusal, replies)) == {(422, "idempotency_key_reused")}


def test_a_new_key_whose_reply_is_lost_loses_no_account(ada):
    table, headers, old = ada.create(ADA, BOB), once(), ada.key
    assert list(ada.post("/v1/account/key").json()["errors"]) == ["Idempotency-Key"]
    issued = ok(ada.post("/v1/account/key", headers))
    assert refusal(ada.get()) == refusal(ada.post("/v1/account/key", once())) == WRONG
    assert refusal(ada.post(f"{table.path}/roll", seat=0)) == WRONG
    assert ok(ada.post("/v1/account/key", headers)) == issued
    ada.key = old[:-1] + "AB"[old[-1] == "A"]
    assert refusal(ada.post("/v1/account/key", headers)) == WRONG
    ada.key = issued["key"]
    assert refusal(ada.post("/v1/account/key", headers)) == (422, "idempotency_key_reused")
    assert ok(ada.get()) == issued["account"]
    assert table.move("roll").is_success


def test_a_deleted_account_stays_gone_while_its_games_go_on(stack, ada, bob):
    table = ada.create(ADA, bob.asked(), rules={"target": 500})
    bob.join(table)
    stack.settle()
    headers, old = once(), ada.key
    ada.key = ok(ada.post("/v1/account/key", headers))["key"]
    assert ada.delete().status_code == 204
    table.play_out()
    stack.settle()
    stack.service.rebuilder.rebuild()
    assert {refusal(ada.get(tail)) for tail in LISTS} == {WRONG}
    ada.key = old
    assert refusal(ada.post("/v1/account/key", headers)) == WRONG
    left = {key.rpartition(b":")[2] for key in stack.dump() if ada.id.encode() in key}
    assert left == {b"tombstone"}
    assert {row["account"] for row in bob.standings()} == {None, bob.id}
    assert list(bob.post("/v1/games", players=[BOB, ada.asked()]).json()["errors"]) == [
        "players.1.account"
    ]


def test_an_account_that_never_plays_is_dropped_after_30_days(stack, ada, bob):
    ada.create(ADA, bob.asked())
    stack.settle()
    stack.clock.advance(30 * DAY - 1)
    assert stack.service.accounts.drop_unused() == 0
    stack.clock.advance(1)
    assert stack.service.accounts.drop_unused() == 1
    assert (ada.get().status_code, refusal(bob.get())) == (200, WRONG)
    stack.sweep()
    stack.settle()
    assert not [key for key in stack.dump(but=OUTBOX) if bob.id.encode() in key]


def test_a_key_reaches_no_log_no_event_and_no_store(fake):
    with capture_logs() as lines:
        stack = Stack(fake.link)
        ada = Holder(stack.api)
        table = ada.create(ADA, AI)
        secrets = [ada.key, ok(ada.post("/v1/account/key", once()))["key"]]
        ada.key = secrets[1]
        ada.post(f"{table.path}/resign", once())
        ada.get("/games", key=ada.key)
        stack.settle()
        everything = str([lines, table.events(), ada.notices(), stack.dump(), stack.redis.keys()])
    assert ada.id in everything
    assert not [key for key in secrets if key[-32:] in everything]


def test_creating_accounts_and_challenging_one_are_limited(fake):
    api = Stack(fake.link, GREED_RATE_LIMIT="accounts=3/hour,challenges=1/hour").api
    ada, bob, cy = (Holder(api) for _ in range(3))
    assert refusal(api.post("/v1/accounts", json={"name": "Di"})) == (429, "rate_limited")
    pairs = [(ada, bob), (ada, bob), (ada, cy), (bob, ada), (ada, ada), (ada, ada)]
    replies = [one.post("/v1/games", players=[ADA, other.asked()]) for one, other in pairs]
    assert [reply.status_code for reply in replies] == [201, 429, 201, 201, 201, 201]


def test_a_trusted_account_is_limited_by_its_key_and_higher(fake):
    club, other = Holder(fake.api), Holder(fake.api)
    node = Stack(fake.link, GREED_RATE_LIMIT="create=1/hour", GREED_TRUSTED_ACCOUNTS=f"{club.id},")

    def created(holder, address):
        holder.api = node.client(address)
        return holder.post("/v1/games", players=[ADA, BOB]).status_code

    assert [created(club, f"192.0.2.{n % 2}") for n in range(11)] == [201] * 10 + [429]
    assert [created(other, "192.0.2.0") for _ in range(2)] == [201, 429]
    other.key = other.key.replace(other.id, club.id)
    assert [created(other, "192.0.2.1") for _ in range(2)] == [401, 429]
    with pytest.raises(SetupError, match="GREED_TRUSTED_ACCOUNTS must be") as refused:
        read_settings({"GREED_TRUSTED_ACCOUNTS": club.key})
    assert club.key[-32:] not in str(refused.value)


def test_a_refused_create_or_join_changes_nothing(fake):
    ada, full = Holder(fake.api), fake.api.create(ADA, AI, public=True)
    before = fake.dump()
    refused = [
        ada.post(f"/v1/games/{'0' * 32}/join", name="Ada"),
        ada.post(f"{full.path}/join", name="Grace"),
        ada.post("/v1/games", players=[ADA, ADA]),
        ada.post("/v1/games", players=[ADA, {"kind": "open", "account": "0" * 32}]),
    ]
    assert [reply.status_code for reply in refused] == [404, 409, 422, 422]
    assert fake.dump() == before
