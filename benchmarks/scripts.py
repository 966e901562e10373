"""Prepares the HTTP requests of real games, so that sending them takes the client little CPU.

A script here is the list of a game's moves. The benchmark chooses the dice secret and stores the
game itself, so it knows every roll in advance.
"""

import json
import secrets
import time
import uuid
from dataclasses import dataclass, replace

from greed.auth import hashed
from greed.games.aggregate import GameStore
from greed.games.credentials import GameSecrets
from greed.rules.actions import Bank, Create, NewPlayer, Play, Roll
from greed.rules.decide import create, decide
from greed.rules.dice import SecretDice
from greed.rules.scoring import options
from greed.rules.state import Game

_TABLE = Create((NewPlayer("human", "Ada"), NewPlayer("human", "Bob")))
NEVER = 10**9


@dataclass
class Script:
    """A stored game, and the HTTP requests that take it from version `start` to `end`."""

    game_id: str
    start: int
    end: int
    requests: list[bytes]


def script(
    store: GameStore,
    bank_at: int = 300,
    skip_to: int = 0,
    moves: int = NEVER,
    accounts: list[str] | None = None,
    keys: list[str] | None = None,
) -> Script:
    """Store a game that has reached version `skip_to`, and prepare up to `moves` more moves.

    Both players set aside the most points, and bank at `bank_at`. Every move has an idempotency key
    and an expected version, and every roll has a 32-character nonce. The seats belong to `accounts`
    if those are given. With `keys`, the players send account keys instead of seat tokens.
    """
    dice, now = SecretDice(secrets.token_bytes(32)), int(time.time() * 1000)
    setup = _TABLE
    if accounts:
        held = (replace(p, account=a) for p, a in zip(setup.players, accounts, strict=True))
        setup = Create(tuple(held), host=accounts[0])
    game, entries = create(secrets.token_hex(16), setup, dice, now)
    while game.version < skip_to:
        game, more = decide(game, _choose_move(game, bank_at), dice, now)
        entries += more
    tokens = [secrets.token_urlsafe(28) for _ in game.players]
    hidden = GameSecrets(dice.reveal(), None, dict(enumerate(map(hashed, tokens))))
    store.append(game.id, None, entries, hidden)

    start, requests = game.version, []
    while game.turn and len(requests) < moves:
        play = _choose_move(game, bank_at)
        requests.append(_request(game, play, (keys or tokens)[play.seat], bool(keys)))
        game = decide(game, play, dice, now).game
    return Script(game.id, start, game.version, requests)


def _choose_move(game: Game, bank_at: int) -> Play:
    turn = game.turn
    assert turn
    best = options(turn.roll)[0] if turn.roll else None
    if best and turn.points + best.points >= bank_at:
        return Play(turn.seat, Bank(best.positions))
    return Play(turn.seat, Roll(best and best.positions, secrets.token_hex(16)))


def _request(game: Game, play: Play, token: str, name_seat: bool) -> bytes:
    fields = {"expected_version": game.version}
    fields |= {"set_aside": play.move.set_aside} if play.move.set_aside else {}
    fields |= {"nonce": play.move.nonce} if isinstance(play.move, Roll) else {}
    fields |= {"seat": play.seat} if name_seat else {}
    route, body = type(play.move).__name__.lower(), json.dumps(fields)
    return (
        f"POST /v1/games/{game.id}/{route} HTTP/1.1\r\nHost: bench\r\n"
        f"Authorization: Bearer {token}\r\nIdempotency-Key: {uuid.uuid4()}\r\n"
        f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}"
    ).encode()
