"""Parses and builds links to games, in the same form as the web table's."""

import re
from dataclasses import dataclass, field, replace
from urllib.parse import parse_qsl, urlencode

import httpx

_FORMS = {"game": r"[\w-]+", "invite": r"[!-~]+", "seat": r"\d", "token": r"[!-~]+"}


@dataclass(frozen=True, slots=True)
class GameLink:
    """A server, and perhaps a game on it.

    `seats` maps each seat that this terminal plays to its token, or to `None` if the account's key
    moves for it. In a link, `seat` and `token` are repeated for people who share a terminal.
    """

    server: str
    game: str | None = None
    invite: str | None = None
    seats: dict[int, str | None] = field(default_factory=dict)

    @classmethod
    def parse(cls, text: str) -> "GameLink":
        """Parse a server's address or a game's link, or raise `ValueError` with the reason."""
        server, _, fragment = text.strip().partition("#")
        server = server if "://" in server else f"http://{server}"
        try:
            url = httpx.URL(server)
        except httpx.InvalidURL as error:
            raise ValueError(f"{error}.") from error
        if url.scheme not in ("http", "https") or not url.host or (url.port or 0) > 65_535:
            raise ValueError("Give an address such as http://127.0.0.1:8000.")
        given = parse_qsl(re.sub("^replay=", "game=", fragment))
        fields = dict(given)
        seats, tokens = ([value for n, value in given if n == name] for name in ("seat", "token"))
        well_formed = all(re.fullmatch(_FORMS[n], v, re.ASCII) for n, v in given if n in _FORMS)
        complete = "game" in fields and len(seats) == len(tokens)
        if fragment not in ("", "new") and not (well_formed and complete):
            raise ValueError("The link is damaged. Copy all of it, and put it in quotes.")
        held: dict[int, str | None] = dict(zip(map(int, seats), tokens, strict=True))
        server = str(url.copy_with(query=None)).rstrip("/")
        return cls(server, fields.get("game"), fields.get("invite"), held)

    def to_watch(self) -> "GameLink":
        return replace(self, invite=None, seats={})

    def __str__(self) -> str:
        fields: list[tuple[str, object]] = [("game", self.game), ("invite", self.invite)]
        for seat, token in self.seats.items():
            fields += [("seat", seat), ("token", token)]
        return f"{self.server}/#{urlencode([pair for pair in fields if pair[1] is not None])}"
