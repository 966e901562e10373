"""Splits a file of logs, or an export, into its JSON objects, as the file is read.

No JSON library does this job: a streaming parser stops at the first damage and does not count
lines, but a backup must be readable past a bad line, and must name it.
"""

import io
import json
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from typing import Any, BinaryIO, NamedTuple

from greed.games.replay import MAX_SEPARATORS
from greed.games.strict_json import MalformedJson, count_separators, parse_json

_MEGABYTE = 2**20
# Release 1.2 repeated a turn's dice in each undo, so it could store a game of hundreds of MB.
MAX_LENGTH = 512 * _MEGABYTE
TOO_LONG = f"is over {MAX_LENGTH // _MEGABYTE} MB, which no game's log is"

# Such a game has more commas and brackets than MAX_SEPARATORS, but no more than one in every five
# characters. Denser text, such as `{},{},{}`, would take 25 times its size to parse.
_CHARACTERS_PER_SEPARATOR = 5
# A short line counts as this long, so that endless short lines reach the limit in seconds.
_SHORTEST_LINE = 32
_MAX_BLANK_LINES = 1_000_000
_MAX_MEGABYTES_SKIPPED = 8192
_NOT_TEXT = "is cut off, or is not UTF-8 or UTF-16 text"
_NO_MEMORY = "does not fit in this machine's memory"

_Lines = Iterator[tuple[int, str]]  # Each with its number.


class JsonText(NamedTuple):
    """The text that starts on line `number`. If it is unusable, `problem` says why instead."""

    number: int
    text: str
    problem: str = ""

    def parse(self, what: str) -> Any:
        """Return the value, or raise MalformedJson with a sentence about `what`."""
        if self.problem:
            raise MalformedJson(f"{what} {self.problem}.")
        try:
            return parse_json(self.text, what)
        except MemoryError:
            raise MalformedJson(f"{what} {_NO_MEMORY}.") from None


def json_texts(source: BinaryIO) -> Iterator[JsonText]:
    """Yield each line or, if the file is pretty-printed, each object.

    The file may be UTF-8, UTF-16 or UTF-32. If it cannot be read to its end, the last item has a
    `problem`. A line from a pipe is yielded as soon as it has arrived.
    """
    buffer = io.BufferedReader(getattr(source, "raw", source))  # type: ignore[type-var]
    reader = io.TextIOWrapper(buffer, json.detect_encoding(buffer.peek(4)), "surrogateescape")
    number = 0
    try:
        for text in _texts(reader):
            number = text.number
            yield text
    except (UnicodeError, MemoryError) as error:
        yield JsonText(number + 1, "", _NO_MEMORY if isinstance(error, MemoryError) else _NOT_TEXT)
    finally:
        if not source.closed:
            reader.detach().detach()  # Otherwise these wrappers would close the caller's file.


def checked_text(number: int, text: str) -> JsonText:
    """Refuse text that is too costly to parse, or that had bytes which could not be decoded."""
    if len(text) > MAX_LENGTH:
        return JsonText(number, "", TOO_LONG)
    if count_separators(text) > MAX_SEPARATORS + len(text) // _CHARACTERS_PER_SEPARATOR:
        return JsonText(number, "", "has more commas and brackets than any game's log")
    try:
        text.encode()
    except UnicodeError:
        return JsonText(number, "", _NOT_TEXT)
    return JsonText(number, text)


def _texts(reader: io.TextIOWrapper) -> Iterator[JsonText]:
    # Read only the start of the first line, in case this is not JSON and has no line ends at all.
    number, first = next(_not_blank(_lines(reader, _MEGABYTE, 1)), (0, ""))
    is_object = first.lstrip().startswith("{")
    if is_object and not first.endswith("\n"):
        first += reader.readline(MAX_LENGTH)
    lines = chain([(number, first)], _lines(reader, MAX_LENGTH + 1, number + 1))
    if is_object and not first.rstrip().endswith("}"):
        yield from _objects(lines)
    elif first.endswith("\n"):
        for number, line in _not_blank(lines):
            yield checked_text(number, line.removesuffix("\n"))
            if not (line.endswith("\n") or _skip_rest_of_line(reader)):
                return
    elif first:
        yield checked_text(number, first)


def _lines(reader: io.TextIOWrapper, limit: int, first_number: int) -> _Lines:
    return enumerate(iter(partial(reader.readline, limit), ""), first_number)


def _not_blank(lines: _Lines) -> _Lines:
    """Leave out blank lines. Endless ones count as the end of the file."""
    while found := next(
        (it for it in islice(lines, _MAX_BLANK_LINES) if not it[1].isspace()), None
    ):
        yield found


def _skip_rest_of_line(reader: io.TextIOWrapper) -> bool:
    """Return False if the line has no end, or none in sight."""
    pieces = islice(_lines(reader, _MEGABYTE, 0), _MAX_MEGABYTES_SKIPPED)
    return any(piece.endswith("\n") for _, piece in pieces)


def _objects(lines: _Lines) -> Iterator[JsonText]:
    """Join lines into objects.

    A line that starts with a brace begins a new one if JSON allows no value there, or if it begins
    a log: the line before may have been cut off.
    """
    start, text, size, previous = 0, io.StringIO(), 0, ""
    for number, line in lines:
        if (
            line[0] == "{"
            and start
            and (line.startswith('{"format"') or not previous.rstrip().endswith((",", "[", ":")))
        ):
            yield checked_text(start, text.getvalue())
            start, text, size = number, io.StringIO(), 0
        start = start or number
        if (size := size + max(len(line), _SHORTEST_LINE)) > MAX_LENGTH:
            yield JsonText(start, "", TOO_LONG)
            return
        text.write(line)
        if not line.isspace():
            previous = line
    yield checked_text(start, text.getvalue())
