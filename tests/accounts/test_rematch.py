from concurrent.futures import ThreadPoolExecutor

import pytest

from greed.games import commands
from greed.redis_link.errors import StoreUnavailable
from tests.support.accounts import Holder, member, once
from tests.support.client import ADA, AI, BOB, CY, Table, ok, refusal


def finished(table):
    for seat in list(table.tokens):
        if table.game()["status"] == "playing":
            table.move("resign", seat)
    return table


def following(table, reply):
    return Table(table.api, ok(reply) | {"invite": None})


def test_every_caller_gets_the_same_game_with_the_next_seat_first(stack):
    rules = {"target": 1000, "minimum_bank": 300}
    old = stack.api.create(ADA, BOB | {"ref": "b"}, AI, seed="x", rules=rules, turn_seconds=60)
    assert refusal(old.move("rematch")) == (409, "game_not_finished")
    assert refusal(old.get("/rematch")) == (404, "not_found")
    log = finished(old).events()
    stack.settle()

    new = following(old, old.move("rematch", 0))
    game = new.game()
    assert list(new.tokens) == [2]
    assert [(p["kind"], p.get("reserved")) for p in game["players"]] == [
        ("open", True),
        ("ai", None),
        ("human", None),
    ]
    assert (game["rematch_of"], game["public"], game["fairness"]["seeded"]) == (
        old.id,
        False,
        False,
    )
    assert (game["rules"], game["turn_seconds"]) == (old.game()["rules"], 60)
    assert ok(old.get("/rematch")) == game
    assert ok(old.move("rematch", 0)) == {"game": game, "tokens": []}
    assert refusal(new.join("Eve")) == (409, "game_full")

    started = ok(old.move("rematch", 1))
    assert [(p["name"], p["ref"]) for p in started["game"]["players"]] == [
        ("Bob", "b"),
        ("Claude", None),
        ("Ada", None),
    ]
    assert refusal(new.move("roll", token=old.tokens[1])) == (401, "token_invalid")
    assert new.move("roll", token=started["tokens"][0]["token"]).is_success
    assert ok(stack.api.post("/v1/replays", json=ok(new.get("/log"))))["game"] == new.game()
    assert old.events() == log


def test_two_calls_at_once_make_one_game(stack):
    with ThreadPoolExecutor(3) as pool:
        for _ in range(5):
            old = finished(stack.api.create(ADA, BOB, CY))
            replies = [ok(reply) for reply in pool.map(old.move, ["rematch"] * 3, range(3))]
            assert [reply["tokens"][0]["seat"] for reply in replies] == [2, 0, 1]
            game = ok(old.get("/rematch"))
            assert {reply["game"]["id"] for reply in replies} == {game["id"]}
            assert game["status"] == "playing"
    assert len(stack.service.store.log.stream_ids()) == 10


def test_a_repeat_gets_its_token_again_and_nobody_else_does(stack):
    old, key = finished(stack.api.create(ADA, BOB)), once()["Idempotency-Key"]
    assert list(old.move("rematch", key="plain").json()["errors"]) == ["Idempotency-Key"]
    first = ok(old.move("rematch", 0, key=key))
    assert refusal(old.move("rematch", 1, key=key)) == (422, "idempotency_key_reused")
    old.move("rematch", 1)
    assert ok(old.move("rematch", 0, key=key)) == first


def test_any_caller_completes_a_creation_that_broke_off(stack, ada, bob, monkeypatch):
    old = ada.create(ADA, bob.asked())
    bob.join(old)
    finished(old)

    def down(*_):
        raise StoreUnavailable("not answering")

    with monkeypatch.context() as patch:
        patch.setattr(stack.service.store, "append", down)
        assert ada.post(f"{old.path}/rematch").status_code == 503
    assert refusal(old.get("/rematch")) == (404, "not_found")
    game = ok(bob.post(f"{old.path}/rematch"))["game"]
    assert (game["host"], game["players"][1]["reserved"]) == (ada.id, True)


@pytest.mark.parametrize("by_key", [True, False])
def test_a_seat_keeps_its_account_whether_the_key_or_the_token_takes_it(stack, ada, bob, by_key):
    old = ada.create(ADA, bob.asked())
    bob.join(old)
    finished(old)
    stack.settle()
    assert refusal(Holder(stack.api).post(f"{old.path}/rematch")) == (403, "not_your_seat")
    new = following(old, bob.post(f"{old.path}/rematch") if by_key else old.move("rematch", 1))
    stack.settle()
    assert (ada.games(asked=True), ada.heard()[-1]) == ([new.id], ("challenged", 1, None))
    game = ok(old.move("rematch", 0))["game"]
    assert (game["host"], [p.get("account") for p in game["players"]]) == (bob.id, [bob.id, ada.id])
    ok(ada.post(f"{new.path}/resign"))
    stack.settle()
    assert (ada.games(asked=True), set(ada.games())) == ([], {old.id, new.id})
    assert [row["games"] for row in ada.standings() + bob.standings()] == [2] * 4


def test_a_challenged_account_may_join_a_rematch_like_any_game(ada):
    old = finished(ada.create(member("Ann"), member("Ben")))
    assert list(ada.post(f"{old.path}/rematch").json()["errors"]) == ["seat"]
    new = following(old, ada.post(f"{old.path}/rematch", seat=0))
    assert ok(ada.join(new, "Ben", ref="ben"))["game"]["status"] == "playing"


@pytest.mark.parametrize("who", ["asker", "asked"])
def test_a_rematch_is_called_off_or_declined(stack, who):
    old = finished(stack.api.create(ADA, BOB))
    new = following(old, old.move("rematch", 0))
    assert refusal(new.move("cancel", token=old.tokens[0])) == (401, "token_invalid")
    token = new.tokens[1] if who == "asker" else old.tokens[1]
    assert ok(new.move("cancel", token=token))["game"]["reason"] == "cancelled"
    assert refusal(old.get("/rematch")) == (404, "not_found")
    with ThreadPoolExecutor(2) as pool:
        replies = list(pool.map(old.move, ["rematch"] * 2, range(2)))
    again = ok(old.get("/rematch"))
    assert {ok(reply)["game"]["id"] for reply in replies} == {again["id"]} != {new.id}
    assert again["status"] == "playing"


def test_a_repeated_request_does_not_offer_a_cancelled_rematch_again(stack):
    old, key = finished(stack.api.create(ADA, BOB)), once()["Idempotency-Key"]
    first = old.move("rematch", 0, key=key)
    ok(following(old, first).move("cancel", 1))
    assert ok(old.move("rematch", 0, key=key)) == ok(first)
    assert refusal(old.get("/rematch")) == (404, "not_found")
    ok(old.move("rematch", 1))
    assert ok(old.move("rematch", 0, key=key)) == ok(first)
    assert ok(old.get("/rematch"))["status"] == "waiting"


def test_whoever_leaves_a_rematch_can_come_back(stack):
    old = finished(stack.api.create(ADA, BOB))
    new = following(old, old.move("rematch", 0))
    assert ok(new.move("resign", 1))["game"]["players"][1]["reserved"]
    assert refusal(new.join("Eve")) == (409, "game_full")
    assert ok(old.move("rematch", 0))["tokens"][0]["seat"] == 1


def test_people_who_share_a_key_each_join_their_own_seat(ada):
    old = finished(ada.create(ADA, BOB, CY))
    new = following(old, ada.post(f"{old.path}/rematch", seat=0))
    assert [ok(ada.join(new, name))["tokens"][0]["seat"] for name in ("Cy", "Bob")] == [1, 0]


def test_names_that_were_accepted_once_are_accepted_in_the_rematch(stack, monkeypatch):
    with monkeypatch.context() as older_tables:
        older_tables.setattr(commands, "check_recognisable", lambda *_: None)
        old = finished(stack.api.create(ADA, ADA | {"name": "ADA"}))
    ok(old.move("rematch", 0))
    assert ok(old.move("rematch", 1))["game"]["status"] == "playing"


def replace_key(stack, holder):
    stack.clock.advance(1)
    holder.key = ok(holder.post("/v1/account/key", once()))["key"]
    stack.clock.advance(1)


def test_a_token_from_before_a_keys_replacement_finishes_its_game_and_starts_none(stack, ada):
    old = ada.create(ADA, BOB)
    replace_key(stack, ada)
    old.play_turn()
    finished(old)
    assert refusal(old.move("rematch", 0)) == (403, "not_your_seat")
    assert refusal(old.get("/rematch")) == (404, "not_found")
    new = following(old, ada.post(f"{old.path}/rematch", seat=0))
    assert refusal(old.move("rematch", 1)) == (403, "not_your_seat")
    ok(ada.post(f"{old.path}/rematch", seat=1))
    ok(new.move("resign", 1))
    assert new.move("rematch", 1).is_success


def test_a_token_is_as_old_as_its_join(fake):
    ada, bob = Holder(fake.api), Holder(fake.api, "Bob")
    old = ada.create(ADA, bob.asked())
    replace_key(fake, bob)
    bob.join(old)
    assert finished(old).move("rematch", 1).is_success
    replace_key(fake, bob)
    assert [old.move("rematch", seat).status_code for seat in (1, 0)] == [403, 200]


def test_a_rematch_that_races_with_a_keys_replacement_gets_no_token(fake, monkeypatch):
    ada = Holder(fake.api)
    old, append = finished(ada.create(ADA, AI)), fake.service.store.append

    def replace_the_key_first(*arguments):
        monkeypatch.undo()
        replace_key(fake, ada)
        return append(*arguments)

    monkeypatch.setattr(fake.service.store, "append", replace_the_key_first)
    assert refusal(old.move("rematch", 0)) == (403, "not_your_seat")


@pytest.mark.parametrize(("new_name", "seated_as"), [("Adele", "Adele"), ("BOB", "Ada")])
def test_a_rematch_seats_a_renamed_account_under_its_new_name(fake, new_name, seated_as):
    ada, bob = Holder(fake.api), Holder(fake.api, "Bob")
    old = ada.create(ADA, CY, bob.asked())
    bob.join(old)
    finished(old)
    ok(ada.rename(new_name))
    new = following(old, old.move("rematch", 0))
    ok(bob.rename("Robert"))
    for seat in (1, 2):
        ok(old.move("rematch", seat))
    assert [player["name"] for player in new.game()["players"]] == ["Cy", "Robert", seated_as]
    assert ok(fake.api.post("/v1/replays", json=ok(new.get("/log"))))["game"] == new.game()
