"""The checker finds each kind of breach in a real game's doctored history."""

from copy import deepcopy
from types import SimpleNamespace

import pytest

from greed.accounts.keys import account_keys
from greed.eventstore import OutboxEntry
from greed.eventstore.projections.processor import offer
from tests.faults.accounts import account_breaches
from tests.faults.fleet import seconds_of
from tests.faults.history import History, ai_waits, check, late_turns
from tests.faults.projections import projection_breaches
from tests.faults.webhooks import delivery_breaches
from tests.support.accounts import Holder
from tests.support.client import ADA, AI, OPEN
from tests.support.receiver import Received


@pytest.fixture
def played(fake):
    table = fake.api.create(ADA, AI, OPEN, rules={"target": 1000})
    table.join("Cy")
    table.play_out(lambda: (fake.clock.advance(8), fake.work()))
    log = table.events()
    told = [event for event in log[3:] if event.get("seat") != 1]
    return History(log[0]["commitment"], deepcopy(told), [(2, "Cy")], [deepcopy(log)]), log


def kinds(history, log):
    return {breach.kind for breach in check({"game": history}, {"game": log})}


def first(events, kind):
    return next(event for event in events if event["type"] == kind)


def test_a_true_history_passes(played):
    assert kinds(*played) == set()


@pytest.mark.parametrize(
    ("doctor", "breach"),
    [
        (lambda h: first(h.acknowledged, "dice_rolled").update(nonce="another"), "lost"),
        (lambda h: h.joined.append((2, "Dee")), "lost"),
        (lambda h: setattr(h, "commitment", "0" * 64), "lost"),
        (lambda h: h.acknowledged.remove(first(h.acknowledged, "dice_rolled")), "doubled"),
        (lambda h: h.joined.clear(), "doubled"),
        (lambda h: h.viewings[0].pop(5), "misviewed"),
        (lambda h: h.viewings[0].insert(5, h.viewings[0][5]), "misviewed"),
        (lambda h: h.viewings[0].pop(), "misviewed"),
    ],
)
def test_a_history_that_differs_from_the_log_fails(played, doctor, breach):
    history, log = played
    doctor(history)
    assert kinds(history, log) == {breach}


def test_a_log_that_has_lost_its_end_fails(played):
    history, log = played
    assert kinds(history, log[:4]) == {"lost", "unfinished", "misviewed"}


def test_a_log_that_breaks_the_rules_fails(played):
    history, log = played
    first(log, "turn_banked")["score"] += 50
    assert "illegal" in kinds(history, log)


def test_a_game_too_few_or_too_many_fails(played):
    history, log = played
    assert [breach.kind for breach in check({"game": history}, {})] == ["lost"]
    assert [breach.kind for breach in check({}, {"game": log})] == ["doubled"]


def test_a_projection_that_is_behind_or_has_failed_fails(fake, played):
    def found():
        return {breach.kind for breach in projection_breaches(fake.service, patience=0)}

    assert found() == {"behind", "unpacked"}
    fake.project()
    assert found() == set()
    offer(fake.service.outbox, fake.service.outbox.consumers[0], 0, b"damaged")
    assert found() == {"set aside"}


def test_a_turn_is_late_only_for_the_time_that_a_worker_and_redis_were_there(played):
    _, log = played
    began = seconds_of(log[0]["at"])

    def first_wait(staffed, outages):
        spans = [[(began + a, began + b) for a, b in given] for given in (staffed, outages)]
        wait = next(ai_waits({"game": log}, *spans))
        return wait[1:], len(late_turns([wait]))

    assert first_wait([(-1, 99), (1, 2)], []) == ((8, 8), 1)
    assert first_wait([(0, 3), (5, 99)], []) == ((8, 6), 1)
    assert first_wait([(4, 99)], []) == ((8, 4), 0)
    assert first_wait([(0, 99)], [(1, 4)]) == ((8, 5), 0)


def counted(redis, keys):
    """Return the fields by which the standings know which games they have counted."""
    return [field for field in redis.hkeys(keys.standings) if field.startswith(b"game:")]


@pytest.mark.parametrize(
    ("doctor", "breach"),
    [
        (lambda redis, keys: None, None),
        (
            lambda redis, keys: redis.zpopmax(keys.notices) and redis.decr(keys.notice_count),
            "misnoticed",
        ),
        (lambda redis, keys: redis.delete(keys.notice_marks), "misnoticed"),
        (lambda redis, keys: redis.hdel(keys.standings, *counted(redis, keys)), "miscounted"),
        (lambda redis, keys: redis.delete(keys.places), "miscounted"),
        (lambda redis, keys: redis.delete(keys.games), "mislisted"),
    ],
)
def test_what_an_account_lacks_or_has_twice_is_found(fake, doctor, breach):
    ada, bob = Holder(fake.api), Holder(fake.api, "Bob")
    table = ada.create(bob.asked(), AI)
    bob.join(table)
    table.move("resign")
    fake.settle()
    doctor(fake.redis, keys := account_keys(bob.id))
    if not (fake.redis.exists(keys.notice_marks) and counted(fake.redis, keys)):
        whole = OutboxEntry("game", table.id, 1, table.game()["version"], "", frozenset())
        for consumer in fake.service.outbox.consumers:
            consumer.consume(whole)
        fake.settle()
    assert {found.kind for found in account_breaches(fake.service)} == {breach} - {None}


@pytest.mark.parametrize(
    ("numbers", "ids", "sound"),
    [
        ([1, 2, 2, 3], "abbc", True),
        ([1, 3], "ac", False),
        ([1, 3, 2, 3], "acbc", False),
        ([1, 2, 2, 3], "abxc", False),
        ([1, 2, 3], "abb", False),
    ],
)
def test_a_notice_that_is_missing_out_of_order_or_renamed_is_found(numbers, ids, sound):
    got = [
        Received("/ada", {"webhook-id": message_id}, {"data": {"number": number}}, 0)
        for number, message_id in zip(numbers, ids, strict=True)
    ]
    due = [{"number": number} for number in (1, 2, 3)]
    breaches = list(delivery_breaches("ada", due, SimpleNamespace(accepted=got, attempts=got)))
    assert (not breaches) == sound
