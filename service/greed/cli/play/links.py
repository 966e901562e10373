"""Parses and builds links to games, in the same form as the web table's."""

import re
from dataclasses import dataclass, replace
from urllib.parse import parse_qsl, urlencode

import httpx

_FORMS = {"game": r"[\w-]+", "invite": r"[!-~]+", "seat": r"\d", "token": r"[!-~]+"}


@dataclass(frozen=True, slots=True)
class GameLink:
    server: str
    game: str | None = None
    invite: str | None = None
    seat: int | None = None
    token: str | None = None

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
        fields = {name: value for name, value in given if name in _FORMS}
        well_formed = all(re.fullmatch(_FORMS[n], value, re.ASCII) for n, value in fields.items())
        complete = "game" in fields and ("seat" in fields) == ("token" in fields)
        if fragment not in ("", "new") and not (well_formed and complete):
            raise ValueError("The link is damaged. Copy all of it, and put it in quotes.")
        seat = int(fields["seat"]) if "seat" in fields else None
        server = str(url.copy_with(query=None)).rstrip("/")
        return cls(server, fields.get("game"), fields.get("invite"), seat, fields.get("token"))

    @property
    def path(self) -> str:
        return f"/v1/games/{self.game}"

    def to_watch(self) -> "GameLink":
        return replace(self, invite=None, seat=None, token=None)

    def __str__(self) -> str:
        fields = {name: value for name in _FORMS if (value := getattr(self, name)) is not None}
        return f"{self.server}/#{urlencode(fields)}"
