"""The projection that compresses each game's log when the game ends."""

from greed.eventstore import Maintenance, Projection
from greed.games.aggregate import GameStore


def packing(store: GameStore) -> Projection:
    return Projection(
        "packing",
        wants=lambda entry: "game_finished" in entry.types,
        update=Maintenance(store).pack,
    )
