"""A game's line in an export: writing it, checking it and restoring the game from it."""

from typing import Annotated, Any, NamedTuple

import msgspec

from greed.backup.json_texts import checked_text
from greed.backup.lines import Restored, check_requests, convert, requests_up_to, restore_stream
from greed.eventstore import Maintenance
from greed.eventstore.idempotency import RequestRecord
from greed.eventstore.keys import STREAM_ID
from greed.games.aggregate import GameStore
from greed.games.clocks.turn_clocks import Clocks
from greed.games.codec import decode_entry, ends_the_game
from greed.games.credentials import GameSecrets
from greed.games.rematches import RematchLink, link_of, set_link_once
from greed.games.replay import replay_events
from greed.rules.audit import HEX_256
from greed.rules.dice import SecretDice
from greed.rules.events import Entry, GameCreated
from greed.rules.refusals import InvalidLog
from greed.rules.state import Game


class _Line(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    secret: str
    invite_hash: str | None
    token_hashes: dict[int, str]
    requests: dict[str, RequestRecord]
    events: list[Any]
    earlier_token_hashes: dict[int, str] = {}
    rematch: RematchLink | None = None
    last_sign: Annotated[int, msgspec.Meta(ge=0)] | None = None  # The last heartbeat.


class CheckedGame(NamedTuple):
    game: Game
    entries: list[Entry]
    secrets: GameSecrets
    requests: dict[str, RequestRecord]
    rematch: RematchLink | None
    last_heartbeat: int | None


def game_line(store: GameStore, clocks: Clocks, game_id: str) -> bytes:
    """Return the game's line, or raise UnreadableStream if an import would refuse it."""
    head = store.head(game_id)
    version, secrets = head.version, head.secrets
    lines = store.log.read(game_id, 0, version).lines
    requests, rematch = requests_up_to(store, game_id, version), link_of(store, game_id)
    with store.log.catching_damage(game_id):
        has_clock = _has_running_clock(lines)
    line = msgspec.json.encode(
        _Line(
            secrets.dice,
            secrets.invite,
            secrets.tokens,
            requests,
            list(map(msgspec.Raw, lines)),
            secrets.earlier_tokens,
            rematch,
            clocks.last_heartbeat(game_id) if has_clock else None,
        )
    )
    with store.log.catching_damage(game_id):
        if problem := checked_text(1, line.decode()).problem:
            raise ValueError(f"its line {problem}")
        try:
            check_game(msgspec.json.decode(line))
        except InvalidLog as refusal:
            raise ValueError(refusal.detail) from None
    return line


def _has_running_clock(lines: list[bytes]) -> bool:
    if ends_the_game(lines[-1]):
        return False
    created = decode_entry(lines[0]).event
    return isinstance(created, GameCreated) and created.turn_seconds is not None


def restore_game(store: GameStore, clocks: Clocks, checked: CheckedGame) -> Restored:
    game, entries, secrets, requests, rematch, last_heartbeat = checked
    extensions = clocks.on_import(game, secrets, last_heartbeat)
    restored = restore_stream(store, game.id, entries, secrets, extensions)
    # Do this for a game that is present too, since an earlier import may have stopped just here.
    if restored != "differing":
        Maintenance(store).restore_request_records(game.id, requests)
        if rematch:
            set_link_once(store, game.id, rematch)
    return restored


def check_game(value: Any) -> CheckedGame:
    """Replay the game in a parsed line, and raise InvalidLog if anything in it is wrong."""
    line = convert(value, _Line)
    hashes = [
        line.secret,
        *line.token_hashes.values(),
        *line.earlier_token_hashes.values(),
        *filter(None, [line.invite_hash]),
    ]
    if not all(map(HEX_256.fullmatch, hashes)):
        raise InvalidLog("The secret and each hash must be 64 lower-case hex digits.")
    game, entries = replay_events(line.events, line.secret)
    if not STREAM_ID.fullmatch(game.id):
        raise InvalidLog("The game's id must be 32 lower-case hex digits.")
    if SecretDice(bytes.fromhex(line.secret)).commitment() != game.commitment:
        raise InvalidLog("The secret does not match the game's commitment.")
    if set(line.token_hashes) != {p.seat for p in game.players if p.kind == "human"}:
        raise InvalidLog("token_hashes must name exactly the human seats.")
    if game.status == "waiting" and not (line.invite_hash or game.rematch_of):
        raise InvalidLog("A game that waits for players needs its invite_hash.")
    check_requests(line.requests, game.version)
    if line.rematch and not all(
        map(
            STREAM_ID.fullmatch,
            [line.rematch.game_id, *line.rematch.withdrawn, *filter(None, [line.rematch.host])],
        )
    ):
        raise InvalidLog("A rematch's ids must be 32 lower-case hex digits.")
    secrets = GameSecrets(
        line.secret, line.invite_hash, line.token_hashes, line.earlier_token_hashes
    )
    return CheckedGame(game, entries, secrets, line.requests, line.rematch, line.last_sign)
