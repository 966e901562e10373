"""Writing and reading an export.

An export is JSON Lines: a header with the format, the accounts, one line for each game, the ids
that the operator has removed, and a closing line with the counts. A file that lacks the closing
line was cut off.
"""

import pickle
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from tempfile import SpooledTemporaryFile
from typing import Any, BinaryIO, NoReturn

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
from greed.backup.json_texts import json_texts
from greed.backup.lines import convert
from greed.eventstore.errors import StreamNotFound, UnreadableStream
from greed.eventstore.keys import STREAM_ID
from greed.games.replay import check_format
from greed.games.strict_json import MalformedJson
from greed.rules.refusals import InvalidLog
from greed.support.text import excerpt
from greed.wiring import Service

EXPORT_FORMAT = "greed-export/4"
_EARLIER_FORMATS = ("greed-export/1", "greed-export/2", "greed-export/3")
# Each kind of line other than a game's has one of these fields.
_OTHER_KINDS = {"part_of", "account", "deleted_account", "removed", "games"}

CUT_OFF = "The export is cut off: its closing line is missing."
_MAX_BAD_IN_A_ROW = 1000
_SPOOL_BYTES = 32 * 2**20


class _Removed(msgspec.Struct, forbid_unknown_fields=True):
    removed: str


_Checked = tuple[str, CheckedGame | CheckedAccount | _Removed]


class InvalidExport(Exception):
    pass


def _refuse(problem: str) -> NoReturn:
    raise InvalidExport(problem)


class _ClosingLine(msgspec.Struct, forbid_unknown_fields=True):
    games: int
    accounts: int = 0


@dataclass
class Imported:
    """What an import did.

    `added` and `present` count games, and `accounts` counts the accounts that it added. `differing`
    has the ids of the games and accounts whose stored log lacks events that the export has.
    `removed` counts those that it left out because the operator has removed them.
    """

    added: int = 0
    present: int = 0
    accounts: int = 0
    removed: int = 0
    differing: list[str] = field(default_factory=list)


def export_store(
    service: Service, out: BinaryIO, on_unreadable: Callable[[str], None]
) -> Counter[str]:
    """Write an export, and return how many `games` and `accounts` it has.

    Play need not stop, because each one is written as it was at one moment. The accounts are read
    first, so that after an import the games add any notices and results that the accounts lack.
    A game that an import would refuse counts as unreadable, and is left out.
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

    out.write(msgspec.json.encode({"format": EXPORT_FORMAT}) + b"\n")
    write("accounts", account_ids, lambda it: account_lines(service, it))
    write("games", games.log.stream_ids(), lambda it: [game_line(games, service.clocks, it)])
    out.writelines(
        msgspec.json.encode(_Removed(it)) + b"\n" for it in service.removal.removed_ids()
    )
    out.write(msgspec.json.encode(dict(counts)) + b"\n")
    return counts


def import_store(
    service: Service,
    source: BinaryIO,
    only: Collection[str] = (),
    on_damaged: Callable[[str], None] = _refuse,
) -> Imported:
    """Add the export's games and accounts, or `only` those with these ids, to the store.

    The whole file is checked before anything is written, and nothing stored is overwritten. What
    the operator has removed comes back only if `only` names it.
    `on_damaged` is told of each bad line. If it returns, that line is skipped.
    """
    # What has been checked waits in a file, so that an export of any size fits in memory.
    with SpooledTemporaryFile(_SPOOL_BYTES) as spool:
        ids = []
        for stream_id, checked in _ExportChecker(on_damaged).read(source):
            if not only or (stream_id in only and not isinstance(checked, _Removed)):
                ids.append(stream_id)
                pickle.dump(checked, spool)
        if missing := sorted(set(only) - set(ids)):
            listed = ", ".join(f"'{excerpt(each)}'" for each in missing)
            raise InvalidExport(f"The export has no game or account with the id {listed}.")
        spool.seek(0)
        return _restore(service, ((each, pickle.load(spool)) for each in ids), bool(only))


def _restore(service: Service, everything: Iterable[_Checked], named: bool) -> Imported:
    imported = Imported()
    for stream_id, checked in everything:
        if isinstance(checked, _Removed):
            service.removal.keep_out(stream_id)
            continue
        if named:
            service.removal.allow_back(stream_id)
        elif service.removal.was_removed(stream_id):
            imported.removed += 1
            continue
        if isinstance(checked, CheckedGame):
            restored = restore_game(service.store, service.clocks, checked)
            imported.added += restored == "added"
            imported.present += restored == "present"
            if named and restored != "differing":
                service.results.count_again(checked.game)
        elif (restored := restore_account(service, checked)) == "added":
            imported.accounts += 1
        if restored == "differing":
            imported.differing.append(stream_id)
    return imported


def check_header(value: Any) -> None:
    """Raise InvalidLog unless this is the first line of an export that this release can read."""
    if not isinstance(value, dict) or value.get("format") not in _EARLIER_FORMATS:
        check_format(value, EXPORT_FORMAT, "export")


def is_game_line(value: Any) -> bool:
    """Return whether a line after the header must be a game's, since it is of no other kind."""
    return not (isinstance(value, dict) and value.keys() & _OTHER_KINDS)


class _ExportChecker:
    """Checks an export's lines in order, and puts each account together from its parts."""

    def __init__(self, on_damaged: Callable[[str], None]) -> None:
        self._on_damaged = on_damaged
        self._number = 0
        self._ended = self._damaged = False
        self._seen: dict[str, set[str]] = {"games": set(), "accounts": set()}
        self._parts: list[Part] = []

    def read(self, source: BinaryIO) -> Iterator[_Checked]:
        """Yield each sound game, account and removal with its id."""
        bad_in_a_row = 0
        for text in json_texts(source):
            is_first, self._number = not self._number, text.number
            if self._ended:
                self._report("The export goes on after its closing line.")
                return
            if is_first and text.text.lstrip().startswith("["):
                raise InvalidExport(
                    "The file is one JSON array, but an export has one JSON object on each "
                    "line. Convert it with: jq -c '.[]' FILE > export.jsonl"
                )
            try:
                value = text.parse("The line")
                found = None if is_first and self._is_header(value) else self._take(value)
            except (InvalidLog, MalformedJson) as refusal:
                self._report(refusal.detail)
                if (bad_in_a_row := bad_in_a_row + 1) == _MAX_BAD_IN_A_ROW:
                    self._report(f"Reading stopped after {bad_in_a_row:,} bad lines in a row.")
                    return
            else:
                bad_in_a_row = 0
                if found:
                    yield found
        if not self._number:
            raise InvalidExport("The file is empty.")
        if not self._ended:
            self._on_damaged(CUT_OFF)

    def _report(self, problem: str) -> None:
        self._damaged, self._parts = True, []
        self._on_damaged(f"Line {self._number}: {problem}")

    def _is_header(self, value: Any) -> bool:
        """Refuse a file in another format. One that only lacks its header may still be of use."""
        try:
            check_header(value)
        except InvalidLog as refusal:
            if isinstance(value, dict) and "format" in value:
                raise InvalidExport(f"Line {self._number}: {refusal.detail}") from None
            self._report(refusal.detail)
            return False
        return True

    def _take(self, value: Any) -> _Checked | None:
        names = value if isinstance(value, dict) else {}
        if self._parts and self._parts[0].part_of != names.get("part_of", names.get("account")):
            self._report("The parts before this line are not followed by their account.")
        if is_game_line(value):
            game = check_game(value)
            return self._check_unique("games", game.game.id), game
        if "part_of" in names:
            self._parts.append(convert(value, Part))
        elif "account" in names:
            account, self._parts = check_account(value, self._parts), []
            return self._check_unique("accounts", account.account.id), account
        elif "deleted_account" in names:
            account = check_tombstone(value)
            return self._check_unique("accounts", account.account.id), account
        elif "removed" in names:
            if not STREAM_ID.fullmatch((line := convert(value, _Removed)).removed):
                raise InvalidLog("removed must be 32 lower-case hex digits.")
            return line.removed, line
        else:
            self._close(convert(value, _ClosingLine))
        return None

    def _close(self, counts: _ClosingLine) -> None:
        self._ended = True
        for kind, seen in self._seen.items():
            if not self._damaged and getattr(counts, kind) != len(seen):
                raise InvalidLog(f"The count differs from the {len(seen)} {kind} above it.")

    def _check_unique(self, kind: str, stream_id: str) -> str:
        if stream_id in self._seen[kind]:
            raise InvalidLog(f"{kind[:-1].capitalize()} {stream_id} is in the export twice.")
        self._seen[kind].add(stream_id)
        return stream_id
