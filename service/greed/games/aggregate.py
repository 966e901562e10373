"""Game, as the event store keeps it."""

from importlib.resources import files

from greed.eventstore.aggregate import Aggregate, Change, Stream
from greed.eventstore.handler import Command, CommandHandler
from greed.eventstore.projections.inline import IndexChange, InlineProjection
from greed.eventstore.projections.timers import LEASE_MS, Timers
from greed.eventstore.store import EventStore
from greed.games import codec
from greed.games.credentials import GameSecrets
from greed.games.projections.lobby import LOBBY
from greed.rules.events import EVENT_TYPES, Entry
from greed.rules.evolve import evolve
from greed.rules.state import Game

HAS_ACCOUNTS = "accounts"

GameStore = EventStore[Game, Entry, GameSecrets]
GameStream = Stream[Game, GameSecrets]
GameChange = Change[Game, Entry, GameSecrets]
GameCommand = Command[Game, Entry, GameSecrets]
GameHandler = CommandHandler[Game, Entry, GameSecrets]


def _evolve_in_order(game: Game | None, entry: Entry) -> Game:
    if entry.version != (expected := game.version + 1 if game else 1):
        raise ValueError(f"event {expected} says that it is event {entry.version}")
    return evolve(game, entry)


def _due_at(game: Game) -> int | None:
    """An AI turn starts with one lease already taken: the job that follows its append."""
    if game.ai_on_turn():
        return game.updated_at + LEASE_MS
    expires_at = game.expires_at()
    return None if expires_at is None else expires_at + 1


def _finishing_time(game_id: str, _: Game | None, after: Game | None) -> list[IndexChange]:
    if after is None:
        return [IndexChange("ZREM", "finished", game_id)]
    if after.status == "finished":
        return [IndexChange("ZADD", "finished", game_id, after.updated_at)]
    return []


def _labels(game: Game) -> frozenset[str]:
    involved = game.host or any(player.account or player.reserved_for for player in game.players)
    return frozenset([HAS_ACCOUNTS] if involved else [])


TIMERS = Timers("due", "attempts", _due_at)
FINISHED = InlineProjection[Game]("finished", ["finished"], _finishing_time)

GAME = Aggregate(
    name="game",
    state_type=Game,
    event_types=EVENT_TYPES,
    secrets_type=GameSecrets,
    evolve=_evolve_in_order,
    type_of=codec.GameCodec().type_of,
    encode=codec.encode_entry,
    decode=codec.decode_entry,
    inline_projections=[LOBBY, TIMERS.projection, FINISHED],
    labels=_labels,
    side_keys=["rematch"],
    caches=["review", "review_asked"],
    pack_dictionary=(files(__package__) / "pack-dictionary.jsonl").read_bytes(),
)
