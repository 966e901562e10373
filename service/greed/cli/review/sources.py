"""Finds the games in files, folders, exports and URLs. It leaves checking them to `reviewer`."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from greed.backup.json_texts import JsonText, json_texts
from greed.cli.log_input import opened
from greed.games.replay import is_export_header
from greed.games.strict_json import MalformedJson
from greed.rules.refusals import InvalidLog, Refusal

_SUFFIXES = (".json", ".jsonl", ".ndjson")
_MAX_SHORT_LINE = 400  # An export's first and last lines are shorter than this.
_MAX_NOT_LOGS = 20  # Lines in a row that do not name the format of a log.


class Found(NamedTuple):
    """A log, or a line of an export. `name` is its `source`, with its line if that is needed."""

    source: str
    name: str
    text: JsonText
    in_export: bool


class Failure(NamedTuple):
    name: str
    reason: str


Item = Found | Failure


def expand_folders(sources: Iterable[str]) -> Iterator[str]:
    """Replace each folder with the JSON files in it and below it, with 2.json before 10.json."""
    for source in sources:
        found = list(_files_in(source)) if _is_folder(source) else []
        yield from sorted(found, key=_natural_order) or [source]


def items_in(source: str) -> Iterator[Item]:
    """Yield each log at `source`, or each line of the export there, as it is read."""
    if _is_folder(source):
        yield Failure(source, "No .json or .jsonl file can be read in this folder.")
        return
    shown = "standard input" if source == "-" else source
    try:
        with opened(source) as file:
            texts = json_texts(file)
            if not (first := next(texts, None)):
                if source != "-":  # A pipe may have no games to give.
                    yield Failure(shown, "The file is empty.")
            elif is_export_header(header := _short_value(first)):
                yield from _export_lines(shown, header, texts)
            else:
                yield from _logs(shown, first, texts)
    except Refusal as refusal:
        yield Failure(shown, refusal.detail)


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


def _short_value(text: JsonText) -> Any:
    """Parse the text only if it is short, since the reviewing processes parse the games."""
    try:
        return text.parse("It") if len(text.text) <= _MAX_SHORT_LINE else None
    except MalformedJson:
        return None


def _logs(source: str, first: JsonText, rest: Iterator[JsonText]) -> Iterator[Found]:
    if first.text.lstrip().startswith("["):
        raise InvalidLog("This is a JSON array. Put each log on a line: jq -c '.[]' FILE")
    not_logs = 0
    for text in chain([first], rest):
        # Do not name every line of a long file that is about something else.
        not_logs = 0 if "greed-log" in text.text else not_logs + 1
        if not_logs > _MAX_NOT_LOGS:
            raise InvalidLog(f"Reading stopped at line {text.number}: these are not Greed logs.")
        name = source if text is first else f"{source}, line {text.number}"
        yield Found(source, name, text, in_export=False)


def _export_lines(source: str, header: Any, texts: Iterator[JsonText]) -> Iterator[Found]:
    # Imported late: it loads the Redis client, which logs do not need.
    from greed.backup.exports import CUT_OFF, check_header

    check_header(header)
    text = JsonText(1, "")
    for text in texts:
        yield Found(source, f"{source}, line {text.number}", text, in_export=True)
    if not isinstance(last := _short_value(text), dict) or "games" not in last:
        raise InvalidLog(CUT_OFF)
