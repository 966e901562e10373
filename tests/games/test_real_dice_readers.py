"""Everything that reads games understands real dice, undo and the house rules' events."""

import json

from click.testing import CliRunner

from greed.cli.main import main
from tests.support.accounts import Holder
from tests.support.client import ADA, BOB, ok, refusal
from tests.support.format_1 import exported, from_export
from tests.support.sample_logs import sample_logs
from tests.support.stack import key_of

RULES = {"carry_over": True, "roll_hot_dice": True, "greed_out_penalty": 100, "target": 2000}


def game_with_an_undo(api):
    table = api.create(ADA, BOB, real_dice=True, rules=RULES, start={"scores": [500, 0]})
    ok(table.move("roll", numbers=[1, 1, 1, 5, 5, 5]))
    assert refusal(table.move("bank", set_aside=[0, 1, 2, 3, 4, 5])) == (409, "must_roll")
    turn = ok(table.move("bank", set_aside=[3, 4, 5]))["game"]["turn"]
    assert turn["carry"] == {"points": 500, "dice_left": 3}
    ok(table.move("roll", 1, carry_over=True, numbers=[1, 2, 3]))
    ok(table.move("bank", 1, set_aside=[0]))
    ok(table.move("undo"))
    return table


def finish(table):
    ok(table.move("bank", 1))
    ok(table.move("record", points=1000))
    return ok(table.move("record", 1, points=0))["game"]


def test_an_imported_game_can_be_undone_and_played_on(stack):
    table = game_with_an_undo(stack.api)
    game, (export, _) = table.game(), exported(stack)
    stack.redis.flushall()
    assert from_export(stack, export).added == 1
    assert table.game() == game
    assert ok(table.move("undo"))["game"]["turn"]["roll"] == ["d", "e_blue", "e_green"]


def test_a_packed_game_streams_every_event_and_reviews_those_that_stand(stack):
    table = game_with_an_undo(stack.api)
    game, events = finish(table), table.events()
    stack.project()
    assert stack.redis.type(key_of(table, "log")) == b"string"
    assert (table.game(), table.events()) == (game, events)
    with table.stream() as streamed:
        assert list(streamed) == events
    [undo] = [event for event in events if event["type"] == "move_undone"]
    table.get("/review")
    stack.work()
    reviewed = [moment["version"] for moment in ok(table.get("/review"))["timeline"]]
    undone = range(undo["back_to"] + 1, undo["version"] + 1)
    assert reviewed == [event["version"] for event in events if event["version"] not in undone]


def test_a_review_grades_the_answer_to_a_carry_over_from_a_position_for_advice(fake):
    table = fake.api.create(ADA, BOB, real_dice=True, rules={"carry_over": True})
    ok(table.move("roll", numbers=[1, 2, 3, 4, 5, 6]))
    ok(table.move("bank", set_aside=[0, 1, 2, 3, 4, 5]))
    ok(table.move("roll", 1, numbers=[1, 1, 2, 3, 4, 4]))
    ok(table.move("roll", 1, set_aside=[0], numbers=[1, 2, 3, 4, 4]))
    ok(table.move("roll", 1, set_aside=[0], numbers=[1, 2, 3, 4]))
    ok(table.move("roll", 1, set_aside=[0], numbers=[1, 5, 3]))
    ok(table.move("bank", 1, set_aside=[0, 1]))
    ok(table.move("roll", carry_over=True, numbers=[2]))
    rules = ok(table.move("resign"))["game"]["rules"]
    table.get("/review")
    fake.work()
    offers = [each for each in ok(table.get("/review"))["decisions"] if not each["roll"]]
    mistakes = [offer["played"]["mistake"] for offer in offers]
    assert mistakes == ["passed_carry_over", "took_carry_over"]
    for offer in offers:
        advice = ok(fake.api.post("/v1/advice", json={**offer["position"], "rules": rules}))
        assert advice["moves"] == [offer["best"], offer["played"]]


def test_an_undo_tells_the_player_whose_turn_it_is_again(fake):
    ada, bob = Holder(fake.api), Holder(fake.api, "Bob")
    table = ada.create(ADA, bob.asked(), real_dice=True)
    ok(bob.join(table))
    ok(table.move("record", points=100))
    fake.project()
    assert (ada.games(on_turn=True), bob.games(on_turn=True)) == ([], [table.id])
    version = ok(bob.post(f"{table.path}/undo"))["game"]["version"]
    fake.project()
    assert (ada.games(on_turn=True), bob.games(on_turn=True)) == ([table.id], [])
    assert (ada.notices()[-1]["type"], ada.notices()[-1]["version"]) == ("your_turn", version)


def test_a_key_with_several_seats_undoes_without_naming_one_and_a_stranger_cannot(fake):
    ada = Holder(fake.api)
    table = ada.create(ADA, BOB, real_dice=True)
    ok(table.move("record", points=100))
    assert refusal(Holder(fake.api, "Cy").post(f"{table.path}/undo")) == (403, "not_your_seat")
    assert ok(ada.post(f"{table.path}/undo"))["game"]["turn"]["number"] == 1


def test_real_dice_count_only_for_the_host_and_a_start_for_nobody(fake):
    ada, bob = Holder(fake.api), Holder(fake.api, "Bob")
    for fields in ({"real_dice": True}, {"start": {"scores": [0, 50]}}):
        table = ada.create(ADA, bob.asked(), **fields)
        ok(bob.join(table))
        ok(table.move("resign"))
    fake.settle()
    rows = {row["name"]: (row["games"], row["wins"]) for row in ada.standings()}
    assert (rows, bob.standings()) == ({"Ada": (1, 0), "Bob": (1, 1)}, [])


def test_replay_tells_the_game_and_never_calls_real_dice_verified():
    log = json.dumps(sample_logs()[1])
    told = CliRunner().invoke(main, ["replay", "-"], input=log).output
    for words in (
        "Turn 1: Player 1 (300 points)",
        "That costs 100 points, leaving 200",
        "carries over 100 points and 5 dice",
        "Player 1's roll of [D] [$] [R] [R] [Eg] is taken back",
        "real dice, so its rolls are taken on trust",
    ):
        assert words in told
    assert "commitment" not in told
    as_json = CliRunner().invoke(main, ["replay", "-", "--json"], input=log).output
    assert json.loads(as_json)["dice_verified"] is False
