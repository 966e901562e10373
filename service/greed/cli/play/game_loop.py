"""Runs one game: prints its events, and asks for a move on the player's turn."""

import secrets
import select
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import click
from rich.console import Console
from rich.text import Text

from greed.cli.narration import Narrator
from greed.cli.play.advisor import Advisor, Caution, TypedMove
from greed.cli.play.client import LONG_POLL_SECONDS, Client, Json, Refused
from greed.cli.play.links import GameLink
from greed.cli.play.prompt import ServerDicePrompt
from greed.cli.play.real_dice_prompt import UNDO, RealDicePrompt
from greed.cli.play.typed_dice import tidy

# An AI's whole turn arrives at once. Pausing for these seconds after each event makes it readable.
_PAUSES = {"dice_rolled": 0.7, "dice_set_aside": 0.5, "turn_banked": 0.7, "greeded_out": 1.0}
_GAME_MOVED_ON = ("stale_version", "not_your_turn", "game_finished", "already_resigned")


def new_nonce() -> str:
    return secrets.token_hex(12)


class GameLoop:
    """Plays the link's seats with their tokens or `key`. If the link has no seat, it watches."""

    def __init__(
        self, client: Client, console: Console, link: GameLink, key: str | None, caution: Caution
    ) -> None:
        self._key = key
        self._caution = caution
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
            elif turn and turn["seat"] in self._link.seats:
                self._play(game)
            elif self._may_undo_while_waiting(game):
                self._listen_for_undo(game)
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
        # Do not pause if the player's own turn clock may already be running, or if the pause could
        # swallow real dice that the next player is typing.
        hurried = self._link.seats and (game["turn_seconds"] or game.get("real_dice"))
        paced = self._console.is_terminal and not hurried
        for event in self._print_events(page["events"]):
            if paced:
                self._pause_after(event)

    def _pause_after(self, event: Json) -> None:
        """Pause after an event. Enter skips all pauses until the player's next turn."""
        seconds = _PAUSES.get(event["type"])
        if self._skipping or not seconds:
            return
        if not _can_poll_keyboard():
            time.sleep(seconds)
        elif _line_typed_within(seconds) is not None:
            self._skipping = True

    def _may_undo_while_waiting(self, game: Json) -> bool:
        """Return whether a person on another device is on turn, in a game with real dice."""
        if not (game.get("real_dice") and game["turn"] and self._link.seats):
            return False
        return game["players"][game["turn"]["seat"]]["kind"] == "human" and _can_poll_keyboard()

    def _listen_for_undo(self, game: Json) -> None:
        answer = _line_typed_within(1)
        if answer in UNDO and "undo" not in game:
            self._console.print(Text("  There is nothing to undo.", "yellow"))
        elif answer in UNDO:
            with self._unless_overtaken():
                self._send(TypedMove("undo"), next(iter(self._link.seats)))
        elif answer:
            on_turn = self._narrator.name(game["turn"]["seat"])
            words = Text.assemble("  It is ", on_turn, "'s turn. You can type undo, or q to quit.")
            self._console.print(words, style="yellow")

    def _print_events(self, events: list[Json]) -> Iterator[Json]:
        for event in events:
            if line := self._narrator.tell(event):
                self._console.print(line)
            self._version = event["version"]
            yield event

    def _play(self, game: Json) -> None:
        self._skipping = False
        real_dice = game.get("real_dice")
        advisor = Advisor(self._client, self._console, game, self._caution)
        prompt = (RealDicePrompt if real_dice else ServerDicePrompt)(self._console, game, advisor)
        with self._unless_overtaken():
            events = self._send(prompt.ask(), game["turn"]["seat"])["events"]
            # A resignation has no expected version, so other events may come before its own. In
            # that case the main loop fetches them all.
            if events and events[0]["version"] == self._version + 1:
                paced = self._console.is_terminal and not real_dice
                for event in self._print_events(events):
                    if paced and event["type"] == "greeded_out":
                        self._pause_after(event)

    @contextmanager
    def _unless_overtaken(self) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            if refusal.code not in _GAME_MOVED_ON:
                raise
            self._console.print(Text("  The game moved on before you answered.", "yellow"))

    def _send(self, move: TypedMove, seat: int) -> Json:
        body: Json = {} if move.action == "resign" else {"expected_version": self._version}
        if move.set_aside:
            body["positions" if move.action == "set-aside" else "set_aside"] = move.set_aside
        if move.action == "roll":
            body |= {"faces": move.faces} if move.faces else {"nonce": new_nonce()}
        if move.action == "record":
            body["points"] = move.points
        if move.carry_over:
            body["carry_over"] = True
        if not (token := self._link.seats[seat]):
            body["seat"] = seat
        return self._client.post(f"{self._link.path}/{move.action}", body, token or self._key)


def _can_poll_keyboard() -> bool:
    return sys.platform != "win32" and sys.stdin.isatty()


def _line_typed_within(seconds: float) -> str | None:
    """Return the line that the player types, if any. Raise `click.Abort` if they quit."""
    if not select.select([sys.stdin], [], [], seconds)[0]:
        return None
    line = sys.stdin.readline()
    if not line or tidy(line) in ("q", "quit"):
        raise click.Abort
    return tidy(line)
