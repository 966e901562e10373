"""Every operation and every event, through the generated Python SDK."""

import importlib
import re
import sys
from uuid import uuid4

import httpx
import pytest

from tests.sdk.relay import from_a_later_release
from tests.support.client import ADA, BOB, ok
from tests.support.receiver import SECRET
from tests.support.sample_logs import sample_logs
from tests.support.spec import SPEC, operations
from tests.support.stack import Stack

pytestmark = pytest.mark.toolchain
OPERATIONS = operations()


@pytest.fixture(scope="module")
def package(python_checkout):
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(python_checkout.folder / "build/sdk-python")
        yield importlib.import_module("greed_client")
    for name in [name for name in sys.modules if name.partition(".")[0] == "greed_client"]:
        del sys.modules[name]


@pytest.fixture(scope="module")
def models(package):
    return importlib.import_module("greed_client.models")


class Sdk:
    """Calls the generated functions by operation id, on the service in this process."""

    def __init__(self, package, app):
        self.package = package
        self.options = {
            "base_url": "http://greed.test",
            "raise_on_unexpected_status": True,
            "httpx_args": {"transport": httpx.WSGITransport(app)},
        }
        self.called = set()

    def detailed(self, operation_id, *arguments, token=None, **named):
        self.called.add(operation_id)
        [tag] = OPERATIONS[operation_id]["tags"]
        name = re.sub("(?=[A-Z])", "_", operation_id).lower()
        client = (
            self.package.AuthenticatedClient(token=token, **self.options)
            if token
            else self.package.Client(**self.options)
        )
        module = importlib.import_module(f"greed_client.api.{tag}.{name}")
        return module.sync_detailed(*arguments, client=client, **named)

    def __call__(self, operation_id, *arguments, **named):
        reply = self.detailed(operation_id, *arguments, **named)
        assert reply.status_code in (200, 201), reply.content
        return reply.parsed


@pytest.fixture
def sdk(package, fake):
    return Sdk(package, Stack(fake.link, fake.clock, GREED_WEBHOOK_HOSTS="127.0.0.1").app)


def test_every_operation_works(sdk, models, fake):
    kind, face = models.PlayerKind, models.Face
    assert sdk("getHealth").status == sdk("getReadiness").status == "ok"
    assert "greed_request_seconds" in sdk("getMetrics")
    assert {rule.name: rule.default for rule in sdk("getRules").house_rules}["spare_dice"] is True
    assert sdk("scoreDice", body=models.ScoreRequest([face.G, face.D])).points == 150
    advice = sdk("getAdvice", body=models.Position([0, 0], 0, dice_left=6))
    assert [(move.set_aside, move.then) for move in advice.moves] == [(None, models.NextStep.ROLL)]
    card = sdk("getStrategy", body=models.StrategyRequest())
    assert [section.name for section in card.sections[:2]] == ["keep", "bank"]

    ada = models.PlayerRequest(kind.HUMAN, name="Ada")
    table = models.CreateGameRequest([ada, models.PlayerRequest(kind.OPEN)], public=True)
    waiting = sdk("createGame", body=table, idempotency_key=str(uuid4())).game
    assert sdk("listGames", status=models.GameStatus.WAITING, limit=5).games == [waiting]
    grace = models.JoinRequest("Grace")
    joined = sdk("joinGame", waiting.id, body=grace, idempotency_key=str(uuid4()))
    assert (joined.game.status, joined.tokens[0].seat) == (models.GameStatus.PLAYING, 1)

    table = models.CreateGameRequest([ada, models.PlayerRequest(kind.AI)], seed="Ada")
    created = sdk("createGame", body=table)
    game_id, token = created.game.id, created.tokens[0].token
    assert sdk("getOwnSeats", game_id, token=token).seats == [0]
    rolled = sdk("roll", game_id, token=token, idempotency_key="first")
    assert sdk("roll", game_id, token=token, idempotency_key="first") == rolled
    assert sdk("getHint", game_id).version == rolled.game.version
    best = rolled.game.turn.options[0]
    kept = sdk("setAside", game_id, token=token, body=models.SetAsideRequest(best.positions))
    assert kept.game.turn.phase == models.TurnPhase.ROLL_OR_BANK
    assert sdk("bank", game_id, token=token).game.players[0].score == best.points
    assert sdk("getGame", game_id, wait=1e-05).turn.seat == 1
    assert sdk("getGame", game_id, version=rolled.game.version) == rolled.game
    after = created.game.version
    assert sdk("listEvents", game_id, after=after, limit=1, wait=0.5).events == rolled.events
    assert sdk("listEvents", game_id, after=after, limit=1, states=True).states == [rolled.game]
    finished = sdk("resign", game_id, token=token).game
    assert (finished.turn, finished.winner) == (None, 1)

    etag = sdk.detailed("getGame", game_id).headers["ETag"]
    unchanged = sdk.detailed("getGame", game_id, if_none_match=etag)
    assert (unchanged.status_code, unchanged.parsed) == (304, None)
    assert sdk("streamEvents", game_id, after=after).count("data: ") == finished.version - after
    drained = sdk.detailed("streamEvents", game_id, last_event_id=str(finished.version))
    assert (drained.status_code, drained.parsed) == (204, None)
    pending = sdk.detailed("getReview", game_id)
    assert (pending.status_code, pending.parsed, pending.headers["Retry-After"]) == (202, None, "1")
    fake.work()
    assert sdk("getReview", game_id).decisions[0].played.then == models.NextStep.BANK
    assert sdk("replayLog", body=sdk("getLog", game_id)).game == finished

    again = sdk("rematch", game_id, token=token).game
    assert (again.rematch_of, sdk("getRematch", game_id)) == (game_id, again)
    use_a_scoring_table(sdk, models)
    use_real_dice(sdk, models)
    use_an_account(sdk, models, fake)
    assert sdk.called == OPERATIONS.keys()


def use_a_scoring_table(sdk, models):
    farkle = sdk("getRules").presets[1].rules
    assert farkle.scoring.alike["d"][0] == 1000
    sent_back = models.ExplainRequest(models.RulesRequest.from_dict(farkle.to_dict()))
    assert sdk("explainRules", body=sent_back).rules == farkle


def use_real_dice(sdk, models):
    players = [models.PlayerRequest(models.PlayerKind.HUMAN, name=name) for name in ("Ada", "Bob")]
    table = models.CreateGameRequest(players, real_dice=True, start=models.StartRequest([50, 0]))
    created = sdk("createGame", body=table)
    game_id, token = created.game.id, created.tokens[0].token
    roll = models.RollRequest(numbers=[1, 2, 2, 3, 4, 4])
    assert sdk("roll", game_id, token=token, body=roll).game.undo.kind == "roll"
    assert sdk("undo", game_id, token=token).events[0].back_to == created.game.version
    recorded = sdk("recordTurn", game_id, token=token, body=models.RecordRequest(450))
    assert recorded.game.players[0].score == 500
    corrected = sdk("correctTurn", game_id, token=token, body=models.CorrectRequest(1, 400))
    assert corrected.game.players[0].score == 450


def use_an_account(sdk, models, fake):
    kind = models.PlayerKind
    first = sdk("createAccount", body=models.CreateAccountRequest("Club"))
    key = sdk("replaceKey", token=first.key, idempotency_key=str(uuid4())).key
    assert sdk("getAccount", token=key) == first.account
    assert sdk("renameAccount", token=key, body=models.RenameAccountRequest("Pub")).name == "Pub"
    webhook = models.SetWebhookRequest("http://127.0.0.1/hook", SECRET)
    assert sdk("setWebhook", token=key, body=webhook) == sdk("getWebhook", token=key)
    assert sdk.detailed("deleteWebhook", token=key).status_code == 204
    ada = models.PlayerRequest(kind.HUMAN, name="Ada", ref="ada")
    bob = models.PlayerRequest(kind.OPEN, account=first.account.id, ref="bob")
    table = models.CreateGameRequest([ada, bob], league="Spring")
    declined, played = (sdk("createGame", token=key, body=table).game for _ in "12")
    assert sdk("cancelGame", declined.id, token=key).game.reason == "cancelled"
    sdk("joinGame", played.id, token=key, body=models.JoinRequest("Bob", ref="bob"))
    fake.settle()
    assert [game.id for game in sdk("listAccountGames", token=key, on_turn=True).games] == [
        played.id
    ]
    *_, last = (it for it in sdk("listNotices", token=key).notices if it.game_id == played.id)
    assert (last.type_, last.ref) == ("your_turn", "ada")
    sdk("resign", played.id, token=key, body=models.MoveRequest(seat=0))
    fake.settle()
    assert {row.ref: row.wins for row in sdk("listStandings", token=key).standings} == {
        "ada": 0,
        "bob": 1,
    }
    assert {row.name for row in sdk("listLeagueStandings", played.id).standings} == {"Ada", "Bob"}
    ruling = sdk("setRuling", played.id, token=key, body=models.RulingRequest(winner=0))
    assert (ruling.winner, sdk("getRuling", played.id)) == (0, ruling)
    assert sdk.detailed("deleteRuling", played.id, token=key).status_code == 204
    assert sdk("getPublicAccount", first.account.id).name == "Pub"
    assert sdk.detailed("deleteAccount", token=key).status_code == 204
    assert sdk.detailed("getAccount", token=key).parsed.code == "token_invalid"


def test_errors_are_problems(sdk, models, fake):
    table = fake.api.create(ADA, BOB)
    problems = [
        sdk.detailed("roll", table.id, token="wrong").parsed,
        sdk.detailed("getGame", "nothing").parsed,
        sdk.detailed("roll", table.id, token=table.tokens[1]).parsed,
        sdk.detailed("listEvents", table.id, limit=0).parsed,
    ]
    assert {type(problem) for problem in problems} == {models.Problem}
    assert [(problem.status, problem.code) for problem in problems] == [
        (401, "token_invalid"),
        (404, "game_not_found"),
        (409, "not_your_turn"),
        (422, "invalid_request"),
    ]
    assert problems[2].version == table.game()["version"]
    assert problems[3].errors["limit"] == ["Must be 1 to 1000."]


def test_each_event_has_its_own_class_and_the_log_can_be_sent_back(sdk, models):
    logs = [models.Log.from_dict(log) for log in sample_logs()]
    events = [event for log in logs for event in log.events]
    mapping = SPEC["components"]["schemas"]["Event"]["discriminator"]["mapping"]
    assert {(event.type_, type(event).__name__) for event in events} == {
        (kind, kind.title().replace("_", "")) for kind in mapping
    }
    assert not any(event.additional_properties for event in events)
    for log in logs:
        replay = sdk("replayLog", body=log)
        assert replay.game.version == len(log.events)
        assert replay.dice_verified is not bool(replay.game.real_dice)


def test_what_a_later_release_adds_is_kept(models, fake):
    table = fake.api.create(ADA, BOB)
    log = models.Log.from_dict(from_a_later_release(ok(table.get("/log"))))
    created, _, unknown = log.events
    assert (type(created), created["sparkle"]) == (models.GameCreated, {"level": 11})
    assert type(unknown) is models.UnknownEvent
    assert (unknown.type_, unknown.version, unknown["seat"]) == ("dice_polished", 3, 0)
