"""A game's log and snapshot, read in one round trip and written in one atomic step."""

import contextlib
import secrets
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec

from greed.redis_link.errors import StoreUnavailable
from greed.redis_link.link import RedisLink, Script
from greed.rules.events import Entry
from greed.rules.evolve import evolve
from greed.rules.limits import MAX_EVENTS
from greed.rules.refusals import Refusal
from greed.rules.state import Game
from greed.storage import checkpoints, codec, keys
from greed.storage.feed import channel_of
from greed.storage.lobby import listing
from greed.storage.records import REQUEST_MEMORY_MS, RequestRecord, Secrets
from greed.storage.schedule import due_at

_LOAD, _READ, _APPEND = (
    Script("greed.storage", "load"),
    Script("greed.storage", "read"),
    Script("greed.storage", "append"),
)
_REMOVE = Script("greed.storage", "remove")
KEEP = Script("greed.storage", "keep")

_decode_secrets = msgspec.json.Decoder(Secrets).decode
_decode_record = msgspec.json.Decoder(RequestRecord).decode


class GameNotFound(Refusal):
    code = "game_not_found"

    def __init__(self) -> None:
        super().__init__("No game has this id. Check it, or create a game with POST /v1/games.")


class UnreadableGame(Exception):
    """What Redis holds for the game was not written by this release or an earlier one."""


class Stored(NamedTuple):
    game: Game
    tag: bytes
    secrets: Secrets
    record: RequestRecord | None


class Page(NamedTuple):
    """Events as JSON, and where the log ended when they were read."""

    lines: list[bytes]
    head: int
    finished: bool


class GameStore:
    def __init__(self, link: RedisLink) -> None:
        self._link = link

    def load(self, game_id: str, request: str = "") -> Stored:
        """The game as it stands, with the record of `request` if that has been made before."""
        names = _keys_of(game_id)
        found = self._link.run(_LOAD, names[:4], request)
        if not found:
            raise GameNotFound
        head, tag, snapshot, hidden, record = found
        version = _version(head)
        game = codec.decode_snapshot(snapshot, version, tag) or self._rebuild(game_id, version, tag)
        try:
            kept = _decode_record(record) if record else None
            return Stored(game, tag, _decode_secrets(hidden), kept)
        except msgspec.DecodeError as error:
            raise UnreadableGame(f"The secrets of game {game_id} are lost or damaged.") from error

    def read(self, game_id: str, after: int = 0, limit: int = MAX_EVENTS) -> Page:
        found = self._link.run(_READ, _keys_of(game_id)[:1], after + 1, limit)
        if not found:
            raise GameNotFound
        if set(found[2::2]) - {codec.EVENT_FORMAT}:
            raise UnreadableGame(f"Game {game_id} was stored by a newer release.")
        return Page(found[3::2], _version(found[0]), codec.ends_the_game(found[1]))

    def entries(self, game_id: str, up_to: int = MAX_EVENTS) -> list[Entry]:
        return [codec.decode_entry(line) for line in self.read(game_id, 0, up_to).lines]

    def game_at(self, game_id: str, version: int) -> Game:
        """The game after event `version`, or after its last if the log is shorter."""
        marks = checkpoints.Checkpoints(self._link, _keys_of(game_id).checkpoints)
        start, sealed = marks.latest(version)
        lines = self.read(game_id, start - 1, version - start + 1).lines if start else []
        game = checkpoints.unseal(sealed, start, lines.pop(0)) if lines else None
        for line in lines if game else self.read(game_id, 0, min(version, MAX_EVENTS)).lines:
            game = evolve(game, codec.decode_entry(line))
            if game.version % checkpoints.EVERY == 0:
                marks.keep(game, line)
        assert game
        return game

    def append(
        self,
        before: Stored | None,
        game: Game,
        entries: Sequence[Entry],
        new_secrets: Secrets | None = None,
        request: str = "",
        record: RequestRecord | None = None,
    ) -> list[bytes] | None:
        """The events as stored, or None, with nothing changed, if the log has moved on.

        Safe to resend: the random tag lets the script recognise its own earlier run.
        """
        tag = secrets.token_urlsafe(6).encode()
        lines = [codec.encode_entry(entry) for entry in entries]
        old = before.game if before else None
        relist = game.public and (old is None or old.status != game.status)
        due = due_at(game)
        appended = self._link.run(
            _APPEND,
            keys.game_keys(game.id)[:4] + keys.index_keys(game.id),
            game.id,
            channel_of(self._link, game.id),
            codec.EVENT_FORMAT,
            old.version if old else 0,
            before.tag if before else b"",
            tag,
            codec.encode_snapshot(game, tag),
            msgspec.json.encode(new_secrets) if new_secrets else b"",
            request,
            msgspec.json.encode(record) if record else b"",
            REQUEST_MEMORY_MS,
            b"" if due is None else due,
            game.updated_at if game.status == "finished" else b"",
            listing(old, old.status) if relist and old else b"",
            listing(game, game.status) if relist else b"",
            listing(game, None) if relist else b"",
            *lines,
        )
        return lines if appended else None

    def remove(self, game_id: str) -> None:
        listings = []
        with contextlib.suppress(GameNotFound):
            created = self.game_at(game_id, 1)
            listings = [listing(created, "finished"), listing(created, None)]
        self._link.run(
            _REMOVE, keys.index_keys(game_id) + keys.game_keys(game_id), game_id, *listings
        )

    def game_ids(self) -> Iterator[str]:
        """Every game, found by its log, since no index is the truth."""
        with self._link as redis:
            logs = set(redis.scan_iter(match=keys.EVERY_LOG, count=1000))
        return iter(sorted(keys.game_id_in(log.decode()) for log in logs))

    def records(self, game_id: str) -> dict[str, RequestRecord]:
        with self._link as redis:
            found = redis.hgetall(keys.game_keys(game_id).requests)
        return {request.decode(): _decode_record(record) for request, record in found.items()}

    def restore_records(self, game_id: str, records: dict[str, RequestRecord]) -> None:
        name = keys.game_keys(game_id).requests
        with self._link as redis:
            batch = redis.pipeline(transaction=False)
            for request, record in records.items():
                batch.hsetnx(name, request, msgspec.json.encode(record))
            batch.pexpire(name, REQUEST_MEMORY_MS).execute()

    def _rebuild(self, game_id: str, version: int, tag: bytes) -> Game:
        game = self.game_at(game_id, version)
        # A store that takes no writes can still be read; the next append stores a snapshot.
        with contextlib.suppress(StoreUnavailable):
            self._link.run(KEEP, keys.game_keys(game_id)[:2], codec.encode_snapshot(game, tag))
        return game


def _keys_of(game_id: str) -> keys.GameKeys:
    if not keys.GAME_ID.fullmatch(game_id):
        raise GameNotFound
    return keys.game_keys(game_id)


def _version(entry_id: bytes) -> int:
    return int(entry_id.partition(b"-")[0])
