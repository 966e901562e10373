"""Example requests and replies for the spec. The real rules play them, so they stay correct."""

from http import HTTPStatus
from typing import Any

import msgspec

from greed.accounts.credentials import PREFIX
from greed.accounts.events import Account
from greed.accounts.notices import NoticePage, notices_of
from greed.accounts.results.rows import Tally
from greed.accounts.results.standings import Standing
from greed.accounts.views import account_view, notices_view, standing_view
from greed.ai.levels import DEFAULT_LEVEL
from greed.api.problems import CODES, Problem, invalid_fields
from greed.games.codec import entry_to_json
from greed.games.replay import LOG_FORMAT
from greed.games.views import game_view
from greed.rules.actions import (
    Action,
    Bank,
    Cancel,
    Create,
    Join,
    NewPlayer,
    Play,
    Record,
    Resign,
    Roll,
    SetAside,
    Undo,
)
from greed.rules.decide import Decision, create, decide
from greed.rules.dice import SecretDice
from greed.rules.rematch import next_seat, rematch
from greed.wire.base import ACCOUNT_ID, GAME_ID

DICE = SecretDice.from_seed("Ada")

_START = 1_769_882_645_123
_ADA = NewPlayer("human", "Ada")
_GRACE = NewPlayer("human", "Grace")
_REMATCH_ID = "e90b6d1f48a74c3d92f5a0c87b3e6d14"
_TOKEN = "seat_" + "x" * 32
_THREE_DOLLARS_AND_A_D = (0, 1, 3, 4)


def bodies() -> tuple[dict[str, Any], dict[str, Any]]:
    """Return the example requests and the example successful replies, both by operation id."""
    created = create(GAME_ID, Create((_ADA, NewPlayer("ai", level=DEFAULT_LEVEL))), DICE, _START)
    rolled = _play(created, Play(0, Roll()))
    kept = _play(rolled, Play(0, SetAside(_THREE_DOLLARS_AND_A_D)))
    banked = _play(kept, Play(0, Bank()))
    resigned = _play(banked, Play(0, Resign()))
    log = {"format": LOG_FORMAT, "events": _events(created, rolled, kept, banked, resigned)}
    waiting = create(GAME_ID, Create((_ADA, NewPlayer("open")), public=True), DICE, _START)
    joined = _play(waiting, Join("Grace"))
    again = create(_REMATCH_ID, rematch(resigned.game, 0, None), DICE, _START + 60_000)
    moves = {"roll": rolled, "setAside": kept, "bank": banked, "resign": resigned}
    moves["cancelGame"] = _play(waiting, Cancel())
    at_table = create(GAME_ID, Create((_ADA, _GRACE), real_dice=True), DICE, _START)
    moves["recordTurn"] = _play(at_table, Play(0, Record(450)))
    moves["undo"] = _play(moves["recordTurn"], Play(1, Undo(at_table.game)))
    replies = {
        "createGame": {**_with_token(created, 0), "invite": None},
        "listGames": {"games": [game_view(waiting.game)], "next_cursor": None},
        "getGame": game_view(rolled.game),
        "joinGame": _with_token(joined, 1),
        "rematch": _with_token(again, next_seat(resigned.game, 0)),
        "getRematch": game_view(again.game),
        **_account_replies(),
        **{name: {"game": game_view(m.game), "events": _events(m)} for name, m in moves.items()},
        "listEvents": {
            "events": _events(rolled, kept, banked),
            "next_after": banked.game.version,
            "has_more": False,
        },
        "streamEvents": "".join(
            f"id: {event['version']}\ndata: {msgspec.json.encode(event).decode()}\n\n"
            for event in _events(rolled, kept)
        ),
        "getLog": log,
        "replayLog": {"game": game_view(resigned.game), "dice_verified": True},
    }
    requests = {"setAside": {"positions": _THREE_DOLLARS_AND_A_D}, "bank": {}, "replayLog": log}
    return _as_json(requests), _as_json(replies)


def problem(code: str) -> dict[str, Any]:
    if code == "invalid_request":
        return _as_json(invalid_fields({"rules": {"pips": ["Must be true or false."]}}).body())
    status, meaning = CODES[code]
    versioned = status == HTTPStatus.CONFLICT or code == "invalid_log"
    more = {"next_after": 7} if code == "cursor_expired" else {"version": 4} if versioned else {}
    return _as_json(Problem(code, meaning, None, None, **more).body())


def _account_replies() -> dict[str, Any]:
    account = account_view(Account(ACCOUNT_ID, "Chess club", _START - 60_000))
    issued = {"account": account, "key": f"{PREFIX}{ACCOUNT_ID}_{'x' * 32}"}
    ada = NewPlayer("human", "Ada", "ada", account=ACCOUNT_ID)
    table = Create((ada, NewPlayer("ai", level=DEFAULT_LEVEL)), host=ACCOUNT_ID)
    hosted = create(GAME_ID, table, DICE, _START)
    notices = [notice for _, notice in notices_of(hosted.game, hosted.entries)]
    rows = (
        Standing(Tally(12, 5, -1.19, 12, 0.13, 0.002, 7), level=DEFAULT_LEVEL),
        Standing(Tally(12, 7, 1.19, 12, 0.504, 0.027, 7), ACCOUNT_ID, None, None, "Ada", "Ada"),
    )
    return {
        "createAccount": issued,
        "getAccount": account,
        "replaceKey": issued,
        "listAccountGames": {"games": [game_view(hosted.game)], "next_cursor": None},
        "listNotices": notices_view(NoticePage(0, notices, len(notices))),
        "listStandings": {
            "standings": [standing_view(row, public=False) for row in rows],
            "next_cursor": None,
        },
    }


def _play(last: Decision, action: Action) -> Decision:
    return decide(last.game, action, DICE, last.game.updated_at + 2500)


def _events(*steps: Decision) -> list[dict[str, Any]]:
    return [entry_to_json(entry) for step in steps for entry in step.entries]


def _with_token(step: Decision, seat: int) -> dict[str, Any]:
    return {"game": game_view(step.game), "tokens": [{"seat": seat, "token": _TOKEN}]}


def _as_json(value: object) -> dict[str, Any]:
    encoded = value if isinstance(value, bytes) else msgspec.json.encode(value)
    return msgspec.json.decode(encoded, type=dict[str, Any])
