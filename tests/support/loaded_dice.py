"""Chosen rolls from a real server: with a seeded game's secret, a nonce picks the faces."""

from functools import cache
from itertools import count

from greed.rules.dice import SecretDice

SEED = "tables"

MIXED = "g r d e_green e_blue r"
GREED = "dollar g r e_green e_blue d"
NOTHING = "dollar dollar r r e_green e_blue"
THREE_R = "r r r r g e_blue"


@cache
def nonce_for(roll_number: int, faces: str) -> str:
    dice, wanted = SecretDice.from_seed(SEED), tuple(faces.split())
    nonces = (f"{n:024x}" for n in count())
    return next(nonce for nonce in nonces if dice.roll(roll_number, nonce, len(wanted)) == wanted)
