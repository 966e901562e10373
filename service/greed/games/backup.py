"""Every game of a store as one file, and back.

An export is JSON Lines: a header with the format, one game a line, and a last line with the
count, by which a file that was cut off is known.
"""

import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Annotated, Any, BinaryIO, NamedTuple

import msgspec

from greed.eventstore.aggregate import Change
from greed.eventstore.errors import StreamNotFound, UnreadableStream
from greed.eventstore.idempotency import RequestRecord
from greed.eventstore.keys import STREAM_ID
from greed.games.aggregate import GameStore
from greed.games.clocks import Clocks
from greed.games.codec import may_be_on_the_clock
from greed.games.credentials import GameSecrets
from greed.games.replay import check_format, replay_events
from greed.games.strict_json import MalformedJson, encoding_of, parse_text
from greed.rules.audit import HEX_256
from greed.rules.dice import SecretDice
from greed.rules.events import Entry
from greed.rules.limits import shown
from greed.rules.refusals import InvalidLog
from greed.rules.state import Game

EXPORT_FORMAT = "greed-export/1"


class InvalidExport(Exception):
    pass


class _Line(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    secret: str
    invite_hash: str | None
    token_hashes: dict[int, str]
    requests: dict[str, RequestRecord]
    events: list[Any]
    last_sign: Annotated[int, msgspec.Meta(ge=0)] | None = None


class _Checked(NamedTuple):
    game: Game
    entries: list[Entry]
    secrets: GameSecrets
    records: dict[str, RequestRecord]
    last_sign: int | None


@dataclass
class Imported:
    added: int = 0
    present: int = 0
    differing: list[str] = field(default_factory=list)


def export_games(
    store: GameStore,
    clocks: Clocks,
    out: BinaryIO,
    on_unreadable: Callable[[str], None],
    check: bool = True,
) -> int:
    """Each game is whole as of some moment during the export, so play need not stop.

    With `check`, a game that an import would refuse counts as unreadable, and is left out.
    """
    out.write(msgspec.json.encode({"format": EXPORT_FORMAT}) + b"\n")
    count = 0
    for game_id in store.log.stream_ids():
        try:
            out.write(_line_of(store, clocks, game_id, check) + b"\n")
            count += 1
        except StreamNotFound:
            continue
        except UnreadableStream as error:
            on_unreadable(str(error))
    out.write(msgspec.json.encode({"games": count}) + b"\n")
    return count


def import_games(store: GameStore, clocks: Clocks, source: BinaryIO) -> Imported:
    """Writes nothing unless the whole file is sound, and never touches a game that is there."""
    for _ in _checked_games(source):
        pass
    imported = Imported()
    for game, entries, secrets, records, last_sign in _checked_games(source):
        if store.append(game.id, None, clocks.on_import(Change(game, entries, secrets), last_sign)):
            imported.added += 1
        elif _holds(store, game.id, entries):
            imported.present += 1
        else:
            imported.differing.append(game.id)
            continue
        # Also for a game that is there: an earlier import may have stopped just before this.
        store.restore_records(game.id, records)
    return imported


def _holds(store: GameStore, game_id: str, entries: list[Entry]) -> bool:
    try:
        return store.log.events(game_id, len(entries)) == entries
    except UnreadableStream:
        return False


def _line_of(store: GameStore, clocks: Clocks, game_id: str, check: bool) -> bytes:
    version, secrets = store.secrets(game_id)
    lines = store.log.read(game_id, 0, version).lines
    events = list(map(msgspec.Raw, lines))
    records = {name: r for name, r in store.records(game_id).items() if r.last <= version}
    last_sign = clocks.last_sign(game_id) if may_be_on_the_clock(lines) else None
    line = msgspec.json.encode(
        _Line(secrets.dice, secrets.invite, secrets.tokens, records, events, last_sign)
    )
    if check:
        with store.log.reading(game_id):
            try:
                _check(msgspec.json.decode(line))
            except InvalidLog as refusal:
                raise ValueError(refusal.detail) from None
    return line


def _checked_games(source: BinaryIO) -> Iterator[_Checked]:
    seen: set[str] = set()
    began = ended = False
    for number, text in _values(source):
        try:
            value = parse_text(text, "The line")
            if not began:
                check_format(value, EXPORT_FORMAT, "export")
                began = True
            elif ended:
                raise InvalidLog("The export goes on after its closing line.")
            elif isinstance(value, dict) and value.keys() == {"games"}:
                ended = True
                if value["games"] != len(seen):
                    raise InvalidLog(f"The count differs from the {len(seen)} games above it.")
            else:
                checked = _check(value)
                if checked.game.id in seen:
                    raise InvalidLog(f"Game {checked.game.id} is in the export twice.")
                seen.add(checked.game.id)
                yield checked
        except (InvalidLog, MalformedJson) as refusal:
            raise InvalidExport(f"Line {number}: {refusal.detail}") from None
    if not ended:
        raise InvalidExport(
            "The export is cut off: its closing line is missing." if began else "The file is empty."
        )


def _values(source: BinaryIO) -> Iterator[tuple[int, str]]:
    """Each line, or each object of a file that has been pretty-printed, with its line number."""
    source.seek(0)
    encoding = encoding_of(source.read(4))
    source.seek(0)
    reader = io.TextIOWrapper(source, encoding)
    try:
        lines = enumerate(reader, 1)
        for number, line in lines:
            parts = [line]
            if line.strip() == "{":
                for _, more in lines:
                    parts.append(more)
                    if more.startswith("}"):
                        break
            if line.strip():
                yield number, "".join(parts).rstrip()
    except UnicodeError:
        raise InvalidExport("The file is cut off, or is not UTF-8 or UTF-16 text.") from None
    finally:
        if not source.closed:
            reader.detach()


def _check(value: Any) -> _Checked:
    try:
        line = msgspec.convert(value, _Line, str_keys=True)
        msgspec.json.encode(line.requests)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise InvalidLog(f"{shown(str(error), 200)}.") from None
    hashes = [line.secret, *line.token_hashes.values(), *filter(None, [line.invite_hash])]
    if not all(map(HEX_256.fullmatch, hashes)):
        raise InvalidLog("The secret and each hash must be 64 lower-case hex digits.")
    game, entries = replay_events(line.events, line.secret)
    if not STREAM_ID.fullmatch(game.id):
        raise InvalidLog("The game's id must be 32 lower-case hex digits.")
    if SecretDice(bytes.fromhex(line.secret)).commitment() != game.commitment:
        raise InvalidLog("The secret does not match the game's commitment.")
    if set(line.token_hashes) != {p.seat for p in game.players if p.kind == "human"}:
        raise InvalidLog("token_hashes must name exactly the human seats.")
    if game.status == "waiting" and not line.invite_hash:
        raise InvalidLog("A game that waits for players needs its invite_hash.")
    if not all(1 <= r.first <= r.last <= game.version for r in line.requests.values()):
        raise InvalidLog("A request's record points outside the log.")
    secrets = GameSecrets(line.secret, line.invite_hash, line.token_hashes)
    return _Checked(game, entries, secrets, line.requests, line.last_sign)
