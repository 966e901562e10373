"""An account's log of results: its events, and the aggregate that stores them."""

from collections.abc import Sequence
from typing import Annotated

import msgspec

from greed.accounts.results.boards import Board
from greed.accounts.results.rows import Id, PlayerId, Row, Sum, Time
from greed.eventstore import Aggregate, EventStore, Storage, Stream, StreamNotFound, StructCodec
from greed.rules.house_rules import ScoringFamily
from greed.rules.limits import MAX_SEATS

Seat = Annotated[int, msgspec.Meta(ge=0, lt=MAX_SEATS)]


class SeatResult(msgspec.Struct, frozen=True, array_like=True):
    """How one seat played. None of it depends on who won, so a ruling can change the winner.

    `expected_wins` is what the seat's decisions would have earned with average dice. `mistakes` is
    the win chance that it gave up, or `None` if it made too few decisions to be judged.
    """

    seat: Seat
    player: PlayerId
    name: str | None
    named_by_host: bool
    expected_wins: Sum
    mistakes: Annotated[float, msgspec.Meta(ge=0, lt=1e6)] | None


class _Event(
    msgspec.Struct, frozen=True, tag_field="type", forbid_unknown_fields=True, omit_defaults=True
):
    at: Time


class GameCounted(_Event, frozen=True, tag="game_counted"):
    """A game was reviewed. `at` is when it finished, and `league` is set only for its host.

    With no `winner`, it adds nothing unless a ruling names one. With `in_opening_balance`, the
    standings include the game already. The event then only records what the game added, so that a
    ruling or a removal can take that away.
    """

    game_id: Id
    created_at: Time
    scoring: ScoringFamily
    winner: Seat | None
    seats: Annotated[tuple[SeatResult, ...], msgspec.Meta(max_length=MAX_SEATS)]
    league: str | None = None
    in_opening_balance: bool = False


class RulingMade(_Event, frozen=True, tag="ruling_made"):
    """The host named the game's winner or, with no `winner`, declared the game void."""

    game_id: Id
    winner: Seat | None


class RulingWithdrawn(_Event, frozen=True, tag="ruling_withdrawn"):
    game_id: Id


class GameRemoved(_Event, frozen=True, tag="game_removed"):
    """The operator removed the game. It counts for nobody, unless it is restored."""

    game_id: Id


class GameRestored(_Event, frozen=True, tag="game_restored"):
    """The operator imported a removed game by its id. It counts as it did before."""

    game_id: Id


class OpeningBalance(_Event, frozen=True, tag="opening_balance"):
    """A page of the totals that release 1.1 or 1.2 stored.

    The pages' rows are the sum of their `games`, and of games that retention had removed, which
    all finished by `expired_until`.
    """

    rows: tuple[tuple[Board, Row], ...] = ()
    games: tuple[Id, ...] = ()
    expired_until: Time = 0


GameEvent = GameCounted | RulingMade | RulingWithdrawn | GameRemoved | GameRestored
Event = GameEvent | OpeningBalance

ResultStore = EventStore[int, Event, None]

_APPEND_AT_ONCE = 100


def _count(events_before: int | None, _: Event) -> int:
    return (events_before or 0) + 1


# A stream's id is its account's. The state is only the number of events, because a state with every
# game in it would make each append slower than the last. Commands read the projection instead.
RESULTS = Aggregate[int, Event]("results", StructCodec(Event), _count)
RESULTS_STORAGE = Storage[int, None](state_type=int)


def load_if_started(store: ResultStore, account: str) -> Stream[int, None] | None:
    try:
        return store.load(account)
    except StreamNotFound:
        return None


def append_missing(store: ResultStore, account: str, events: Sequence[Event]) -> None:
    """Append those of the events that the log lacks, so that an interrupted call can be repeated.

    The log must be empty, or start with the same events.
    """
    while True:
        stream = load_if_started(store, account)
        if (done := stream.version if stream else 0) >= len(events):
            return
        store.append(account, stream, events[done : done + _APPEND_AT_ONCE])
