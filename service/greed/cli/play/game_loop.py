"""Runs one game: prints its events, and asks for a move on the player's turn."""

import secrets
import select
import sys
import time
from collections.abc import Iterator

import click
from rich.console import Console
from rich.text import Text

from greed.cli.narration import Narrator, rules_of
from greed.cli.play import prompt
from greed.cli.play.client import LONG_POLL_SECONDS, Client, Json, Refused
from greed.cli.play.links import GameLink

# An AI's whole turn arrives at once. Pausing for these seconds after each event makes it readable.
_PAUSES = {"dice_rolled": 0.7, "dice_set_aside": 0.5, "turn_banked": 0.7, "greeded_out": 1.0}
_GAME_MOVED_ON = ("stale_version", "not_your_turn", "game_finished", "already_resigned")


def new_nonce() -> str:
    return secrets.token_hex(12)


class GameLoop:
    """Plays the link's seat with `key` or the link's token. If the link has no seat, it watches."""

    def __init__(self, client: Client, console: Console, link: GameLink, key: str | None) -> None:
        self._key = key
        self._client = client
        self._console = console
        self._link = link
        self._narrator = Narrator()
        self._version = 0
        self._skipping = False

    def run(self) -> Json:
        """Return the game when it is over. Raise `click.Abort` if the player quits."""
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
        """Print the players and the current turn, and skip the earlier turns."""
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
        # Do not pause if the player's own turn clock may already be running.
        on_the_clock = game["turn_seconds"] and self._link.seat is not None
        paced = self._console.is_terminal and not on_the_clock
        for event in self._print_events(page["events"]):
            if paced:
                self._pause_after(event)

    def _pause_after(self, event: Json) -> None:
        """Pause after an event. Enter skips all pauses until the player's next turn."""
        seconds = _PAUSES.get(event["type"])
        if self._skipping or not seconds:
            return
        if sys.platform == "win32" or not sys.stdin.isatty():
            time.sleep(seconds)
        elif select.select([sys.stdin], [], [], seconds)[0]:
            if sys.stdin.readline().strip().lower() in ("q", "quit"):
                raise click.Abort
            self._skipping = True

    def _print_events(self, events: list[Json]) -> Iterator[Json]:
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
            if refusal.code not in _GAME_MOVED_ON:
                raise
            self._console.print(Text("  The game moved on before you answered.", "yellow"))
            return
        # A resignation has no expected version, so other events may come before its own. In that
        # case the main loop fetches them all.
        if events and events[0]["version"] == self._version + 1:
            for event in self._print_events(events):
                if event["type"] == "greeded_out" and self._console.is_terminal:
                    self._pause_after(event)

    def _ask(self, game: Json) -> prompt.TypedMove:
        turn, show = game["turn"], self._console.print
        if turn["phase"] == "roll":
            show(prompt.scores(game))
            if game["final_round"]:
                show(prompt.score_to_beat(game, turn["seat"]))
            if game["turn_seconds"]:
                show(Text(f"  A turn may take {game['turn_seconds']} seconds.", "yellow"))
        actions = {
            **dict.fromkeys(("h", "hint"), lambda: self._hint(game)),
            **dict.fromkeys(("s", "scores"), lambda: show(prompt.scores(game))),
            **dict.fromkeys(("?", "help"), lambda: show(prompt.help_page(rules_of(game["rules"])))),
        }
        return prompt.Prompt(self._console, game, actions).ask()

    def _send(self, move: prompt.TypedMove) -> Json:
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
        prompt.show_hint(self._console, game, advice)
