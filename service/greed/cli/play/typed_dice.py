"""Reads real dice and turn totals as people type them.

Dice cannot be mistaken for a total: every total ends in 0, and no die shows 0.
"""

import re
import unicodedata

from greed.cli.narration import dice_count, printable
from greed.rules.faces import FACE_BY_NUMBER, Face

# A die as typed. `None` is an E whose colour was not given.
TypedDie = Face | None

_DICE: dict[str, TypedDie] = {
    **{str(number): face for number, face in FACE_BY_NUMBER.items()},
    "$": "dollar",
    "g": "g",
    "r": "r",
    "eg": "e_green",
    "eb": "e_blue",
    "e": None,
    "d": "d",
}
_SEPARATORS = re.compile(r"[\s,.;/\[\]-]+")
_TOTAL = re.compile(r"([0-9]{1,8}|[0-9]{1,3}[,.][0-9]{2})?0")
_GREED_OUT = re.compile(r"(greed(ed)?[\s-]*)?out|farkle|bust")


class InvalidAnswer(Exception):
    """The player's answer is not a valid move. The message says why."""


def tidy(answer: str) -> str:
    """Return an answer in lower case, with plain digits and without a byte order mark."""
    return unicodedata.normalize("NFKC", answer).strip().lstrip("\ufeff").lower()


def read_total(answer: str) -> int | None:
    """Return the points of a whole turn, 0 for a greed out, or `None` for any other answer."""
    if _GREED_OUT.fullmatch(answer):
        return 0
    return int(re.sub("[,.]", "", answer)) if _TOTAL.fullmatch(answer) else None


def read_dice(answer: str) -> list[TypedDie]:
    """Return any number of dice. `eg` is the green E."""
    words = _SEPARATORS.split(answer)
    symbols = [symbol for word in words for symbol in re.findall("e[gb]|.", word)]
    for symbol in symbols:
        if symbol.isdecimal() and symbol not in _DICE:
            raise InvalidAnswer(f"A die shows 1 to 6, and not {symbol}.")
    if not _DICE.keys() >= set(symbols):
        raise InvalidAnswer(f"'{printable(answer[:20])}' is not dice or a command.")
    return [_DICE[symbol] for symbol in symbols]


def read_roll(answer: str, count: int) -> list[TypedDie]:
    """Return exactly `count` dice.

    Without spaces, `eg` may be a green E, or an E and a G. Only one reading can give `count` dice.
    """
    dice = read_dice(answer)
    if len(dice) == count:
        return dice
    if not _SEPARATORS.search(answer) and len(dice) + answer.count("eg") == count:
        return read_dice(answer.replace("eg", "e g"))
    raise InvalidAnswer(f"That is {dice_count(len(dice))}, but this roll has {count}.")


def could_be(typed: list[TypedDie], faces: list[Face]) -> bool:
    """Return whether the typed dice are these faces, for some colour of each plain E."""
    left = list(faces)
    for face in filter(None, typed):
        if face not in left:
            return False
        left.remove(face)
    return len(typed) == len(faces) and set(left) <= {"e_green", "e_blue"}
