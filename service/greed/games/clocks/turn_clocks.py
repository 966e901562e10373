"""A game's clocks, which charge only time in which the player could have moved."""

import contextlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from greed.eventstore.aggregate import Change
from greed.eventstore.errors import Contended, StreamNotFound, UnreadableStream
from greed.games.aggregate import TIMERS, GameChange, GameCommand, GameHandler, GameStream
from greed.games.clocks.uptime import Span, Uptime
from greed.games.credentials import GameSecrets
from greed.redis_link.link import RedisLink
from greed.rules.commands import Expire, Extend
from greed.rules.decide import decide
from greed.rules.events import Entry
from greed.rules.limits import GAP_MS, MAX_TURN_SECONDS
from greed.rules.refusals import Refusal
from greed.rules.state import Game


@dataclass(frozen=True)
class RunClocks(GameCommand):
    """Decided before every command. It reads the record only for a turn that looks overdue."""

    uptime: Uptime

    def decide(self, stream: GameStream, now: int) -> GameChange | None:
        game = stream.state
        if not game.is_overdue(now):
            return None
        if (deadline := _deadline(game)) is not None:
            spans = self.uptime.spans(game.id)
            if self.uptime.takes_moves and _last_sign(spans) <= deadline:
                self.uptime.sign_for(game.id)  # This command has arrived, so a node is up.
                spans = self.uptime.spans(game.id)
            if extended := _give_back(game, stream.secrets, _gaps(game, spans), now):
                return extended
            if _last_sign(spans) <= deadline:
                return None
        return Change(*decide(game, Expire(), stream.secrets.secret_dice(), now))


@dataclass(frozen=True)
class GiveTimeBack(GameCommand):
    """Ahead of the deadline, so that the player is not left watching a false one."""

    uptime: Uptime

    def decide(self, stream: GameStream, now: int) -> GameChange | None:
        if _deadline(game := stream.state) is None:
            return None
        return _give_back(game, stream.secrets, _gaps(game, self.uptime.spans(game.id)), now)


class Clocks:
    def __init__(self, link: RedisLink, handler: GameHandler, uptime: Uptime) -> None:
        self.uptime = uptime
        self._link = link
        self._handler = handler

    def give_time_back(self) -> None:
        """To each running turn, in the partitions where this process has ended a gap."""
        for partition in sorted(self.uptime.resumed):
            self.uptime.resumed.discard(partition)
            try:
                for game_id in self._on_the_clock(partition):
                    with contextlib.suppress(StreamNotFound, UnreadableStream, Contended):
                        self._handler.handle(game_id, GiveTimeBack(self.uptime))
            except Exception:
                self.uptime.resumed.add(partition)
                raise

    def awaits_sign(self, game_id: str) -> bool:
        """Whether the game's deadline has passed since the latest sign, with the next one near."""
        try:
            deadline = _deadline(self._handler.store.load(game_id).state)
        except (StreamNotFound, UnreadableStream):
            return False
        now = self._handler.clock()
        if deadline is None or deadline < now - GAP_MS:
            return False
        return now - GAP_MS <= _last_sign(self.uptime.spans(game_id)) <= deadline

    def last_sign(self, game_id: str) -> int | None:
        """For an export, from which another store learns when the game's clock stopped."""
        return _last_sign(self.uptime.spans(game_id)) or None

    def on_import(self, change: GameChange, last_sign: int | None) -> GameChange:
        """The game as it is to be stored: while it was on its way, nobody could move in it."""
        game = change.state
        if _deadline(game) is None or change.secrets is None:
            return change
        spans, now = self.uptime.spans(game.id), self._handler.clock()
        if last_sign and not spans:
            self.uptime.carry_over(game.id, min(last_sign, now))
        left_at = last_sign or game.updated_at
        if _last_sign(spans) <= left_at + GAP_MS:  # The record will show the same gap.
            return change
        if extended := _give_back(game, change.secrets, [(left_at, now)], now):
            return Change(extended.state, [*change.events, *extended.events], change.secrets)
        return change

    def _on_the_clock(self, partition: int) -> list[str]:
        """Also some games that only an idle limit or an AI's turn has made due as soon."""
        latest = self._handler.clock() + MAX_TURN_SECONDS * 1000 + 1
        return TIMERS.due_by(self._link, partition, latest)


def _deadline(game: Game) -> int | None:
    return game.turn.deadline if game.turn else None


def _last_sign(spans: list[Span]) -> int:
    return spans[-1].last if spans else 0


def _gaps(game: Game, spans: list[Span]) -> Iterator[tuple[int, int]]:
    """Before the record begins, as after an upgrade, the game's last event is the only sign."""
    if spans:
        yield game.updated_at, spans[0].first
    for before, after in pairwise(spans):
        yield before.last, after.first


def _give_back(
    game: Game, secrets: GameSecrets, gaps: Iterable[tuple[int, int]], now: int
) -> GameChange | None:
    """The rules refuse each gap that the turn is not owed."""
    entries: list[Entry] = []
    for gap_from, gap_to in gaps:
        if game.turn and gap_to > game.turn.started_at:
            gap = Extend(max(gap_from, game.gap_to), gap_to)
            with contextlib.suppress(Refusal):
                # Another node's sign can be a moment ahead of `now`.
                game, more = decide(game, gap, secrets.secret_dice(), max(now, gap_to))
                entries += more
    return Change(game, entries) if entries else None
