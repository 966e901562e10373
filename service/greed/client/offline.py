"""Replays a game's log with no server."""

from collections.abc import Iterator, Mapping
from typing import Any

from greed import wire
from greed.client.errors import ApiError
from greed.games.codec import to_wire
from greed.games.replay import parse_log, replay_log
from greed.games.views import game_view
from greed.rules.events import Entry
from greed.rules.evolve import evolve
from greed.rules.refusals import Refusal


def replay(
    log: wire.Log | Mapping[str, Any] | bytes | str,
) -> Iterator[tuple[wire.Event, wire.Game]]:
    """Check a log against the rules and its dice secret, then yield each event and its game.

    `log` is what `table.log()` returns, or that log's JSON, parsed or not. If any of it is wrong,
    this raises `ApiError` with the code `invalid_log`, before it yields anything.
    """
    try:
        if isinstance(log, str | bytes):
            log = parse_log(log.encode() if isinstance(log, str) else log)
        return _fold(replay_log(wire.to_json(log)).entries)
    except Refusal as refusal:
        raise ApiError("invalid_log", refusal.detail, version=refusal.version) from None


def _fold(entries: list[Entry]) -> Iterator[tuple[wire.Event, wire.Game]]:
    game = None
    for entry in entries:
        game = evolve(game, entry)
        yield wire.from_json(to_wire(entry), wire.Event), game_view(game)
