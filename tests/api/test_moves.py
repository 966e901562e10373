"""Moves over HTTP: their replies, refusals, repeats and races."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.support.client import ADA, AI, BOB, CY, OPEN, ok, refusal
from tests.support.stack import Stack


@pytest.fixture
def table(stack):
    """Its first rolls are g r r g d e_blue, and g e_green g e_blue r g."""
    return stack.api.create(ADA, BOB, seed="greed")


def test_a_turn_step_by_step(table):
    turn = ok(table.move("roll"))["game"]["turn"]
    assert turn["roll"] == ["g", "r", "r", "g", "d", "e_blue"]
    assert turn["options"][0] == {
        "faces": ["g", "g", "d"],
        "positions": [0, 3, 4],
        "points": 200,
        "dice_left": 3,
        "can_bank": True,
    }
    assert [option["points"] for option in turn["options"]] == [200, 150, 100, 100, 50]
    turn = ok(table.move("set-aside", positions=[3]))["game"]["turn"]
    assert (turn["phase"], turn["roll"], turn["options"]) == ("roll_or_bank", None, [])
    assert (turn["kept"], turn["can_bank"]) == ([{"faces": ["g"], "points": 50}], True)
    rolled = ok(table.move("roll", nonce="abc"))["events"][0]
    assert (rolled["faces"], rolled["nonce"]) == (["e_green", "r", "g", "e_green", "dollar"], "abc")
    banked = ok(table.move("bank", set_aside=[2]))
    assert [e["type"] for e in banked["events"]] == [
        "dice_set_aside",
        "turn_banked",
        "turn_started",
    ]
    assert banked["game"]["players"][0]["score"] == 100
    assert banked["game"] == table.game()


def test_a_refused_move_changes_nothing_not_even_the_next_dice(stack):
    table = stack.api.create(ADA, BOB, seed="greed", rules={"minimum_bank": 500})
    assert not any(o["can_bank"] for o in ok(table.move("roll"))["game"]["turn"]["options"])
    before = stack.dump()
    assert [
        refusal(table.move("roll", nonce="x", key="k")),
        refusal(table.move("roll", set_aside=[1], nonce="x")),
        refusal(table.move("roll", set_aside=[0, 0])),
        refusal(table.move("bank", set_aside=[0])),
        refusal(table.move("roll", 1, set_aside=[0])),
        refusal(table.move("roll", set_aside=[0], expected_version=3)),
    ] == [
        (409, "wrong_phase"),
        (422, "not_scoring"),
        (422, "invalid_request"),
        (409, "bank_too_small"),
        (409, "not_your_turn"),
        (409, "stale_version"),
    ]
    assert stack.dump() == before
    rolled = ok(table.move("roll", set_aside=[0], key="k"))["events"][1]
    assert rolled["faces"] == ["g", "e_green", "g", "e_blue", "r"]


def at_once(count, send):
    barrier = Barrier(count)

    def racer(number):
        barrier.wait()
        return send(number)

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(racer, range(count)))


def test_of_several_moves_at_one_version_one_lands(table):
    replies = at_once(8, lambda n: table.move("roll", expected_version=3, nonce=str(n)))
    assert sorted(map(refusal, replies), key=str) == [(200, None)] + [(409, "stale_version")] * 7
    assert {r.json()["version"] for r in replies if r.status_code == 409} == {
        table.game()["version"]
    }
    assert table.types().count("dice_rolled") == 1


def test_racing_repeats_of_one_request_act_once(table):
    replies = at_once(8, lambda _: ok(table.move("roll", key="k")))
    assert replies == [replies[0]] * 8
    assert table.game()["version"] == 4


def test_racing_joins_each_get_their_own_seat(stack):
    table = stack.api.create(OPEN, OPEN, OPEN)
    replies = at_once(5, lambda n: table.join(f"Player {n}"))
    assert sorted(reply.status_code for reply in replies) == [200, 200, 200, 409, 409]
    assert [ok(table.move("resign", seat))["events"][0]["seat"] for seat in (2, 1)] == [2, 1]


def test_a_retried_roll_returns_the_same_dice_after_the_game_has_moved_on(stack, table):
    first = table.move("roll", key="k", expected_version=3)
    table.play_out()
    before = stack.dump()
    assert table.move("roll", key="k", expected_version=3, nonce=None).content == first.content
    assert refusal(table.move("roll", key="k")) == (422, "idempotency_key_reused")
    assert refusal(table.move("bank", key="k", expected_version=3)) == (
        422,
        "idempotency_key_reused",
    )
    assert stack.dump() == before


def test_a_key_is_scoped_to_its_seat(stack):
    table = stack.api.create(ADA, BOB, CY)
    assert [ok(table.move("resign", s, key="k"))["events"][0]["seat"] for s in (2, 1)] == [2, 1]


def test_a_token_moves_only_its_own_seat_in_its_own_game(stack, table):
    other = stack.api.create(ADA, BOB, seed="greed")
    assert refusal(table.move("roll", token=other.tokens[0])) == (401, "token_invalid")
    assert refusal(table.move("roll", token=table.tokens[1])) == (409, "not_your_turn")
    for header in ({}, {"Authorization": "Bearer"}, {"Authorization": f"Basic {table.tokens[0]}"}):
        reply = stack.api.post(f"{table.path}/roll", headers=header)
        assert refusal(reply) == (401, "token_required")
        assert reply.headers["WWW-Authenticate"] == "Bearer"
    assert table.game()["version"] == 3


def test_no_reply_about_a_live_game_holds_a_secret(stack, capsys):
    table = stack.api.create(ADA, AI, OPEN, public=True, rules={"target": 2000})
    credentials = [table.invite, table.tokens[0], ok(table.join("Bob"))["tokens"][0]["token"]]
    seen = []
    stack.api.event_hooks["response"] = [lambda r: seen.append(f"{r.headers}{r.read()}")]
    table.move("roll")
    for tail in ("", "/events", "/log", "/hint", "/review"):
        table.get(tail)
    table.get(version=1)
    table.move("roll", 2)
    stack.api.get("/v1/games")
    secret = table.play_out(stack.work)["fairness"]["secret"]
    assert hashlib.sha256(bytes.fromhex(secret)).hexdigest() == table.events()[0]["commitment"]
    assert not [
        text
        for text in seen
        if secret in text and '"status":"finished"' not in text and "game_finished" not in text
    ]
    assert table.game(version=5)["fairness"]["secret"] is None
    everywhere = f"{seen}{stack.dump()}{capsys.readouterr()}"
    assert not [credential for credential in credentials if credential in everywhere]


def test_two_nodes_serve_alternate_moves(stack, table):
    nodes = [stack.api, Stack(stack.link, stack.clock).api]
    game = table.game()
    while game["status"] == "playing":
        nodes.reverse()
        table.api = nodes[0]
        game = table.step(game, expected_version=game["version"])
    assert game["reason"] == "highest_score"


def test_a_late_move_is_refused_though_no_sweeper_has_run(stack):
    table = stack.api.create(ADA, BOB, seed="greed", turn_seconds=5)
    table.move("roll")
    stack.clock.advance(5.001)
    assert refusal(table.move("bank", set_aside=[0])) == (409, "not_your_turn")
    assert table.types()[-2:] == ["turn_timed_out", "turn_started"]


def test_a_finished_game_takes_no_more_moves(stack):
    table = stack.api.create(ADA, BOB, CY)
    table.move("resign", 1)
    assert refusal(table.move("resign", 1)) == (409, "already_resigned")
    assert ok(table.move("resign", 0))["game"]["winner"] == 2
    assert refusal(table.move("roll", 2)) == (409, "game_finished")


@pytest.mark.parametrize("action", ["roll", "resign", "cancel"])
def test_a_move_is_played_only_if_it_matches_the_etag(stack, action):
    table = stack.api.create(ADA, OPEN if action == "cancel" else BOB)
    etag, before = table.get().headers["ETag"], stack.dump()

    def send(if_match, key="k"):
        auth = {"Authorization": f"Bearer {table.tokens[0]}", "Idempotency-Key": key}
        return stack.api.post(f"{table.path}/{action}", headers=auth | {"If-Match": if_match})

    for wrong in ('"other"', "3", '"', '""', ","):
        assert refusal(send(wrong)) == (412, "precondition_failed")
    assert stack.dump() == before
    played = ok(send(f'"other", W/{etag}'))
    assert ok(send(etag)) == played
    assert refusal(send(etag, key="another")) == (412, "precondition_failed")
    assert send("*", key="another").status_code != 412
