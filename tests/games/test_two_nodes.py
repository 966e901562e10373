"""A node decides a move on its own copy of the game. A stale copy must never change a reply."""

import io
import random

import pytest

from greed.backup.exports import export_store, import_store
from greed.eventstore import Maintenance, recent
from greed.redis_link.urls import link_to
from tests.support.client import ADA, BOB, OPEN, ok, refusal
from tests.support.stack import Stack, memory_link

KEY = "3f0c52a1-b94e-4e68-b0c4-d2e9f1a6573c"


def on(node, table):
    table.api = node.api
    return table


def next_request(chance, game, sent):
    """A good move, or a repeat, or one that is out of turn, out of date or out of place."""
    turn, key = game["turn"], f"key-{len(sent)}"
    if sent and chance.random() < 0.2:
        action, seat, key, body = chance.choice(sent)
        return chance.choice([action, action, "roll"]), seat, key, body
    body = {"expected_version": game["version"] - chance.choice([0, 0, 0, 0, 1, 2])}
    if turn["options"] and chance.random() < 0.9:
        body["set_aside"] = turn["options"][0]["positions"]
    seat = turn["seat"] if chance.random() < 0.8 else 1 - turn["seat"]
    return chance.choice(["roll", "bank"]), seat, chance.choice([key, None]), body


@pytest.mark.parametrize("seed", range(2))
def test_two_nodes_reply_as_one_that_keeps_no_copy(stack, monkeypatch, seed):
    def play(nodes):
        chance, order, sent, replies = random.Random(seed), random.Random(seed), [], []
        nodes[0].api.headers["Idempotency-Key"] = KEY  # So that both runs get the same id.
        table = nodes[0].api.create(ADA, BOB, seed=str(seed), rules={"target": 1500})
        del nodes[0].api.headers["Idempotency-Key"]
        game = table.game()
        while game["turn"] and len(sent) < 80:
            action, seat, key, body = request = next_request(chance, game, sent)
            sent.append(request)
            reply = on(order.choice(nodes), table).move(action, seat, key, **body)
            replies.append((reply.status_code, reply.json()))
            if reply.is_success and reply.json()["game"]["version"] > game["version"]:
                game = reply.json()["game"]
        return replies

    with_copies = play([stack, Stack(stack.link, stack.clock)])
    monkeypatch.setattr(recent, "CAPACITY", 0)
    assert with_copies == play([Stack(memory_link(), stack.clock)])
    assert {status for status, _ in with_copies} >= {200, 409}


def test_a_token_that_another_node_cancelled_is_refused(stack):
    table = stack.api.create(ADA, BOB, OPEN)
    ok(on(Stack(stack.link, stack.clock), table).move("resign", 1))
    assert refusal(on(stack, table).move("resign", 1)) == (401, "token_invalid")


def test_a_game_that_was_removed_or_imported_again_is_played_as_it_is_stored(stack):
    table, other = stack.api.create(ADA, BOB, seed="greed"), Stack(stack.link, stack.clock).service
    export_store(other, export := io.BytesIO(), pytest.fail)
    rolled = ok(table.move("roll"))
    Maintenance(other.store).remove(table.id)
    export.seek(0)
    import_store(other, export)
    assert ok(table.move("roll")) == rolled
    Maintenance(other.store).remove(table.id)
    assert refusal(table.move("resign")) == (404, "game_not_found")


def test_a_failover_that_gave_the_version_to_another_move_is_noticed(redis_url):
    node = Stack(link_to(redis_url))
    table, other = node.api.create(ADA, BOB, seed="greed"), Stack(node.link, node.clock)
    replica = {key: node.redis.dump(key) for key in node.redis.keys("greed:*")}
    lost = ok(table.move("roll"))["game"]
    node.redis.flushall()
    for key, value in replica.items():
        node.redis.restore(key, 0, value)
    kept = ok(on(other, table).move("roll", nonce="other dice"))["game"]
    assert (kept["version"], kept["turn"]["roll"] != lost["turn"]["roll"]) == (
        lost["version"],
        True,
    )
    resigned = ok(on(node, table).move("resign"))
    assert resigned["game"] == on(other, table).game()
    assert table.events()[3]["faces"] == kept["turn"]["roll"]
