"""Writing and reading an export.

It is JSON Lines: a header with the format, the accounts, one game a line, and a last line with the
counts, by which a file that was cut off is known.
"""

import io
import json
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, BinaryIO

import msgspec

from greed.backup.account_lines import (
    CheckedAccount,
    Part,
    account_lines,
    check_account,
    restore_account,
)
from greed.backup.game_lines import CheckedGame, check_game, game_line, restore_game
from greed.backup.lines import converted
from greed.eventstore.errors import StreamNotFound, UnreadableStream
from greed.games.replay import check_format
from greed.games.strict_json import MalformedJson, parse_json
from greed.rules.refusals import InvalidLog
from greed.wiring import Service

GAMES_ONLY_FORMAT, EXPORT_FORMAT = "greed-export/1", "greed-export/2"

_LONGEST = 64 * 2**20  # Characters: room for the longest game, pretty-printed.


class InvalidExport(Exception):
    pass


@dataclass
class Imported:
    """`added` and `present` count games. `differing` names games and accounts."""

    added: int = 0
    present: int = 0
    accounts: int = 0
    differing: list[str] = field(default_factory=list)


def export_store(
    service: Service, out: BinaryIO, on_unreadable: Callable[[str], None], check: bool = True
) -> Counter[str]:
    """Counts the `games` and `accounts`. Each is whole as of some moment, so play need not stop.

    Accounts go first, so that an import's games bring the notices and standings that they lack.
    With `check`, a game that an import would refuse counts as unreadable, and is left out.
    """
    accounts, games, counts = service.accounts.store, service.store, Counter({"games": 0})
    account_ids = accounts.log.stream_ids()

    def write(kind: str, ids: list[str], lines_of: Callable[[str], list[bytes]]) -> None:
        for stream_id in ids:
            try:
                out.writelines(line + b"\n" for line in lines_of(stream_id))
                counts[kind] += 1
            except StreamNotFound:
                continue
            except UnreadableStream as error:
                on_unreadable(str(error))

    header = {"format": EXPORT_FORMAT if account_ids else GAMES_ONLY_FORMAT}
    out.write(msgspec.json.encode(header) + b"\n")
    write("accounts", account_ids, lambda it: list(account_lines(service.games_link, accounts, it)))
    write("games", games.log.stream_ids(), lambda it: [game_line(games, service.clocks, it, check)])
    out.write(msgspec.json.encode(dict(counts)) + b"\n")
    return counts


def import_store(service: Service, source: BinaryIO) -> Imported:
    """Writes nothing unless the whole file is sound, and never touches what is there."""
    for _ in _checked(source):
        pass
    imported = Imported()
    for stream_id, checked in _checked(source):
        if isinstance(checked, CheckedGame):
            restored = restore_game(service.store, service.clocks, checked)
            imported.added += restored == "added"
            imported.present += restored == "present"
        else:
            restored = restore_account(service.games_link, service.accounts.store, checked)
            imported.accounts += restored == "added"
        if restored == "differing":
            imported.differing.append(stream_id)
    return imported


def _checked(source: BinaryIO) -> Iterator[tuple[str, CheckedGame | CheckedAccount]]:
    reading = _Reading()
    for number, text in _values(source):
        try:
            found = reading.take(parse_json(text, "The line"))
        except (InvalidLog, MalformedJson) as refusal:
            raise InvalidExport(f"Line {number}: {refusal.detail}") from None
        if found:
            yield found
    if not reading.ended:
        cut = "The export is cut off: its closing line is missing."
        raise InvalidExport(cut if reading.began else "The file is empty.")


class _Reading:
    def __init__(self) -> None:
        self.began = self.ended = False
        self._seen: dict[str, set[str]] = {"games": set(), "accounts": set()}
        self._parts: list[Part] = []

    def take(self, value: Any) -> tuple[str, CheckedGame | CheckedAccount] | None:
        names = value.keys() if isinstance(value, dict) else set()
        if not self.began:
            if "format" not in names or value["format"] != GAMES_ONLY_FORMAT:
                check_format(value, EXPORT_FORMAT, "export")
            self.began = True
        elif self.ended:
            raise InvalidLog("The export goes on after its closing line.")
        elif "part_of" in names:
            self._parts.append(converted(value, Part))
        elif "account" in names:
            account, self._parts = check_account(value, self._parts), []
            return self._first_time("accounts", account.account.id), account
        elif self._parts:
            raise InvalidLog("The account is missing whose parts come before this line.")
        elif "games" in names and names <= self._seen.keys():
            for kind, seen in self._seen.items():
                if value.get(kind, 0) != len(seen):
                    raise InvalidLog(f"The count differs from the {len(seen)} {kind} above it.")
            self.ended = True
        else:
            game = check_game(value)
            return self._first_time("games", game.game.id), game
        return None

    def _first_time(self, kind: str, stream_id: str) -> str:
        if stream_id in self._seen[kind]:
            raise InvalidLog(f"{kind[:-1].capitalize()} {stream_id} is in the export twice.")
        self._seen[kind].add(stream_id)
        return stream_id


def _values(source: BinaryIO) -> Iterator[tuple[int, str]]:
    """Each line, or each object of a file that has been pretty-printed, with its line number."""
    source.seek(0)
    encoding = json.detect_encoding(source.read(4))
    source.seek(0)
    reader = io.TextIOWrapper(source, encoding)
    try:
        start, value, pretty, size = 0, io.StringIO(), False, 0
        for number, line in enumerate(iter(lambda: reader.readline(_LONGEST + 1), ""), 1):
            if (size := size + len(line)) > _LONGEST:
                raise InvalidExport(f"Line {number}: This is longer than any line of an export.")
            if pretty:
                value.write(line)
                if line.startswith("}"):
                    yield start, value.getvalue().rstrip()
                    pretty, size = False, 0
            elif line.strip() == "{":
                start, value, pretty = number, io.StringIO(), True
                value.write(line)
            elif line.strip():
                yield number, line.rstrip()
                size = 0
        if pretty:
            yield start, value.getvalue().rstrip()
    except UnicodeError:
        raise InvalidExport("The file is cut off, or is not UTF-8 or UTF-16 text.") from None
    finally:
        if not source.closed:
            reader.detach()
