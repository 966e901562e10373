"""Following one game from a terminal, and playing a seat in it."""

import secrets
import select
import sys
import time
from collections.abc import Iterator

import click
from rich.console import Console
from rich.text import Text

from greed.cli.narration import Narrator, rules_of
from greed.cli.play import panels
from greed.cli.play.client import LONG_POLL_SECONDS, Client, Json, Refused
from greed.cli.play.links import GameLink
from greed.cli.play.prompt import Prompt, TypedMove, show_hint

# An AI's whole turn arrives at once. These are the seconds that each of its events stays alone.
_PAUSES = {"dice_rolled": 0.7, "dice_set_aside": 0.5, "turn_banked": 0.7, "greeded_out": 1.0}
_OVERTAKEN = ("stale_version", "not_your_turn", "game_finished", "already_resigned")


def new_nonce() -> str:
    return secrets.token_hex(12)


class PlaySession:
    """The link's seat is played by its token, or else by `key`."""

    def __init__(self, client: Client, console: Console, link: GameLink, key: str | None) -> None:
        self._key = key
        self._client = client
        self._console = console
        self._link = link
        self._narrator = Narrator()
        self._version = 0
        self._skipping = False

    def run(self) -> Json:
        """Gives the game once it is over. Raises click.Abort if the player quits."""
        self._catch_up()
        while True:
            game = self._client.get(self._link.path)
            turn = game["turn"]
            if game["version"] < self._version:
                self._catch_up()  # The server lost its latest events in a failover.
            elif game["version"] > self._version:
                self._follow(game)
            elif game["status"] == "finished":
                return game
            elif turn and turn["seat"] == self._link.seat:
                self._play(game)
            else:
                self._follow(game)

    def _catch_up(self) -> None:
        """Tells who is playing and the turn under way, passing over the turns before it."""
        events = self._client.get(f"{self._link.path}/log")["events"]
        turns = [event["version"] for event in events if event["type"] == "turn_started"]
        for event in events:
            line = self._narrator.tell(event)
            if line and (event["version"] == 1 or event["version"] >= max(turns, default=0)):
                self._console.print(line)
        self._version = events[-1]["version"]

    def _follow(self, game: Json) -> None:
        page = self._client.get(
            f"{self._link.path}/events", after=self._version, wait=LONG_POLL_SECONDS
        )
        if not page["events"]:
            time.sleep(1)  # A server that is shutting down answers a long poll at once.
        # Watching earlier turns slowly would spend the player's own clock.
        on_the_clock = game["turn_seconds"] and self._link.seat is not None
        paced = self._console.is_terminal and not on_the_clock
        for event in self._tell(page["events"]):
            if paced:
                self._pause_after(event)

    def _pause_after(self, event: Json) -> None:
        """Enter ends this pause and those that follow, up to the player's next turn."""
        seconds = _PAUSES.get(event["type"])
        if self._skipping or not seconds:
            return
        if sys.platform == "win32" or not sys.stdin.isatty():
            time.sleep(seconds)
        elif select.select([sys.stdin], [], [], seconds)[0]:
            if sys.stdin.readline().strip().lower() in ("q", "quit"):
                raise click.Abort
            self._skipping = True

    def _tell(self, events: list[Json]) -> Iterator[Json]:
        for event in events:
            if line := self._narrator.tell(event):
                self._console.print(line)
            self._version = event["version"]
            yield event

    def _play(self, game: Json) -> None:
        self._skipping = False
        try:
            move = self._ask(game)
            events = self._send(move)["events"]
        except Refused as refusal:
            if refusal.code not in _OVERTAKEN:
                raise
            self._console.print(Text("  The game moved on before you answered.", "yellow"))
            return
        # A resignation names no version, so there may be events before its own to tell.
        if events and events[0]["version"] == self._version + 1:
            for event in self._tell(events):
                if event["type"] == "greeded_out" and self._console.is_terminal:
                    self._pause_after(event)

    def _ask(self, game: Json) -> TypedMove:
        turn, show = game["turn"], self._console.print
        if turn["phase"] == "roll":
            show(panels.scores(game))
            if game["final_round"]:
                show(panels.score_to_beat(game, turn["seat"]))
            if game["turn_seconds"]:
                show(Text(f"  A turn may take {game['turn_seconds']} seconds.", "yellow"))
        asides = {
            **dict.fromkeys(("h", "hint"), lambda: self._hint(game)),
            **dict.fromkeys(("s", "scores"), lambda: show(panels.scores(game))),
            **dict.fromkeys(("?", "help"), lambda: show(panels.help_page(rules_of(game["rules"])))),
        }
        return Prompt(self._console, game, asides).ask()

    def _send(self, move: TypedMove) -> Json:
        body: Json = {}
        if move.action != "resign":
            body = {"set_aside": move.set_aside, "expected_version": self._version}
        if move.action == "roll":
            body["nonce"] = new_nonce()
        if self._key:
            body["seat"] = self._link.seat
        credential = self._key or self._link.token
        return self._client.post(f"{self._link.path}/{move.action}", body, credential)

    def _hint(self, game: Json) -> None:
        advice = self._client.get(f"{self._link.path}/hint")
        if advice["version"] != self._version:
            raise Refused({"code": "stale_version"})
        show_hint(self._console, game, advice)
