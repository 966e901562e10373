"""A request for each operation in the spec."""

import random
from functools import partial
from typing import Any
from uuid import uuid4

import msgspec

from benchmarks.interfaces.sample import ADA, AI, BOB, Call, Case, Sample
from greed import Table, wire
from tests.support.receiver import SECRET

_ROLL = [1, 5, 2, 3, 4, 4]


def _request(
    sample: Sample, method: str, path: str, body: object = None, key: str | None = None
) -> Call:
    """Return a call that sends the request, with the sample's account key unless given another."""
    headers = {
        "Authorization": f"Bearer {key or sample.client.key}",
        "Content-Type": "application/json",
        "Idempotency-Key": str(uuid4()),
    }
    content = None if body is None else msgspec.json.encode(body)
    return lambda: sample.http.request(
        method, path, content=content, headers=headers
    ).raise_for_status()


def _get(path: str) -> Case:
    def case(sample: Sample) -> Call:
        ids = {"long": sample.long_game.id, "league": sample.league_game.id}
        middle = sample.long_game.game.version // 2
        return _request(sample, "GET", path.format(account=sample.account_id, middle=middle, **ids))

    return case


def _post(sample: Sample, table: Table, action: str, **body: Any) -> Call:
    return _request(sample, "POST", f"/v1/games/{table.id}/{action}", body)


def _move(action: str, *, rolled: bool = False, **body: Any) -> Case:
    """Move in the game with real dice, at the start of a turn or after its first roll."""

    def case(sample: Sample) -> Call:
        table = sample.at_turn_start()
        turn = (table.roll(numbers=_ROLL) if rolled else table.game).turn
        assert turn
        return _post(sample, table, action, seat=turn.seat, **body)

    return case


def _bank(sample: Sample) -> Call:
    """Take back any earlier bank first, so that the game never ends."""
    step = sample.real_dice.refresh().undo
    if step and step.kind == "bank":
        sample.real_dice.undo()
    return _move("bank", rolled=True, set_aside=[1])(sample)


def _waiting(sample: Sample) -> Table:
    return sample.client.create_game(players=[BOB, {"kind": "open"}], public=True)


def _get_rematch(sample: Sample) -> Call:
    table = sample.short_finished_game()
    table.rematch()
    return _request(sample, "GET", f"/v1/games/{table.id}/rematch")


def _as_new_account(method: str, path: str, body: object = None, *, hooked: bool = False) -> Case:
    def case(sample: Sample) -> Call:
        key = sample.client.create_account(name="New").key
        if hooked:
            sample.client.set_webhook(token=key, **_webhook(sample))
        return _request(sample, method, path, body(sample) if callable(body) else body, key)

    return case


def _webhook(sample: Sample) -> dict[str, Any]:
    """The account has no notices, so nothing is sent to this URL."""
    return {"url": f"{sample.url}/unused", "secret": SECRET}


def _ruled(method: str) -> Case:
    def case(sample: Sample) -> Call:
        game_id = sample.league_game.id
        sample.client.set_ruling(game_id, void=True)
        body = {"winner": 1} if method == "PUT" else None
        return _request(sample, method, f"/v1/games/{game_id}/ruling", body)

    return case


def _advice(sample: Sample) -> Call:
    scores = [random.randrange(500, sample.rules["target"], 50) for _ in range(sample.seats)]
    body = {"scores": scores, "seat": 0, "numbers": _ROLL, "rules": sample.new_rules()}
    return _request(sample, "POST", "/v1/advice", body)


def _hint(sample: Sample) -> Call:
    sample.at_turn_start().roll(numbers=_ROLL)
    return _request(sample, "GET", f"/v1/games/{sample.real_dice.id}/hint")


def _with_new_rules(path: str, **body: Any) -> Case:
    return lambda s: _request(s, "POST", path, {"rules": s.new_rules(), **body})


ROUTES: dict[str, Case] = {
    "getHealth": _get("/healthz"),
    "getReadiness": _get("/readyz"),
    "getMetrics": _get("/metrics"),
    "getRules": _get("/v1/rules"),
    "listGames": _get("/v1/games"),
    "getGame": _get("/v1/games/{long}"),
    "getGame version": _get("/v1/games/{long}?version={middle}"),
    "getOwnSeats": _get("/v1/games/{league}/seats"),
    "listEvents": _get("/v1/games/{long}/events"),
    "listEvents states": _get("/v1/games/{long}/events?states=true&after={middle}"),
    "streamEvents": _get("/v1/games/{long}/stream"),
    "getLog": _get("/v1/games/{long}/log"),
    "replayLog": lambda s: _request(s, "POST", "/v1/replays", wire.to_json(s.long_game.log())),
    "getHint": _hint,
    "getAdvice": _advice,
    "getReview": lambda s: partial(s.client.get_review, s.long_game.id),
    "getStrategy": lambda s: partial(s.client.get_strategy, rules=s.new_rules()),
    "explainRules": _with_new_rules("/v1/rules/explain"),
    "scoreDice": _with_new_rules("/v1/score", numbers=_ROLL),
    "getAccount": _get("/v1/account"),
    "getPublicAccount": _get("/v1/accounts/{account}"),
    "listAccountGames": _get("/v1/account/games"),
    "listNotices": _get("/v1/account/notices"),
    "listStandings": _get("/v1/account/standings"),
    "listLeagueStandings": _get("/v1/games/{league}/standings"),
    "roll": _move("roll", numbers=_ROLL),
    "setAside": _move("set-aside", rolled=True, positions=[0]),
    "bank": _bank,
    "recordTurn": _move("record", points=0),
    "undo": _move("undo", rolled=True),
    "correctTurn": _move("correct", turn=1, points=0),
    "resign": lambda s: _post(s, s.client.create_game(players=[ADA, AI]), "resign"),
    "createGame": lambda s: _request(s, "POST", "/v1/games", {"players": [ADA, AI]}),
    "joinGame": lambda s: _post(s, _waiting(s), "join", name="Ada"),
    "cancelGame": lambda s: _post(s, _waiting(s), "cancel"),
    "rematch": lambda s: _post(s, s.short_finished_game(), "rematch", seat=0),
    "getRematch": _get_rematch,
    "setRuling": _ruled("PUT"),
    "getRuling": _ruled("GET"),
    "deleteRuling": _ruled("DELETE"),
    "createAccount": lambda s: _request(s, "POST", "/v1/accounts", {"name": "New"}),
    "renameAccount": lambda s: _request(s, "PATCH", "/v1/account", {"name": uuid4().hex}),
    "replaceKey": _as_new_account("POST", "/v1/account/key"),
    "deleteAccount": _as_new_account("DELETE", "/v1/account"),
    "setWebhook": _as_new_account("PUT", "/v1/account/webhook", _webhook),
    "getWebhook": _as_new_account("GET", "/v1/account/webhook", hooked=True),
    "deleteWebhook": _as_new_account("DELETE", "/v1/account/webhook", hooked=True),
}
