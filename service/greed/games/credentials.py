"""A game's secrets, and working out which seat a caller may play."""

import hmac
from dataclasses import dataclass, field, replace

from greed.auth import CredentialIssuer, TokenInvalid, hashed
from greed.games.refusals import NotYourSeat
from greed.rules.dice import SecretDice
from greed.rules.refusals import InvalidRequest
from greed.rules.state import Game


@dataclass(frozen=True, slots=True, repr=False)
class GameSecrets:
    """The dice secret in hex, and the hashes of the invite and of each seat's token.

    In a rematch, `earlier_tokens` has the hash of each seat's token in the previous game.
    """

    dice: str
    invite: str | None
    tokens: dict[int, str]
    earlier_tokens: dict[int, str] = field(default_factory=dict)

    def secret_dice(self) -> SecretDice:
        return SecretDice(bytes.fromhex(self.dice))

    def with_token(self, seat: int, token: str) -> "GameSecrets":
        return replace(self, tokens={**self.tokens, seat: hashed(token)})

    def without_token(self, seat: int) -> "GameSecrets":
        return replace(self, tokens={at: it for at, it in self.tokens.items() if at != seat})


def seat_token(issuer: CredentialIssuer, seat: int) -> str:
    return "seat_" + issuer.derive(f"token:{seat}", 24)


def first_credentials(game: Game, issuer: CredentialIssuer) -> tuple[dict[int, str], str | None]:
    """Return a new game's tokens by seat, and its invite if it has an open seat."""
    tokens = {p.seat: seat_token(issuer, p.seat) for p in game.players if p.kind == "human"}
    return tokens, "invite_" + issuer.derive("invite", 18) if game.status == "waiting" else None


@dataclass(frozen=True, slots=True, repr=False)
class Caller:
    """Who sent a request: an account whose key has been checked, or else the hash of a token.

    A token can be checked only against its game. `seat` is the seat that the request names, if any.
    """

    account: str | None = None
    token_hash: str = ""
    seat: int | None = None

    @property
    def scope(self) -> str:
        """The namespace for this caller's idempotency keys.

        A token is its own namespace, so that a seat's next holder starts afresh, and a player who
        has left can still repeat the request with which they left. An account's does not depend
        on its key, so that a retry still works after the key is replaced.
        """
        return f"{self.account}:{self.seat}" if self.account else self.token_hash

    def seats_in(self, game: Game, secrets: GameSecrets) -> tuple[int, ...]:
        """Return the seats that the caller holds. A token that holds none is invalid."""
        if self.account:
            return tuple(player.seat for player in game.seats_of(self.account))
        return (_seat_of(self.token_hash, secrets.tokens),)

    def seat_in(self, game: Game, secrets: GameSecrets) -> int:
        """Return the seat that the caller is playing, or refuse them."""
        seats = self.seats_in(game, secrets)
        if self.seat is None and len(seats) > 1:
            raise InvalidRequest(
                "Required, because this key holds several seats in this game.", field="seat"
            )
        if not seats:
            raise NotYourSeat("This account holds no seat in this game.")
        if self.seat is not None and self.seat not in seats:
            raise NotYourSeat(
                f"Seat {self.seat} is not yours. You hold: {', '.join(map(str, seats))}."
            )
        return seats[0] if self.seat is None else self.seat

    def any_seat_in(self, game: Game, secrets: GameSecrets) -> int:
        """Like `seat_in`, but an account that holds several seats need not name one."""
        if self.account and self.seat is None and (held := game.seats_of(self.account)):
            return held[0].seat
        return self.seat_in(game, secrets)

    def check_may_cancel(self, game: Game, secrets: GameSecrets) -> None:
        """Refuse anyone but the game's creator and the players whose seats are reserved."""
        reserved = {p.seat: p.reservation for p in game.players if p.reservation}
        if self.account:
            allowed = self.account in (game.host, *(each.account for each in reserved.values()))
        else:
            earlier = {at: it for at, it in secrets.earlier_tokens.items() if at in reserved}
            allowed = not game.players[_seat_of(self.token_hash, secrets.tokens | earlier)].joined
        if not allowed and game.status != "waiting":
            # Let anyone at the table through, so that the rules can tell them that it is too late.
            allowed = not self.account or bool(game.seats_of(self.account))
        if not allowed:
            raise NotYourSeat(
                "Only the game's creator, or a player who was challenged to it, may cancel it. "
                "To leave, resign."
            )


def _seat_of(token_hash: str, hashes: dict[int, str]) -> int:
    for seat, known in hashes.items():
        if hmac.compare_digest(known, token_hash):
            return seat
    raise TokenInvalid(
        "This token belongs to no seat in this game. Send the one that you were given on creating "
        "or joining it."
    )
