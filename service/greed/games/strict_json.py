"""Reading JSON that anyone may have written, in the encodings that people save it in."""

import json
import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any, NoReturn

from greed.cpu_time import give_way
from greed.rules.refusals import Refusal
from greed.support.text import excerpt

_MOST_DIGITS = 100
_MOST_DEPTH = 800
_MOST_IN_A_RUN = 2000
_WINDOW = 16 * 1024
_NOT_MARKS = bytes(set(range(256)) - set(b",[{]}"))
_AS_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")  # +1 and -1, as signed bytes.
_UNFINISHED_TOKEN = re.compile(r"[-+.\w\\]{0,6}\s*")


class MalformedJson(Refusal):
    code = "malformed_json"


class TooManyValues(Exception):
    pass


def encoding_of(start: bytes | bytearray) -> str:
    """UTF-8, 16 or 32, with or without a byte-order mark."""
    return json.detect_encoding(start)


def parse_bytes(data: bytes | bytearray, what: str, most_marks: int | None = None) -> Any:
    """Raises MalformedJson, with a sentence about `what`, for anything but one JSON value.

    With `most_marks`, raises TooManyValues before parsing, for more commas and brackets than that
    or for a long run of them in which no object ends: only there can the parser give way.
    """
    encoding = encoding_of(data)
    try:
        return parse_text(data.decode(encoding), what, most_marks)
    except UnicodeDecodeError as error:
        if error.reason in ("unexpected end of data", "truncated data"):
            raise MalformedJson(f"{what} is cut off in the middle of a character.") from None
        raise MalformedJson(
            f"{what} is not valid {encoding.upper().removesuffix('-SIG')} at byte {error.start}. "
            "Save it as UTF-8."
        ) from None


def parse_text(text: str, what: str, most_marks: int | None = None) -> Any:
    if len(text) > _MOST_DEPTH:
        _check_shape(text, what, most_marks)
    try:
        return _decode(text)
    except json.JSONDecodeError as error:
        raise MalformedJson(f"{what} {_syntax_fault(_as_on_every_python(error))}.") from None
    except ValueError as error:
        raise MalformedJson(f"{what} {error}.") from None


def _check_shape(text: str, what: str, most_marks: int | None) -> None:
    """Depth is not left to json, whose limit depends on the version of Python and on the caller."""
    depth = count = run = 0
    for marks in _marks(text):
        steps = memoryview(marks.translate(_AS_STEPS, b",")).cast("b")
        depths = list(accumulate(steps, initial=depth))
        if max(depths) > _MOST_DEPTH:
            raise MalformedJson(f"{what} is nested too deeply.")
        runs = list(map(len, marks.split(b"}")))
        runs[0] += run
        depth, count, run = depths[-1], count + len(marks), runs[-1]
        if most_marks and (count > most_marks or max(runs) > _MOST_IN_A_RUN):
            raise TooManyValues
        give_way()


def _marks(text: str) -> Iterator[bytes]:
    """The commas and brackets outside strings, from one window of the text at a time."""
    in_string, escape = 0, ""
    for start in range(0, len(text), _WINDOW):
        window = (escape + text[start : start + _WINDOW]).replace("\\\\", "")
        escape = "\\" * window.endswith("\\")
        parts = window.replace('\\"', "").split('"')
        yield "".join(parts[in_string::2]).encode("ascii", "ignore").translate(None, _NOT_MARKS)
        in_string = (in_string + len(parts) - 1) % 2


def _as_on_every_python(error: json.JSONDecodeError) -> json.JSONDecodeError:
    """From 3.13, json blames a trailing comma; before, the bracket that follows it."""
    if not error.msg.startswith("Illegal trailing comma"):
        return error
    rest = error.doc[error.pos + 1 :].lstrip()
    wanted = "value" if rest[0] == "]" else "property name enclosed in double quotes"
    return json.JSONDecodeError(f"Expecting {wanted}", error.doc, len(error.doc) - len(rest))


def _syntax_fault(error: json.JSONDecodeError) -> str:
    if not error.doc.strip():
        return "is empty"
    began = error.doc.lstrip()[0] in "{[" and error.msg != "Extra data"
    runs_out = _UNFINISHED_TOKEN.fullmatch(error.doc, error.pos)
    if began and (runs_out or error.msg.startswith("Unterminated")):
        return "is cut off: it ends in the middle of its JSON"
    fault = error.msg.removesuffix(" at")
    return (
        f"is not JSON: {fault[0].lower()}{fault[1:]} at line {error.lineno}, column {error.colno}"
    )


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    give_way()
    found: dict[str, Any] = {}
    for name, value in pairs:
        if name in found:
            raise ValueError(f"gives the field '{excerpt(name)}' twice")
        found[name] = value
    return found


def _integer(digits: str) -> int:
    if len(digits) > _MOST_DIGITS:
        raise ValueError(f"holds an integer of {len(digits)} digits, too large for any field")
    return int(digits)


def _constant(name: str) -> NoReturn:
    raise ValueError(f"holds {name}, which JSON does not allow")


_decode = json.JSONDecoder(
    object_pairs_hook=_object, parse_int=_integer, parse_constant=_constant
).decode
