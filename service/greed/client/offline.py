"""Replays a game's log with no server."""

from collections.abc import Iterator, Mapping
from typing import Any

from greed import wire
from greed.client.errors import ApiError
from greed.games.replay import parse_log, replay_log
from greed.games.views import event_view, game_view
from greed.rules.evolve import states_after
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
        entries = replay_log(wire.to_json(log)).entries
    except Refusal as refusal:
        raise ApiError("invalid_log", refusal.detail, version=refusal.version) from None
    return zip(map(event_view, entries), map(game_view, states_after(entries)), strict=True)
