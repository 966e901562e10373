"""`?states=true` gives the game after each event, so that a client need not fold the log."""

from concurrent.futures import ThreadPoolExecutor

from greed.api.routes import history
from greed.games.codec import GameCodec
from tests.support.client import ADA, BOB, ok, refusal
from tests.support.stack import Stack

EASY = {"kind": "ai", "level": "easy"}


def all_pages(table, **query):
    pages = [ok(table.get("/events", states="true", **query))]
    while pages[-1]["has_more"]:
        pages.append(
            ok(table.get("/events", states="true", after=pages[-1]["next_after"], **query))
        )
    return pages


def joined(pages, field):
    return [item for page in pages for item in page[field]]


def test_a_long_game_is_replayed_under_the_default_limits(fake, monkeypatch):
    table = fake.api.create(*[EASY] * 8, seed="long", rules={"target": 20_000})
    while (game := fake.service.queries.game(table.id)).turn:
        fake.service.games.act(table.id, game.turn.number)
    assert game.version > 2000

    decoded, decode = [], GameCodec.decode
    monkeypatch.setattr(GameCodec, "decode", lambda *args: decoded.append(1) or decode(*args))
    table.api = Stack(fake.link, GREED_RATE_LIMIT="on").api
    pages = all_pages(table)
    assert len(decoded) == game.version  # No page folds the earlier ones again.
    assert len(pages[0]["events"]) == 250
    assert joined(pages, "events") == table.events()

    table.api, states = fake.api, joined(pages, "states")
    assert [state["version"] for state in states] == list(range(1, game.version + 1))
    for version in (*range(1, game.version, 37), 250, 251, game.version):
        assert states[version - 1] == table.game(version=version)


def test_each_state_is_the_game_at_that_version_even_after_an_undo(stack):
    table = stack.api.create(ADA, BOB, real_dice=True)
    ok(table.move("record", points=500))
    ok(table.move("roll", 1, numbers=[1, 1, 5, 4, 4, 2]))
    ok(table.move("undo"))
    ok(table.move("correct", turn=1, points=600))
    ok(table.move("resign"))
    expected = [table.game(version=event["version"]) for event in table.events()]
    assert joined(all_pages(table, limit=3), "states") == expected
    stack.project()  # This packs the log.
    assert joined(all_pages(table), "states") == expected


def test_a_long_poll_brings_the_states_of_the_new_events(fake):
    table = fake.api.create(ADA, BOB)
    version = table.game()["version"]
    assert ok(table.get("/events", after=version, states="true", wait=0.01))["states"] == []
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(table.get, "/events", after=version, states="true", wait=30)
        moved = ok(table.move("roll"))
        page = ok(waiting.result())
    assert (page["events"], page["states"][-1]) == (moved["events"], moved["game"])
    assert len(page["states"]) == len(page["events"])


def test_states_are_left_out_unless_they_are_asked_for(fake):
    table = fake.api.create(ADA, BOB)
    assert "states" not in ok(table.get("/events"))
    assert "states" not in ok(table.get("/events", states="false"))
    assert "states" not in ok(fake.api.post("/v1/replays", json=ok(table.get("/log"))))
    assert refusal(table.get("/events", states="yes")) == (422, "invalid_request")


def test_a_saved_log_gives_the_same_states_in_pages(fake, monkeypatch):
    monkeypatch.setattr(history, "MAX_REPLAY_STATES", 10)
    table = fake.api.create(ADA, BOB, seed="greed", rules={"target": 1000})
    table.play_out()
    log, expected = ok(table.get("/log")), joined(all_pages(table), "states")
    for after in (0, 10, len(expected) - 1, len(expected) + 5):
        reply = fake.api.post("/v1/replays", params={"states": "true", "after": after}, json=log)
        assert ok(reply)["states"] == expected[after : after + 10]
