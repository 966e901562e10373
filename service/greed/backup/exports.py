"""Writing and reading an export.

An export is JSON Lines: a header with the format, the accounts, one line for each game, and a
closing line with the counts. A file that lacks the closing line was cut off.
"""

import io
import json
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from typing import Any, BinaryIO

import msgspec

from greed.accounts.aggregate import deleted_ids
from greed.backup.account_lines import (
    CheckedAccount,
    Part,
    account_lines,
    check_account,
    check_tombstone,
    restore_account,
)
from greed.backup.game_lines import CheckedGame, check_game, game_line, restore_game
from greed.backup.lines import convert
from greed.eventstore.errors import StreamNotFound, UnreadableStream
from greed.games.replay import check_format
from greed.games.strict_json import MalformedJson, parse_json
from greed.rules.refusals import InvalidLog
from greed.support.text import excerpt
from greed.wiring import Service

GAMES_ONLY_FORMAT, EXPORT_FORMAT = "greed-export/1", "greed-export/3"
_EARLIER_FORMATS = (GAMES_ONLY_FORMAT, "greed-export/2")

_MAX_LINE_LENGTH = 64 * 2**20  # Characters: room for the longest game, pretty-printed.


class InvalidExport(Exception):
    pass


@dataclass
class Imported:
    """What an import did.

    `added` and `present` count games, and `accounts` counts the accounts that it added. `differing`
    has the ids of the games and accounts whose stored log lacks events that the export has.
    """

    added: int = 0
    present: int = 0
    accounts: int = 0
    differing: list[str] = field(default_factory=list)


def export_store(
    service: Service, out: BinaryIO, on_unreadable: Callable[[str], None], check: bool = True
) -> Counter[str]:
    """Write an export, and return how many `games` and `accounts` it has.

    Play need not stop, because each one is written as it was at one moment. The accounts are read
    first, so that after an import the games add any notices and standings that the accounts lack.
    With `check`, a game that an import would refuse counts as unreadable, and is left out.
    """
    accounts, games, counts = service.accounts.store, service.store, Counter({"games": 0})
    account_ids = sorted({*accounts.log.stream_ids(), *deleted_ids(accounts.link)})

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
    write("accounts", account_ids, lambda it: account_lines(accounts, service.webhooks, it))
    write("games", games.log.stream_ids(), lambda it: [game_line(games, service.clocks, it, check)])
    out.write(msgspec.json.encode(dict(counts)) + b"\n")
    return counts


def import_store(service: Service, source: BinaryIO, only: Collection[str] = ()) -> Imported:
    """Add the export's games and accounts, or `only` those with these ids, to the store.

    Nothing is written unless the whole file is valid, and nothing stored is overwritten.
    """
    ids = {stream_id for stream_id, _ in _checked(source)}
    if missing := sorted(set(only) - ids):
        listed = ", ".join(f"'{excerpt(each)}'" for each in missing)
        raise InvalidExport(f"The export has no game or account with the id {listed}.")
    accounts, webhooks = service.accounts.store, service.webhooks
    imported, new_accounts = Imported(), set[str]()
    for stream_id, checked in _checked(source):
        if only and stream_id not in only:
            continue
        if isinstance(checked, CheckedGame):
            # An account that came from this file knows exactly which of its games it has counted.
            if not service.store.log.exists(stream_id):
                for account in checked.game.accounts() - new_accounts:
                    service.standings.mark_if_expired(account, checked.game)
            restored = restore_game(service.store, service.clocks, checked)
            imported.added += restored == "added"
            imported.present += restored == "present"
        elif (restored := restore_account(accounts, webhooks, checked)) == "added":
            imported.accounts += 1
            new_accounts.add(stream_id)
        if restored == "differing":
            imported.differing.append(stream_id)
    return imported


def _checked(source: BinaryIO) -> Iterator[tuple[str, CheckedGame | CheckedAccount]]:
    """Yield each game and account with its id. Raise InvalidExport at the first fault."""
    checker = _LineChecker()
    for number, text in json_texts(source):
        try:
            found = checker.take(parse_json(text, "The line"))
        except (InvalidLog, MalformedJson) as refusal:
            raise InvalidExport(f"Line {number}: {refusal.detail}") from None
        if found:
            yield found
    if not checker.ended:
        cut = "The export is cut off: its closing line is missing."
        raise InvalidExport(cut if checker.began else "The file is empty.")


def check_header(value: Any) -> None:
    """Raise InvalidLog unless this is the first line of an export that this release can read."""
    if not isinstance(value, dict) or value.get("format") not in _EARLIER_FORMATS:
        check_format(value, EXPORT_FORMAT, "export")


class _LineChecker:
    """Checks an export's lines in order, and puts each account together from its parts."""

    def __init__(self) -> None:
        self.began = self.ended = False
        self._seen: dict[str, set[str]] = {"games": set(), "accounts": set()}
        self._parts: list[Part] = []

    def take(self, value: Any) -> tuple[str, CheckedGame | CheckedAccount] | None:
        names = value.keys() if isinstance(value, dict) else set()
        if not self.began:
            check_header(value)
            self.began = True
        elif self.ended:
            raise InvalidLog("The export goes on after its closing line.")
        elif "part_of" in names:
            self._parts.append(convert(value, Part))
        elif "account" in names:
            account, self._parts = check_account(value, self._parts), []
            return self._check_unique("accounts", account.account.id), account
        elif self._parts:
            raise InvalidLog("The parts before this line are not followed by their account.")
        elif "deleted_account" in names:
            account = check_tombstone(value)
            return self._check_unique("accounts", account.account.id), account
        elif "games" in names and names <= self._seen.keys():
            for kind, seen in self._seen.items():
                if value.get(kind, 0) != len(seen):
                    raise InvalidLog(f"The count differs from the {len(seen)} {kind} above it.")
            self.ended = True
        else:
            game = check_game(value)
            return self._check_unique("games", game.game.id), game
        return None

    def _check_unique(self, kind: str, stream_id: str) -> str:
        if stream_id in self._seen[kind]:
            raise InvalidLog(f"{kind[:-1].capitalize()} {stream_id} is in the export twice.")
        self._seen[kind].add(stream_id)
        return stream_id


def json_texts(source: BinaryIO) -> Iterator[tuple[int, str]]:
    """Yield the number and text of each line, or of each object in a pretty-printed file."""
    source.seek(0)
    encoding = json.detect_encoding(source.read(4))
    source.seek(0)
    reader = io.TextIOWrapper(source, encoding)
    try:
        start, value, pretty, size = 0, io.StringIO(), False, 0
        for number, line in enumerate(iter(lambda: reader.readline(_MAX_LINE_LENGTH + 1), ""), 1):
            if not (start or line.isspace()):
                start = number
                if line.lstrip().startswith("["):
                    raise InvalidExport(
                        "The file is one JSON array, but an export has one JSON object on each "
                        "line. Convert it with: jq -c '.[]' FILE > export.jsonl"
                    )
            if (size := size + len(line)) > _MAX_LINE_LENGTH:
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
