"""Timing a turn out, and giving it back the time that an outage took."""

import contextlib
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from itertools import pairwise

from greed.eventstore import Contended, StreamNotFound, UnreadableStream
from greed.games.aggregate import TIMERS, GameCommand, GameHandler, GameStream
from greed.games.clocks.uptime import Span, Uptime, merged
from greed.games.credentials import GameSecrets
from greed.redis_link.retry import repeating
from greed.rules.actions import Expire, Extend
from greed.rules.decide import decide
from greed.rules.events import Entry
from greed.rules.limits import GAP_MS, MAX_TURN_SECONDS
from greed.rules.refusals import Refusal
from greed.rules.state import Game

_HEARTBEAT_SECONDS = 1.0
_GIVE_BACK_SECONDS = 0.25


@dataclass(frozen=True)
class RunClock(GameCommand):
    """Acts on a turn clock or an idle limit that has run out.

    A turn is lost only if an API node was up after its deadline. A heartbeat shows that, and so
    does the arrival of a request. `for_request` is true if a request runs this, and not a worker.
    """

    uptime: Uptime
    for_request: bool

    def decide(self, stream: GameStream, now: int) -> list[Entry]:
        game = stream.state
        if not game.is_overdue(now):
            return []
        if (deadline := _deadline(game)) is not None:
            spans = self.uptime.spans(game.id)
            if self.for_request and _last_heartbeat(spans) <= deadline:
                spans = merged([*spans, Span(now, now)])
            if extensions := _extensions(game, stream.secrets, _gaps(game, spans), now):
                return extensions
            if _last_heartbeat(spans) <= deadline:
                return []
        return decide(game, Expire(), stream.secrets.secret_dice(), now).entries


@dataclass(frozen=True)
class GiveTimeBack(GameCommand):
    """Extends a turn as soon as an outage ends, so that the player sees their real deadline."""

    uptime: Uptime

    def decide(self, stream: GameStream, now: int) -> list[Entry]:
        if _deadline(game := stream.state) is None:
            return []
        return _extensions(game, stream.secrets, _gaps(game, self.uptime.spans(game.id)), now)


class Clocks:
    def __init__(self, handler: GameHandler, uptime: Uptime) -> None:
        self._handler = handler
        self._uptime = uptime
        self._after_outage: set[int] = set()  # Partitions whose turns are owed time.

    def heartbeat_running(self) -> AbstractContextManager[None]:
        """Write heartbeats, and give time back after outages, until the block ends.

        Every API process runs this. Under gevent the threads are greenlets, so a process that is
        stuck writes no heartbeat. There are two, or giving time to many games would cause a gap.
        """
        return repeating({"heartbeat": self.write_heartbeat, "turn clocks": self.give_time_back})

    def write_heartbeat(self) -> float:
        self._after_outage.update(self._uptime.write_heartbeat())
        return _HEARTBEAT_SECONDS

    def give_time_back(self) -> float:
        """Extend each running turn, in the partitions where our heartbeat ended a gap."""
        for partition in sorted(self._after_outage):
            self._after_outage.discard(partition)
            try:
                latest = self._handler.clock() + MAX_TURN_SECONDS * 1000 + 1
                for game_id in TIMERS.due_by(self._handler.store.link, partition, latest):
                    with contextlib.suppress(StreamNotFound, UnreadableStream, Contended):
                        self._handler.handle(game_id, GiveTimeBack(self._uptime))
            except Exception:
                self._after_outage.add(partition)
                raise
        return _GIVE_BACK_SECONDS

    def awaits_heartbeat(self, game_id: str) -> bool:
        """Return whether the game's deadline has just passed, and the next heartbeat is near."""
        try:
            deadline = _deadline(self._handler.store.load(game_id).state)
        except (StreamNotFound, UnreadableStream):
            return False
        now = self._handler.clock()
        if deadline is None or deadline < now - GAP_MS:
            return False
        return now - GAP_MS <= _last_heartbeat(self._uptime.spans(game_id)) <= deadline

    def last_heartbeat(self, game_id: str) -> int | None:
        """Return when the game could last be played. An export carries this as `last_sign`."""
        return _last_heartbeat(self._uptime.spans(game_id)) or None

    def on_import(
        self, game: Game, secrets: GameSecrets, last_heartbeat: int | None
    ) -> list[Entry]:
        """Return the events that give an imported game back the time since it was exported."""
        if _deadline(game) is None:
            return []
        spans, now = self._uptime.spans(game.id), self._handler.clock()
        if last_heartbeat and not spans:
            self._uptime.start_from(game.id, min(last_heartbeat, now))
        left_at = last_heartbeat or game.updated_at
        if _last_heartbeat(spans) <= left_at + GAP_MS:  # This store's record will show the gap.
            return []
        return _extensions(game, secrets, [(left_at, now)], now)


def _deadline(game: Game) -> int | None:
    return game.turn.deadline if game.turn else None


def _last_heartbeat(spans: list[Span]) -> int:
    return spans[-1].last if spans else 0


def _gaps(game: Game, spans: list[Span]) -> Iterator[tuple[int, int]]:
    """Yield each gap. Before the record begins, the game's last event counts as a heartbeat."""
    if spans:
        yield game.updated_at, spans[0].first
    for before, after in pairwise(spans):
        yield before.last, after.first


def _extensions(
    game: Game, secrets: GameSecrets, gaps: Iterable[tuple[int, int]], now: int
) -> list[Entry]:
    """Return a `turn_extended` for each gap that the turn is owed. The rules refuse the others."""
    entries: list[Entry] = []
    for gap_from, gap_to in gaps:
        if game.turn and gap_to > game.turn.started_at:
            gap = Extend(max(gap_from, game.gap_to), gap_to)
            with contextlib.suppress(Refusal):
                # Another node's heartbeat can be a moment ahead of `now`.
                game, more = decide(game, gap, secrets.secret_dice(), max(now, gap_to))
                entries += more
    return entries
