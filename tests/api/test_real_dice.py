"""Games with real dice, over HTTP: entered rolls, recorded turns, undo and starting totals."""

from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import pytest

from greed.games import commands
from tests.support.client import ADA, AI, BOB, CY, OPEN, ok, refusal
from tests.support.stack import OUTBOX

ONE_ONE_FIVE = [1, 1, 5, 4, 4, 2]


def position(game):
    return {name: value for name, value in game.items() if name != "version"}


def types(reply):
    return [event["type"] for event in ok(reply)["events"]]


def scores(game):
    return [player["score"] for player in game["players"]]


def test_an_entered_roll_is_scored_the_same_as_faces_or_as_numbers(fake):
    faces = ["d", "d", "g", "r", "r", "e_blue"]
    for body in ({"numbers": ONE_ONE_FIVE}, {"faces": faces}):
        moved = ok(fake.api.create(ADA, BOB, real_dice=True).move("roll", **body))
        [rolled], best = moved["events"], moved["game"]["turn"]["options"][0]
        assert (rolled["faces"], rolled["entered"]) == (faces, True)
        assert (best["points"], best["faces"]) == (250, ["d", "d", "g"])


@pytest.mark.parametrize(
    ("action", "body", "says"),
    [
        ("roll", {}, "faces: This game uses real dice"),
        ("roll", {"numbers": [1, 1, 5]}, "numbers: This roll has 6 dice, but you entered 3"),
        ("roll", {"faces": ["g"]}, "faces: This roll has 6 dice, but you entered 1"),
        ("roll", {"numbers": [1] * 7}, "numbers: Must hold 1 to 6"),
        ("roll", {"numbers": [1, 1, 5, 4, 4, 7]}, "numbers.5: Must be 1 to 6"),
        ("roll", {"numbers": [0, 1, 5, 4, 4, 2]}, "numbers.0: Must be 1 to 6"),
        ("roll", {"faces": ["e"] * 6}, "faces.0: Must be one of"),
        ("roll", {"faces": ["g"] * 6, "numbers": [5] * 6}, "but not both"),
        ("record", {"points": 425}, "points: Must be a multiple of 50"),
        ("record", {"points": -50}, "points: Must be a multiple of 50, from 0"),
        ("record", {"points": 10**30}, "points: Must be a multiple of 50, from 0 to 100000"),
        ("record", {"points": "450"}, "points: Must be an integer"),
    ],
)
def test_a_bad_entry_is_explained_and_changes_nothing(fake, action, body, says):
    table = fake.api.create(ADA, BOB, real_dice=True)
    before = fake.dump(OUTBOX)
    reply = table.move(action, **body)
    assert refusal(reply) == (422, "invalid_request")
    assert says in reply.json()["detail"]
    assert fake.dump(OUTBOX) == before


def test_a_wrong_roll_does_not_keep_the_set_aside_that_came_with_it(fake):
    table = fake.api.create(ADA, BOB, real_dice=True)
    before = ok(table.move("roll", numbers=ONE_ONE_FIVE))["game"]
    reply = table.move("roll", set_aside=[0, 1], numbers=[1, 2, 3])
    assert "This roll has 4 dice" in reply.json()["detail"]
    assert table.game() == before


def test_nobody_chooses_their_dice_in_an_ordinary_game(fake):
    table = fake.api.create(ADA, BOB)
    assert refusal(table.move("roll", numbers=[1] * 6)) == (422, "invalid_request")
    assert refusal(table.move("roll", faces=["d"] * 6)) == (422, "invalid_request")
    assert refusal(table.move("record", points=5000)) == (409, "not_real_dice")
    assert table.game()["version"] == 3
    ok(table.move("roll"))
    assert refusal(table.move("undo")) == (409, "not_real_dice")


def test_a_recorded_turn_follows_the_least_bank_and_the_final_round(fake):
    table = fake.api.create(ADA, BOB, real_dice=True, rules={"opening_score": 500})
    assert refusal(table.move("record", points=450)) == (409, "bank_too_small")
    assert refusal(table.move("record", 1, points=500)) == (409, "not_your_turn")
    assert types(table.move("record", points=0)) == ["turn_recorded", "greeded_out", "turn_started"]
    assert "final_round_started" in types(table.move("record", 1, points=5000))
    ok(table.move("roll", numbers=ONE_ONE_FIVE))
    assert refusal(table.move("record", points=500)) == (409, "wrong_phase")
    ok(table.move("undo"))
    game = ok(table.move("record", points=5000))["game"]
    assert (game["winner"], "undo" in game) == (1, False)
    assert refusal(table.move("undo")) == (409, "game_finished")
    replayed = ok(fake.api.post("/v1/replays", json=ok(table.get("/log"))))
    assert replayed == {"game": game, "dice_verified": False}


def test_undo_goes_back_step_by_step_and_the_log_keeps_everything(stack):
    table = stack.api.create(ADA, BOB, real_dice=True)
    ok(table.move("roll", numbers=ONE_ONE_FIVE))
    ok(table.move("roll", set_aside=[0, 1], numbers=[5, 2, 3, 4]))
    ok(table.move("bank", set_aside=[0]))
    ok(table.move("record", 1, points=400))
    log, steps = table.events(), []
    while step := table.game().get("undo"):
        steps.append((step["kind"], step["seat"], step["points"]))
        moved = ok(table.move("undo", 1))
        [event] = moved["events"]
        assert (event["seat"], event["step"]) == (1, step)
        assert position(moved["game"]) == position(table.game(version=event["back_to"]))
        assert table.game(version=event["version"]) == moved["game"]
    assert steps == [
        ("record", 1, 400),
        ("bank", 0, 250),
        ("set_aside", 0, 50),
        ("roll", 0, 0),
        ("set_aside", 0, 200),
        ("roll", 0, 0),
    ]
    assert refusal(table.move("undo")) == (409, "nothing_to_undo")
    assert table.events()[: len(log)] == log


def test_undo_stops_at_a_resignation_and_the_resigned_may_still_ask(fake):
    table = fake.api.create(ADA, BOB, CY, real_dice=True)
    ok(table.move("record", points=100))
    ok(table.move("resign", 2))
    ok(table.move("record", 1, points=200))
    assert scores(ok(table.move("undo", 2))["game"]) == [100, 0, 0]
    assert refusal(table.move("undo")) == (409, "nothing_to_undo")


def test_two_devices_that_undo_together_take_back_one_step(stack):
    table = stack.api.create(ADA, BOB, real_dice=True)
    ok(table.move("record", points=100))
    seen = ok(table.move("record", 1, points=200))["game"]["version"]
    with ThreadPoolExecutor() as pool:
        replies = pool.map(lambda seat: table.move("undo", seat, expected_version=seen), (0, 1))
    assert sorted(map(refusal, replies)) == [(200, None), (409, "stale_version")]
    assert scores(table.game()) == [100, 0]


def test_an_undo_that_is_sent_again_acts_once(fake):
    table = fake.api.create(ADA, BOB, real_dice=True)
    ok(table.move("record", points=100))
    ok(table.move("record", 1, points=200))
    assert ok(table.move("undo", key="k" * 32)) == ok(table.move("undo", key="k" * 32))
    assert scores(table.game()) == [100, 0]


def test_an_ai_turn_is_undone_with_the_step_before_it_and_gets_new_dice(fake):
    table = fake.api.create(ADA, AI, real_dice=True, seed="table")
    start, first_rolls = table.game(), set()
    for _ in range(4):
        version = ok(table.move("record", points=100))["game"]["version"]
        fake.work()
        roll = table.events()[version]
        assert (roll["seat"], "entered" in roll) == (1, False)
        first_rolls.add(tuple(roll["faces"]))
        assert position(ok(table.move("undo"))["game"]) == position(start)
    assert len(first_rolls) == 4
    ok(table.move("resign"))
    ok(fake.api.post("/v1/replays", json=ok(table.get("/log"))))


def test_an_ai_turn_that_is_queued_during_an_undo_is_not_played(fake):
    table = fake.api.create(ADA, AI, real_dice=True)
    ok(table.move("record", points=100))
    undone = ok(table.move("undo"))["game"]
    fake.work()
    assert table.game() == undone


@pytest.mark.parametrize("entered_again", [False, True])
def test_an_ai_turn_that_is_running_during_an_undo_is_decided_again(stack, entered_again):
    table = stack.api.create(ADA, AI, real_dice=True)
    ok(table.move("record", points=100))
    choose, seen = commands.next_action, []

    def interrupted(game):
        seen.append(game.players[0].score)
        if len(seen) == 1:
            ok(table.move("undo"))
            if entered_again:
                ok(table.move("record", points=900))
        return choose(game)

    with patch.object(commands, "next_action", interrupted):
        stack.service.games.act(table.id, 2)
    game = table.game()
    assert (game["turn"]["number"], scores(game)[0]) == ((3, 900) if entered_again else (1, 0))
    assert seen[-1] == (900 if entered_again else 100)
    assert ok(stack.api.post("/v1/replays", json=ok(table.get("/log"))))["game"] == game


def test_an_undo_late_in_a_game_reads_only_a_few_events(fake):
    table = fake.api.create(ADA, BOB, real_dice=True)
    for turn in range(40):
        ok(table.move("record", turn % 2, points=50))
    codec = fake.service.store.aggregate.events
    for _ in range(40):
        with patch.object(codec, "decode", wraps=codec.decode) as decode:
            ok(table.move("undo"))
        assert decode.call_count < 20
    assert scores(table.game()) == [0, 0]


def test_a_game_starts_from_given_totals_and_a_rematch_drops_them(fake):
    start = {"scores": [4000, 4000], "seat": 1}
    table = fake.api.create(ADA, OPEN, real_dice=True, start=start)
    ok(table.join("Leaver"))
    game = table.game()
    assert (scores(game), game["turn"]["seat"], game["start"]) == ([4000, 4000], 1, start)
    ok(table.move("resign"))
    again = ok(table.move("rematch"))["game"]
    assert (scores(again), again["real_dice"], "start" in again) == ([0, 0], True, False)


def test_a_seat_keeps_its_starting_total_when_its_player_leaves(fake):
    table = fake.api.create(ADA, OPEN, OPEN, start={"scores": [50, 100, 150]})
    ok(table.join("Leaver"))
    assert scores(ok(table.move("resign", 1))["game"]) == [50, 100, 150]


@pytest.mark.parametrize(
    ("fields", "wrong"),
    [
        ({"real_dice": True, "turn_seconds": 60}, "turn_seconds"),
        ({"start": {"scores": [0, 0, 0]}}, "start.scores"),
        ({"start": {"scores": [0, 5000]}}, "start.scores.1"),
        ({"start": {"scores": [25, 0]}}, "start.scores.0"),
        ({"start": {"scores": [-50, 0]}}, "start.scores.0"),
        ({"start": {"seat": 2}}, "start.seat"),
    ],
)
def test_a_bad_setup_names_its_field(fake, fields, wrong):
    reply = fake.api.post("/v1/games", json={"players": [ADA, BOB], **fields})
    assert (reply.status_code, list(reply.json()["errors"])) == (422, [wrong])
