"""Measures an undo against a move, early and late in a game with real dice."""

import json
import secrets
import time
import uuid
from collections.abc import Iterator
from functools import partial
from statistics import median

from benchmarks.load import play
from benchmarks.rig import Rig, alternate, greed_rig, ratio
from benchmarks.scripts import Script
from greed.auth import hashed
from greed.games.aggregate import GameStore
from greed.games.credentials import GameSecrets
from greed.rules.actions import Create, NewPlayer, Play, Record
from greed.rules.decide import create, decide
from greed.rules.dice import SecretDice

STEPS = 200
_TOKENS = ("first", "second")
_EVENTS_PER_TURN = 3


def undo(rounds: int) -> Iterator[str]:
    """One client records 200 greed outs, and then takes them all back, one request at a time."""
    with greed_rig() as rig:
        versions = (0, 10_000)
        results = alternate(rounds, *(partial(_moves_then_undos, rig, at) for at in versions))
    yield "time of an undo, against a recorded turn in the same game"
    for version, pairs in zip(versions, results, strict=True):
        moves, undos = map(list, zip(*pairs, strict=True))
        times = f"{median(undos):.2f} ms against {median(moves):.2f} ms"
        yield f"  from event {version:,}: {times}, {ratio(undos, moves)}"


def _moves_then_undos(rig: Rig, version: int) -> tuple[float, float]:
    """Return the milliseconds for one move, and for one undo."""
    game_id, start, seat = _stored_game(rig.store(), version)
    turns = [_request(game_id, "record", (seat + n) % 2, points=0) for n in range(STEPS)]
    middle = start + STEPS * _EVENTS_PER_TURN
    undos = [_request(game_id, "undo", 0, expected_version=middle + n) for n in range(STEPS)]
    moved = play(rig, [Script(game_id, start, middle, turns)], connections=1)
    undone = play(rig, [Script(game_id, middle, middle + STEPS, undos)], connections=1)
    return 1000 / moved.moves_a_second, 1000 / undone.moves_a_second


def _stored_game(store: GameStore, version: int) -> tuple[str, int, int]:
    """Store a game of at least `version` events. Return its id, version and seat on turn."""
    dice, now = SecretDice.random(), int(time.time() * 1000)
    setup = Create((NewPlayer("human", "Ada"), NewPlayer("human", "Bob")), real_dice=True)
    game, entries = create(secrets.token_hex(16), setup, dice, now)
    while game.turn and game.version < version:
        game, more = decide(game, Play(game.turn.seat, Record(0)), dice, now)
        entries += more
    hidden = GameSecrets(dice.reveal(), None, dict(enumerate(map(hashed, _TOKENS))))
    store.append(game.id, None, entries, hidden)
    # A game that was played through the API has past snapshots, and this leaves some too.
    store.log.state_at(game.id, game.version)
    assert game.turn
    return game.id, game.version, game.turn.seat


def _request(game_id: str, route: str, seat: int, **fields: int) -> bytes:
    body = json.dumps(fields)
    return (
        f"POST /v1/games/{game_id}/{route} HTTP/1.1\r\nHost: bench\r\n"
        f"Authorization: Bearer {_TOKENS[seat]}\r\nIdempotency-Key: {uuid.uuid4()}\r\n"
        f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}"
    ).encode()
