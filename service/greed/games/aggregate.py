"""The Game aggregate: what the event store needs to know about a game."""

from importlib.resources import files

from greed.eventstore import (
    Aggregate,
    Command,
    CommandHandler,
    EventStore,
    Storage,
    Stream,
    Timers,
)
from greed.eventstore.projections.timers import LEASE_MS
from greed.games.codec import GameCodec
from greed.games.credentials import GameSecrets
from greed.games.projections.by_time import BY_TIME
from greed.games.projections.lobby import LOBBY
from greed.games.projections.totals import TOTALS
from greed.rules.events import Entry
from greed.rules.evolve import evolve
from greed.rules.state import Game

HAS_ACCOUNTS = "accounts"  # The label on the outbox entries of a game that involves an account.

# What the store calls an event is an `Entry` here: an event with its version and its time.
GameStore = EventStore[Game, Entry, GameSecrets]
GameStream = Stream[Game, GameSecrets]
GameCommand = Command[Game, Entry, GameSecrets]
GameHandler = CommandHandler[Game, Entry, GameSecrets]


def _evolve_in_order(game: Game | None, entry: Entry) -> Game:
    if entry.version != (expected := game.version + 1 if game else 1):
        raise ValueError(f"event {expected} says that it is event {entry.version}")
    return evolve(game, entry)


def _due_at(game: Game) -> int | None:
    """Return when the sweeper should act. An AI turn's job first gets `LEASE_MS` to finish."""
    if game.ai_on_turn():
        return game.updated_at + LEASE_MS
    expires_at = game.expires_at()
    return None if expires_at is None else expires_at + 1


def _labels(game: Game) -> frozenset[str]:
    involved = game.host or any(player.account or player.reserved_for for player in game.players)
    return frozenset([HAS_ACCOUNTS] if involved else [])


TIMERS = Timers("due", "attempts", _due_at)

GAME = Aggregate("game", GameCodec(), _evolve_in_order)
GAME_STORAGE = Storage(
    state_type=Game,
    secrets_type=GameSecrets,
    inline_projections=[LOBBY, TIMERS.projection, *BY_TIME],
    counters=[TOTALS],
    labels=_labels,
    side_values=["rematch"],
    caches=["review", "review_asked"],
    pack_dictionary=(files(__package__) / "pack-dictionary.jsonl").read_bytes(),
)
