"""Sends generated requests, valid and invalid, to real games and accounts on a local server.

For a longer run: GREED_FUZZ_SEED=7 GREED_FUZZ_EXAMPLES=500 pytest --timeout 0 <this file>
"""

import os
from collections import Counter, defaultdict
from copy import deepcopy
from itertools import count
from uuid import uuid4

import pytest
import schemathesis
from schemathesis.engine import events, from_schema

from greed.rules.dice import SecretDice
from tests.support.accounts import Holder
from tests.support.client import ADA, AI, BOB, OPEN, Client, ok
from tests.support.processes import Server, eventually
from tests.support.receiver import SECRET, Receiver
from tests.support.spec import operations

SETTINGS = {
    "seed": int(os.environ.get("GREED_FUZZ_SEED", "1")),
    "continue-on-failure": True,
    "request-timeout": 60,
    "suppress-health-check": ["all"],
    "phases": {"stateful": {"enabled": False}},
    "generation": {
        "max-examples": int(os.environ.get("GREED_FUZZ_EXAMPLES", "20")),
        "database": "none",
        "no-shrink": True,
        "with-security-parameters": False,
    },
    "checks": {
        # The rules refuse much that fits the schema, such as a bank before any roll.
        "positive_data_acceptance": {"enabled": False},
        # It expects a refusal of every token but its own, and here the tokens are real.
        "ignored_auth": {"enabled": False},
        # Without 409, which would mean that an invalid request had got as far as the rules.
        "negative_data_rejection": {"expected-statuses": [400, 404, 405, 413, 415, 422]},
    },
}
# Any of the first six dice may be set aside, so that generated positions are often legal.
ALL_SCORING = next(
    seed
    for seed in map(str, count())
    if set(SecretDice.from_seed(seed).roll(0, "", 6)) <= {"g", "d"}
)
STATES = ("waiting", "started", "rolled", "kept", "finished")
MESSAGE = {
    "required": ["id", "data"],
    "properties": {
        "data": {
            "contentMediaType": "application/json",
            "contentSchema": {"$ref": "#/components/schemas/Event"},
        }
    },
}


class Games:
    """One game in each state. A refusal changes nothing, so each serves until a move succeeds."""

    def __init__(self, api, webhook_url):
        self.api = api
        self.holder = Holder(api)
        self.webhook = {"url": webhook_url, "secret": SECRET}
        self.tables = {}
        self.sent = Counter()
        self.statuses = defaultdict(Counter)
        eventually(lambda: self.table("finished").get("/review").status_code == 200)
        ok(self.holder.create(ADA, AI).move("resign"))
        eventually(self.holder.standings)

    def table(self, state):
        if state not in self.tables:
            self.tables[state] = self._new(state)
        return self.tables[state]

    def _new(self, state):
        if state == "waiting":
            return self.holder.create(ADA, OPEN, public=True)
        if state == "recorded":
            table = self.holder.create(ADA, BOB, real_dice=True)
            for seat in (0, 1):
                ok(table.move("record", seat, points=100))
            return table
        table = self.holder.create(
            ADA, BOB, seed=ALL_SCORING, rules={"target": 1000}, league="fuzz"
        )
        if state in ("rolled", "kept"):
            ok(table.move("roll"))
        if state == "kept":
            ok(table.move("set-aside", positions=[0]))
        if state == "finished":
            table.play_out()
            ok(table.move("rematch"))
        return table

    def aim(self, case):
        """Choose the request's game and credential. Two in three valid ones get a suitable game."""
        name, valid = _name(case), case.meta.generation.mode.is_positive
        self.sent[name] += valid
        lap, place = divmod(self.sent[name], 3)
        state = _suited_state(name, case.body)
        if valid and place == 0:
            state = (None, *STATES)[lap % (len(STATES) + 1)]
        elif valid and isinstance(case.body, dict):
            _make_plausible(name, case)
        # Only a finished game ends a stream, and answers every long poll at once.
        if name == "streamEvents" or "wait" in case.query:
            state = "finished"
        if name == "listNotices" and valid and "wait" in case.query:
            case.query["after"] = 0
        if name == "setWebhook" and valid and place:
            case.body = self.webhook
        if name == "getWebhook" and valid and place:
            ok(self.api.put("/v1/account/webhook", json=self.webhook, headers=self.holder.auth))
        if name == "getPublicAccount" and state:
            case.path_parameters["account_id"] = self.holder.id
        if name == "getRuling" and valid and place:
            ok(self.holder.rule(self.table(state), void=True))
        if case.path.startswith("/v1/account") or name == "createGame":
            if state or name == "createGame":
                spent = name in ("replaceKey", "deleteAccount")
                case.headers.update((Holder(self.api) if spent else self.holder).auth)
            if valid and name in ("createAccount", "replaceKey"):
                case.headers["Idempotency-Key"] = str(uuid4())
        if state and "game_id" in case.path_parameters:
            table = self.table(state)
            case.path_parameters["game_id"] = table.id
            by_key = lap % 2 and isinstance(case.body, dict) and case.body.get("seat") is not None
            needs_key = name in ("joinGame", "setRuling", "deleteRuling")
            credential = self.holder.key if by_key or needs_key else table.tokens[0]
            case.headers["Authorization"] = f"Bearer {credential}"

    def note(self, case, response):
        if case.method.upper() == case.operation.method.upper():
            self.statuses[_name(case)][response.status_code] += 1
        changed = case.method.upper() == "POST" and _name(case) != "rematch"
        if changed and response.status_code == 200:
            moved = case.path_parameters.get("game_id")
            self.tables = {state: it for state, it in self.tables.items() if it.id != moved}


def _suited_state(name, body):
    if name in ("roll", "bank"):
        return "rolled" if isinstance(body, dict) and body.get("set_aside") else "kept"
    if name in ("recordTurn", "correctTurn", "undo"):
        return "recorded"
    if name in ("joinGame", "cancelGame"):
        return "waiting"
    return {"setAside": "rolled", "resign": "kept", "getHint": "rolled"}.get(name, "finished")


def _make_plausible(name, case):
    """Meets the conditions between fields, which a schema does not state and chance seldom hits."""
    body = case.body = deepcopy(case.body)
    body.pop("expected_version", None)
    if name != "getAdvice" and body.get("seat"):
        body["seat"] = 0
    if name in ("createGame", "joinGame", "rematch"):
        case.headers["Idempotency-Key"] = str(uuid4())
    if name == "roll":
        for field in ("faces", "numbers", "carry_over"):
            body.pop(field, None)
    if name == "correctTurn":
        body |= {"turn": 1, "points": 150}
    if name == "setRuling":
        case.body = {"void": True} if body.get("void") else {"winner": 1}
    if name == "joinGame":
        body["ref"] = body.get("ref") or "guest"
    if name == "createGame" and body.get("rules"):
        body["rules"].pop("scoring", None)
    if name == "createGame":
        for field in ("seed", "start", "turn_seconds" if body.get("real_dice") else "real_dice"):
            body.pop(field, None)
        body["players"] = [
            {"kind": "human", "name": f"{seat}{player.get('name') or ''}", "ref": player.get("ref")}
            if player["kind"] == "human"
            else {"kind": player["kind"]}
            for seat, player in enumerate(body["players"])
        ]
    if name == "getAdvice":
        case.body = {
            "scores": [score % 5000 for score in body["scores"]],
            "seat": body["seat"] % len(body["scores"]),
            "turn_points": 1000 + (body.get("turn_points") or 0) % 10_000,
            **({"roll": body["roll"]} if body.get("roll") else {"dice_left": 6}),
        }


def _with_full_schemas(spec):
    """Add two schemas that the spec gives only as text, because they would break SDK generators."""
    stream = spec["paths"]["/v1/games/{game_id}/stream"]["get"]["responses"]["200"]
    stream["content"]["text/event-stream"] = {"schema": MESSAGE}
    posts = [path["post"] for path in spec["paths"].values() if "post" in path]
    for body in (post["requestBody"] for post in posts if not post["requestBody"]["required"]):
        assert "`null`" in body["description"]
        content = body["content"]["application/json"]
        content["schema"] = {"anyOf": [content["schema"], {"type": "null"}]}
    return spec


def _name(case):
    return case.operation.definition.raw["operationId"]


def _faults(event):
    if isinstance(event, events.NonFatalError | events.FatalError):
        yield repr(event)
    if isinstance(event, events.ScenarioFinished):
        for checks in event.recorder.checks.values():
            for failed in (check.failure_info for check in checks if check.failure_info):
                yield f"{failed.failure}\n{failed.code_sample}"


@pytest.mark.processes
def test_generated_requests_find_no_fault_and_no_mismatch(tmp_path, monkeypatch, request):
    monkeypatch.chdir(tmp_path)
    # A server of its own, since the AI games that this creates would hold up other tests.
    with (
        Receiver() as receiver,
        Server(tmp_path, GREED_WEBHOOK_HOSTS=receiver.host) as server,
        Client(server.url) as api,
    ):
        games = Games(api, receiver.url)
        spec = _with_full_schemas(ok(api.get("/openapi.json")))
        config = schemathesis.Config.from_dict({**SETTINGS, "base-url": server.url})
        schema = schemathesis.openapi.from_dict(spec, config=config)

        @schemathesis.hook
        def before_call(context, case, kwargs):
            games.aim(case)

        request.addfinalizer(lambda: schemathesis.hooks.unregister(before_call))

        @schema.hook
        def after_call(context, case, response):
            games.note(case, response)

        faults = [fault for event in from_schema(schema).execute() for fault in _faults(event)]
        logged = [line for line in server.output().splitlines() if '"level": "error"' in line]

    for name, statuses in games.statuses.items():
        print(name, dict(sorted(statuses.items())))
    assert not faults, "\n\n".join(faults)
    assert not logged
    for name in operations():
        statuses = games.statuses[name]
        assert any(statuses[status] for status in (200, 201, 204)), name
    for move in ("roll", "setAside", "bank", "resign", "recordTurn", "undo"):
        assert {200, 401, 409, 422} <= games.statuses[move].keys(), move
