"""Dice drawn from a secret, so that anyone can check them once it is revealed."""

import hashlib
import hmac
import secrets
from dataclasses import dataclass
from typing import Protocol

from greed.rules.faces import FACES, Face

SECRET_BYTES = 32
_UNFAIR = bytes(range(252, 256))  # Past the last multiple of six, so they would bias a die.


class Dice(Protocol):
    def roll(self, number: int, nonce: str, count: int) -> tuple[Face, ...]:
        """The faces of the game's roll `number`, counted from 0."""

    def commitment(self) -> str: ...

    def reveal(self) -> str: ...


@dataclass(frozen=True, slots=True, repr=False)
class SecretDice:
    secret: bytes

    @classmethod
    def random(cls) -> "SecretDice":
        return cls(secrets.token_bytes(SECRET_BYTES))

    @classmethod
    def from_seed(cls, seed: str) -> "SecretDice":
        return cls(hashlib.sha256(seed.encode()).digest())

    def roll(self, number: int, nonce: str, count: int) -> tuple[Face, ...]:
        fair, block = b"", 0
        while len(fair) < count:
            drawn = hmac.digest(self.secret, f"{number}:{block}:{nonce}".encode(), "sha256")
            fair += drawn.translate(None, delete=_UNFAIR)
            block += 1
        return tuple([FACES[byte % 6] for byte in fair[:count]])

    def commitment(self) -> str:
        return hashlib.sha256(self.secret).hexdigest()

    def reveal(self) -> str:
        return self.secret.hex()
