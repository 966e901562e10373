"""Finds the games in files, folders, exports and URLs. It leaves checking them to `reviewer`."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

from greed.cli.log_input import is_url, opened, read_log, read_with_limit, seekable
from greed.games.strict_json import parse_json
from greed.rules.refusals import InvalidLog, Refusal

_SUFFIXES = (".json", ".jsonl", ".ndjson")
_CLOSING_LINE = re.compile(r'\s*\{\s*"(games|accounts)"\s*:\s*\d')


class Log(NamedTuple):
    name: str
    data: bytearray


class ExportLine(NamedTuple):
    """A line of an export, which may hold a game or something else."""

    name: str
    text: str


class Failure(NamedTuple):
    name: str
    reason: str


Item = Log | ExportLine | Failure


def expand_folders(sources: Iterable[str]) -> Iterator[str]:
    """Replace each folder with the JSON files in it and below it, with 2.json before 10.json."""
    for source in sources:
        found = list(_files_in(source)) if _is_folder(source) else []
        yield from sorted(found, key=_natural_order) or [source]


def items_in(source: str) -> Iterator[Item]:
    """Yield the log at `source`, or each line of the export there. A fault is the last item."""
    try:
        if is_url(source):
            yield Log(source, read_log(source))
        elif _is_folder(source):
            yield Failure(source, "No .json or .jsonl file can be read in this folder.")
        else:
            with opened(source) as stream, seekable(stream) as file:
                if _is_export(file):
                    yield from _export_lines(source, file)
                else:
                    yield Log(source, read_with_limit(file))
    except Refusal as refusal:
        yield Failure(source, refusal.detail)


def _is_folder(source: str) -> bool:
    # Unlike `Path.is_dir`, this does not raise for a name that is too long or not permitted.
    return source != "-" and os.path.isdir(source)  # noqa: PTH112


def _files_in(top: str) -> Iterator[str]:
    """Skip hidden files and folders, such as the ._ files that macOS adds to an archive.

    A folder that cannot be listed is yielded itself, so that its failure is reported.
    """
    unlisted: list[OSError] = []
    for folder, folders, files in os.walk(top, onerror=unlisted.append):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for name in files:
            if name.lower().endswith(_SUFFIXES) and not name.startswith("."):
                yield str(Path(folder, name))
    yield from (error.filename for error in unlisted)


def _natural_order(path: str) -> str:
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), path)


def _is_export(file: BinaryIO) -> bool:
    start = file.read(400)
    file.seek(0)
    # Dropping the zero bytes makes ASCII readable in UTF-16 and UTF-32 too.
    return bool(re.search(rb'"format"\s*:\s*"greed-export/', start.replace(b"\0", b"")))


def _export_lines(source: str, file: BinaryIO) -> Iterator[ExportLine]:
    # Imported late: it loads the Redis client, which logs do not need.
    from greed.backup.exports import InvalidExport, check_header, json_texts

    try:
        lines = json_texts(file)
        check_header(parse_json(text := next(lines)[1], "The first line"))
        for number, text in lines:
            yield ExportLine(f"{source}, line {number}", text)
    except InvalidExport as error:
        raise InvalidLog(str(error)) from None
    if not _CLOSING_LINE.match(text):
        raise InvalidLog("The export is cut off: its closing line is missing.")
