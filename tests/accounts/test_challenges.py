"""Reserved seats, cancelling, and what the lobby shows of them."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.accounts import Holder, member, once
from tests.support.client import ADA, AI, BOB, OPEN, ok, refusal
from tests.support.stack import Stack


def lobby(stack, **query):
    return [game["id"] for game in ok(stack.api.get("/v1/games", params=query))["games"]]


def test_a_reserved_seat_is_for_its_account_and_ref_alone(stack, ada, bob):
    table = ada.create(ADA, bob.asked(ref="7"), OPEN)
    game = table.game()
    assert (game["host"], game["players"][0]["account"]) == (ada.id, ada.id)
    assert game["players"][1]["reserved"] is True
    assert refusal(bob.join(table)) == (403, "invite_invalid")
    assert ok(table.join("Cy"))["tokens"][0]["seat"] == 2
    assert (
        refusal(table.join("Di"))
        == refusal(bob.join(table, invite=table.invite))
        == (409, "game_full")
    )
    seat = ok(bob.join(table, ref="7"))["game"]["players"][1]
    assert (seat["account"], seat["ref"], "reserved" in seat) == (bob.id, "7", False)
    assert ok(stack.api.post("/v1/replays", json=ok(table.get("/log"))))["game"] == table.game()


def test_the_seat_is_reserved_again_when_its_player_leaves(stack, ada, bob):
    table = ada.create(ADA, bob.asked(), OPEN)
    bob.join(table)
    stack.settle()
    assert (bob.games(), bob.games(asked=True)) == ([table.id], [])
    seat = ok(bob.post(f"{table.path}/resign"))["game"]["players"][1]
    assert (seat["reserved"], "account" in seat) == (True, False)
    stack.settle()
    assert (bob.games(), bob.games(asked=True)) == ([], [table.id])


@pytest.mark.parametrize(
    ("players", "field"),
    [
        ([ADA, OPEN | {"account": "0" * 32}], "players.1.account"),
        ([ADA, OPEN | {"account": "Bob"}], "players.1.account"),
        ([ADA, BOB | {"account": "0" * 32}], "players.1.account"),
        ([ADA, OPEN | {"ref": "x"}], "players.1.ref"),
        ([member("Ann"), member("Ben") | {"ref": "ann"}], "players.1.ref"),
    ],
)
def test_a_bad_challenge_is_refused_by_name(fake, players, field):
    assert list(Holder(fake.api).post("/v1/games", players=players).json()["errors"]) == [field]


def test_a_challenge_needs_a_key_and_a_member_has_one_seat(stack, ada):
    reply = stack.api.post("/v1/games", json={"players": [BOB, ada.asked()]})
    assert refusal(reply) == (401, "token_required")
    table = ada.create(member("Ann"), OPEN, public=True)
    assert list(ada.join(table, "Ann II", ref="ann").json()["errors"]) == ["ref"]


@pytest.mark.parametrize("who", ["host", "token", "challenged"])
def test_a_game_is_cancelled_before_its_start(stack, ada, bob, who):
    table = ada.create(ADA, bob.asked(), OPEN)
    table.join("Cy")
    path = f"{table.path}/cancel"
    assert (
        refusal(table.move("cancel", 2))
        == refusal(Holder(stack.api).post(path))
        == (403, "not_your_seat")
    )
    assert refusal(table.move("cancel", token="seat_x")) == (401, "token_invalid")
    cancel = {
        "host": lambda: ada.post(path, {"Idempotency-Key": "k"}),
        "token": lambda: table.move("cancel", key="k"),
        "challenged": lambda: bob.post(path, {"Idempotency-Key": "k"}),
    }[who]
    done = ok(cancel())
    assert [done["game"][name] for name in ("status", "reason", "winner")] == [
        "finished",
        "cancelled",
        None,
    ]
    assert ok(cancel()) == done
    assert refusal(ada.post(path)) == refusal(bob.join(table)) == (409, "game_finished")
    assert ok(stack.api.post("/v1/replays", json=ok(table.get("/log"))))["dice_verified"]
    assert refusal(ada.post(f"{table.path}/rematch")) == (409, "game_not_started")
    table.get("/review")
    stack.settle()
    assert table.get("/review").status_code == 200
    assert (bob.games(asked=True), ada.standings()) == ([], [])


def test_a_token_that_was_given_up_cancels_nothing(stack):
    table = stack.api.create(ADA, OPEN)
    table.move("resign")
    assert refusal(table.move("cancel")) == (401, "token_invalid")


def test_of_a_cancel_and_a_join_the_first_append_wins(ada, bob):
    with ThreadPoolExecutor(2) as pool:
        for _ in range(8):
            table = ada.create(ADA, bob.asked())
            joined, cancelled = (
                pool.submit(bob.join, table),
                pool.submit(ada.post, f"{table.path}/cancel"),
            )
            seen = refusal(joined.result()), refusal(cancelled.result()), table.game()["status"]
            assert seen in [
                ((200, None), (409, "game_started"), "playing"),
                ((409, "game_finished"), (200, None), "finished"),
            ]
    assert refusal(ada.post(f"{ada.create(ADA, AI).path}/cancel")) == (409, "game_started")


def test_the_lobby_leaves_out_games_that_a_stranger_cannot_usefully_join(stack, ada, bob):
    reserved = ada.create(ADA, bob.asked(), OPEN, public=True)
    deserted = stack.api.create(ADA, OPEN, public=True)
    empty = stack.api.create(OPEN, OPEN, public=True)
    assert set(lobby(stack)) == {reserved.id, deserted.id, empty.id}
    reserved.join("Cy")
    deserted.move("resign")
    assert lobby(stack) == lobby(stack, status="waiting") == [empty.id]
    bob.join(reserved)
    deserted.join("Di")
    assert lobby(stack, status="playing") == [reserved.id]
    assert set(lobby(stack, status="waiting")) == {deserted.id, empty.id}


def test_a_wait_for_one_seat_holds_until_its_turn(stack):
    table = stack.api.create(ADA, OPEN, {"kind": "human", "name": "Cy"})
    with ThreadPoolExecutor(2) as pool:
        second, third = (pool.submit(table.game, wait=30, seat=seat) for seat in (1, 2))
        table.join("Bob")
        table.play_turn()
        assert second.result(20)["turn"]["seat"] == 1
        assert not third.done()
        table.move("resign", 2)
        assert third.result(20)["players"][2]["resigned"]
    table.move("resign", 1)
    assert table.game(wait=30, seat=0)["status"] == "finished"
    assert list(table.get(wait=1, seat=3).json()["errors"]) == ["seat"]


def test_a_repeated_challenge_gets_its_first_reply_whatever_has_changed(fake):
    api = Stack(fake.link, GREED_RATE_LIMIT="challenges=1/hour").api
    ada, bob, request = Holder(api), Holder(api), once()
    assert refusal(ada.post("/v1/games", players=[bob.asked()])) == (422, "invalid_request")
    first = ok(ada.post("/v1/games", request, players=[ADA, bob.asked()]))
    assert ok(ada.post("/v1/games", request, players=[ADA, bob.asked()])) == first
    bob.delete()
    assert ok(ada.post("/v1/games", request, players=[ADA, bob.asked()])) == first


def test_anyone_at_the_table_is_told_that_a_cancel_is_late(stack, ada, bob):
    table = ada.create(ADA, bob.asked())
    bob.join(table)
    path = f"{table.path}/cancel"
    assert refusal(bob.post(path)) == refusal(table.move("cancel", 1)) == (409, "game_started")
    assert refusal(Holder(stack.api).post(path)) == (403, "not_your_seat")
