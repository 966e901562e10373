"""The background projection that packs each game as it ends."""

from greed.eventstore.projections.outbox import Projection
from greed.games.aggregate import GameStore


def packing(store: GameStore) -> Projection:
    return Projection(
        "packing",
        wants=lambda entry: "game_finished" in entry.types,
        apply=lambda entry: store.pack(entry.stream_id),
    )
