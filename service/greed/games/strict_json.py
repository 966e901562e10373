"""Parses JSON that came from outside: a request's body, a log, an export or a rules file."""

import json
from typing import Any, NoReturn

from greed.rules.refusals import Refusal
from greed.support.text import excerpt

_MAX_DIGITS = 100


class MalformedJson(Refusal):
    code = "malformed_json"


def parse_json(data: bytes | bytearray | str, what: str) -> Any:
    """Return the value in `data`, or raise `MalformedJson` with a sentence about `what`.

    Bytes may be UTF-8, UTF-16 or UTF-32, with or without a byte-order mark. The caller must limit
    their size. Repeated fields, NaN and huge integers are refused, because other programs would
    read them differently.
    """
    if not data.strip():
        raise MalformedJson(f"{what} is empty.")
    try:
        return json.loads(
            data, object_pairs_hook=_object, parse_int=_integer, parse_constant=_constant
        )
    except RecursionError:
        raise MalformedJson(f"{what} is nested too deeply.") from None
    except (json.JSONDecodeError, UnicodeDecodeError) as error:
        raise MalformedJson(f"{what} is not valid JSON, or is cut off. {error}.") from None
    except ValueError as error:
        raise MalformedJson(f"{what} {error}.") from None


def count_strings(data: bytes | bytearray) -> int:
    """Count the keys and the other strings in JSON, without parsing it."""
    return data.replace(b"\\\\", b"").replace(b'\\"', b"").count(b'"') // 2


def count_separators(data: bytes | bytearray | str) -> int:
    """Count commas and opening brackets, also inside strings.

    JSON holds at most one more value than this. Parsing can take 30 times the memory of the text,
    so a limit on bytes alone is too weak for a large input.
    """
    return sum(map(data.count, ",[{")) if isinstance(data, str) else sum(map(data.count, b",[{"))


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise ValueError(f"has the field '{excerpt(name)}' twice")
        fields[name] = value
    return fields


def _integer(digits: str) -> int:
    if len(digits) > _MAX_DIGITS:
        raise ValueError(f"holds an integer of {len(digits)} digits, too large for any field")
    return int(digits)


def _constant(name: str) -> NoReturn:
    raise ValueError(f"holds {name}, which JSON does not allow")
