"""An account's games and notices, as the outbox brings them."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from unittest.mock import Mock

from greed.accounts.notices import notice_feed
from greed.auth import CredentialIssuer
from greed.eventstore import OutboxEntry
from greed.eventstore.live.feed import channel_of
from greed.eventstore.projections.dead_letters import DeadLetters
from greed.redis_link.errors import StoreError
from tests.support.accounts import Holder, member, once
from tests.support.client import ADA, AI, BOB, OPEN, ok, refusal
from tests.support.processes import eventually
from tests.support.stack import DAY, Stack


def test_games_are_listed_newest_first_by_every_filter(stack, ada, bob):
    def create(*players):
        stack.clock.advance(1)
        return ada.create(*players)

    hosted, asking = create(OPEN, OPEN), create(member("Ann"), bob.asked(ref="b"))
    anns_turn, done = create(member("Ann"), member("Ben")), create(member("Ben"), AI)
    theirs = create(bob.asked(), member("Ann"))
    bob.join(theirs)
    done.move("resign")
    stack.settle()
    for holder, query, wanted in [
        (ada, {}, [theirs, done, anns_turn, asking, hosted]),
        (ada, {"status": "waiting"}, [asking, hosted]),
        (ada, {"status": "playing"}, [theirs, anns_turn]),
        (ada, {"status": "finished", "ref": "ben"}, [done]),
        (ada, {"ref": "ann"}, [theirs, anns_turn, asking]),
        (ada, {"ref": "nobody: *"}, []),
        (ada, {"on_turn": True}, [anns_turn]),
        (ada, {"on_turn": True, "ref": "ben"}, []),
        (ada, {"on_turn": False, "status": "playing"}, [theirs]),
        (ada, {"on_turn": True, "status": "finished"}, []),
        (ada, {"asked": True}, []),
        (bob, {"asked": False}, [theirs]),
        (bob, {"asked": True}, [asking]),
        (bob, {"asked": True, "ref": "b"}, [asking]),
        (bob, {"asked": True, "ref": "c"}, []),
    ]:
        assert holder.games(**query) == [table.id for table in wanted], query
    first = ok(ada.get("/games", limit=3))
    rest = ok(ada.get("/games", cursor=first["next_cursor"]))
    assert [game["id"] for game in first["games"] + rest["games"]] == ada.games()
    assert rest["next_cursor"] is None
    assert list(ada.get("/games", on_turn="maybe").json()["errors"]) == ["on_turn"]


def test_a_game_that_is_left_comes_off_the_list(stack, ada):
    table = stack.api.create(OPEN, OPEN, public=True)
    ada.join(table)
    stack.settle()
    assert ada.games() == [table.id]
    table.move("resign")
    assert ada.games() == []
    stack.settle()
    assert not stack.redis.keys(f"*{ada.id}:games")


def test_notices_say_where_to_look(stack, ada, bob):
    table = ada.create(bob.asked(ref="b"), OPEN)
    bob.join(table, ref="b")
    table.join("Cy")
    table.play_turn()
    table.play_turn()
    table.move("resign")
    stack.settle()
    assert bob.heard() == [
        (kind, 0, "b")
        for kind in ("challenged", "game_started", "your_turn", "your_turn", "game_finished")
    ]
    assert ada.heard() == [("game_started", None, None), ("game_finished", None, None)]
    assert bob.notices()[1] == {
        "number": 2,
        "type": "game_started",
        "at": "2027-01-15T08:00:00.000Z",
        "game_id": table.id,
        "version": 4,
        "seat": 0,
        "ref": "b",
        "host": ada.id,
    }
    page = ok(bob.get("/notices", after=1, limit=2))
    assert (page["notices"], page["next_after"], page["has_more"]) == (bob.notices()[1:3], 3, True)
    assert ok(bob.get("/notices", after=5, wait=0.01)) == {
        "notices": [],
        "next_after": 5,
        "has_more": False,
    }


def test_notices_last_seven_days_and_keep_their_numbers(stack, ada):
    def expired(after):
        reply = ada.get("/notices", after=after)
        return refusal(reply) == (410, "cursor_expired") and reply.json()["next_after"]

    for days in (0, 4, 4):
        stack.clock.advance(days * DAY)
        ada.create(ADA, AI)
        stack.settle()
    assert [notice["number"] for notice in ada.notices()] == [3, 4, 5, 6]
    assert ada.notices(after=2) == ada.notices()
    assert expired(1) == expired(7) == 6
    stack.clock.advance(7 * DAY)
    stack.service.rebuilder.rebuild()
    assert ok(ada.get("/notices")) == {"notices": [], "next_after": 6, "has_more": False}
    assert expired(5) == 6


def test_one_long_poll_hears_of_any_game_until_its_key_is_replaced(stack, ada, bob):
    def listening():
        return stack.redis.pubsub_numsub(channel_of(stack.link, notice_feed(bob.id)))[0][1]

    with ThreadPoolExecutor(1) as pool:
        poll = pool.submit(bob.notices, wait=30)
        eventually(listening)
        table = ada.create(ADA, bob.asked())
        stack.settle()
        assert [notice["game_id"] for notice in poll.result(20)] == [table.id]

        eventually(lambda: not listening())
        poll = pool.submit(bob.get, "/notices", after=1, wait=30)
        eventually(listening)
        ok(bob.post("/v1/account/key", once()))
        ada.create(ADA, bob.asked())
        stack.settle()
        assert refusal(poll.result(20)) == (401, "token_invalid")


def test_a_second_delivery_or_a_rebuild_changes_nothing(stack, ada, bob):
    tables = [ada.create(ADA, bob.asked(), rules={"target": 500}) for _ in range(3)]
    bob.join(tables[0])
    bob.join(tables[1])
    tables[0].play_out()
    stack.settle()

    def seen():
        return [
            (who.games(), who.games(asked=True), who.notices(), who.standings())
            for who in (ada, bob)
        ]

    before = seen()
    for consumer in stack.service.outbox.consumers[1:]:
        consumer.consume(OutboxEntry("game", tables[0].id, 1, 4, "tag", frozenset()))
    stack.settle()
    assert seen() == before
    stack.redis.delete(*stack.redis.keys("*:account:*:games"))
    stack.service.rebuilder.rebuild()
    stack.settle()
    assert seen() == before


def test_a_worker_that_stalled_cannot_list_a_game_as_it_was(stack, ada, monkeypatch):
    table = ada.create(ADA, BOB)
    stale = stack.service.store.load(table.id)
    table.move("resign")
    stack.settle()
    with monkeypatch.context() as patch:
        patch.setattr(stack.service.store, "load", lambda _: replace(stale))
        stack.service.game_lists.projection.update(table.id)
    assert ada.games(status="finished") == [table.id]


def test_standings_outlive_retention_which_waits_for_them(stack, ada):
    table = ada.create(ADA, AI)
    table.move("resign")
    stack.project()
    stack.clock.advance(2 * DAY)
    keeper = Stack(stack.link, stack.clock, GREED_RETENTION_DAYS="1").service.retention
    assert keeper.remove_expired() == 0
    stack.settle()
    rows = ada.standings()
    assert keeper.remove_expired() == 1
    assert not stack.redis.keys(f"*{ada.id}:game*")
    stack.service.rebuilder.rebuild()
    assert (ada.games(), ada.standings(), len(rows)) == ([], rows, 2)


def test_a_long_poll_whose_account_is_deleted_is_told_so(stack, ada, bob, monkeypatch):
    ada.create(ADA, bob.asked())
    stack.settle()
    wait = stack.service.notices.wait

    def deleted_meanwhile(*arguments):
        stack.service.accounts.delete(bob.key)
        return wait(*arguments)

    monkeypatch.setattr(stack.service.notices, "wait", deleted_meanwhile)
    assert refusal(bob.get("/notices", after=1, wait=30)) == (401, "token_invalid")


def test_games_that_wait_for_the_standings_hold_up_no_others_in_retention(fake, monkeypatch):
    """All are in one partition, and the oldest have dead letters from a withdrawn permission."""
    stream_id = CredentialIssuer.stream_id
    monkeypatch.setattr(CredentialIssuer, "stream_id", lambda *of: "00" + stream_id(*of)[2:])
    ada, service = Holder(fake.api), fake.service
    for _ in range(21):
        ada.create(ADA, BOB).move("resign")
    with monkeypatch.context() as patch:
        patch.setattr(service.results, "_accounts_lacking", Mock(side_effect=StoreError("NOPERM")))
        fake.project()
    fake.clock.advance(1)
    fake.api.create(ADA, BOB).move("resign")
    fake.project()
    fake.clock.advance(2 * DAY)
    keeper = Stack(fake.link, fake.clock, GREED_RETENTION_DAYS="1").service.retention
    assert (DeadLetters(service.outbox).counts()["standings"], keeper.remove_expired()) == (21, 1)
    DeadLetters(service.outbox).retry()
    fake.settle()
    assert not any(DeadLetters(service.outbox).counts().values())
    assert [keeper.remove_expired() for _ in range(3)] == [20, 1, 0]


def test_retention_leaves_no_mark_with_an_account_that_left_the_game(stack, ada, bob):
    table = ada.create(ADA, OPEN, OPEN, public=True)
    bob.join(table)
    stack.settle()
    assert bob.games() == [table.id]
    ok(bob.post(f"{table.path}/resign"))
    ok(ada.post(f"{table.path}/cancel"))
    stack.settle()
    stack.clock.advance(2 * DAY)
    Stack(stack.link, stack.clock, GREED_RETENTION_DAYS="1").service.retention.remove_expired()
    assert stack.redis.keys("*:account:*:game*") == []


def test_retention_takes_a_game_off_a_list_whose_last_update_failed(stack, ada, monkeypatch):
    table = ada.create(ADA, BOB)
    stack.settle()
    table.move("resign")
    monkeypatch.setattr(
        stack.service.game_lists, "list_game", Mock(side_effect=StoreError("NOPERM"))
    )
    stack.settle()
    stack.clock.advance(2 * DAY)
    keeper = Stack(stack.link, stack.clock, GREED_RETENTION_DAYS="1").service.retention
    assert keeper.remove_expired() == 1
    assert stack.redis.keys("*:account:*:game*") == []
