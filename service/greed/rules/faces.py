"""The six faces of a die."""

from typing import Literal, NamedTuple

Face = Literal["dollar", "g", "r", "e_green", "e_blue", "d"]

FACES: tuple[Face, ...] = ("dollar", "g", "r", "e_green", "e_blue", "d")
DICE = 6


class Look(NamedTuple):
    symbol: str
    colour: str
    pips: int


LOOKS: dict[Face, Look] = {
    "dollar": Look("$", "dark green", 6),
    "g": Look("G", "yellow", 5),
    "r": Look("R", "red", 4),
    "e_green": Look("E", "light green", 3),
    "e_blue": Look("E", "blue", 2),
    "d": Look("D", "black", 1),
}

# The face that each number of an ordinary die stands for, from 1 to 6.
FACE_BY_NUMBER: dict[int, Face] = {LOOKS[face].pips: face for face in reversed(FACES)}
