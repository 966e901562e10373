"""Runs a game, shows its review, and repeats for each rematch."""

import shlex
import sys
from dataclasses import dataclass, replace

import click
from rich.console import Console
from rich.text import Text

from greed.cli.narration import printable
from greed.cli.play.account import Keyring
from greed.cli.play.advisor import Caution
from greed.cli.play.client import Client, Json, Refused, UnexpectedReply
from greed.cli.play.game_loop import GameLoop
from greed.cli.play.links import GameLink
from greed.cli.play.reports import show_review, show_standings
from greed.cli.play.seating import Seating, occupant

_SEAT_IS_LOST = ("token_invalid", "game_not_found")


def is_interactive() -> bool:
    """Return whether a person is at the terminal.

    Optional questions are skipped otherwise, because a script's input has no answers for them.
    """
    return sys.stdin.isatty() and sys.stdout.isatty()


@dataclass(frozen=True)
class Session:
    client: Client
    console: Console
    keyring: Keyring
    seating: Seating
    coach: bool

    def run(self, link: GameLink) -> None:
        finished: GameLink | None = None
        while game := self._play(link):
            try:
                if all(player["kind"] != "open" for player in game["players"]):
                    finished = link
                    show_review(self.client, self.console, link, game)
                    self._show("\nThe review and the replay are at:", str(link.to_watch()))
                # If a rematch was cancelled before it started, it can be asked for again.
                if not (finished and self._wants_rematch(finished)):
                    return
            except (click.Abort, KeyboardInterrupt):
                click.echo()
                return
            link = self.seating.rematch(finished)
            self.console.print()

    def _play(self, link: GameLink) -> Json | None:
        """Play one game and return it when it is over, or return `None` if the player quits."""
        try:
            game = self.client.get(link.path)
            if game["status"] != "waiting":
                link = replace(link, invite=None)
            self._check_tokens(link, game)
            self._introduce(link, game)
            account = None if all(link.seats.values()) else self.keyring.require()
            caution = Caution(self.coach, is_interactive())
            key = account.key if account else None
            return GameLoop(self.client, self.console, link, key, caution).run()
        except (click.Abort, KeyboardInterrupt, click.ClickException) as stop:
            if link.seats and not (isinstance(stop, Refused) and stop.code in _SEAT_IS_LOST):
                by_token = all(link.seats.values())
                flags = ["--resume"] * (not by_token) + ["--coach"] * self.coach
                kept = "Your seat is kept" if len(link.seats) == 1 else "Your seats are kept"
                resume = command_line(link if by_token else link.to_watch(), *flags)
                self._show(f"\n{kept}. To resume:", resume)
            if isinstance(stop, click.ClickException):
                raise
            return None

    def _check_tokens(self, link: GameLink, game: Json) -> None:
        """Raise `Refused` for a wrong token, before the player is asked for a move.

        No route only checks a token. This move is for version 0, so it is always refused.
        """
        tokens = () if game["status"] == "finished" else filter(None, link.seats.values())
        for token in tokens:
            try:
                stale = {"positions": [0], "expected_version": 0}
                self.client.post(f"{link.path}/set-aside", stale, token)
            except Refused as refusal:
                if refusal.code in _SEAT_IS_LOST:
                    raise

    def _introduce(self, link: GameLink, game: Json) -> None:
        expected = [occupant(p).get("name", "") for p in game["players"] if p.get("reserved")]
        if link.invite:
            words = "Waiting for your friends. They can join with this link, in a browser or here:"
            self._show(words, str(replace(link.to_watch(), invite=link.invite)))
        elif link.seats and expected and game["status"] == "waiting":
            who = printable(" and ".join(expected)) if all(expected) else "the others"
            words = f"Waiting for {who} to accept. They can find the game with:"
            self._show(words, command_line(link.server, "--games"))
        if link.seats and game.get("real_dice"):
            self._show("To watch on another screen:", str(link.to_watch()))
            advice = "Type ? for help, h for a hint, or undo to take back the last step."
        else:
            start = "Type ? for help." if link.seats else "Watching. Press Ctrl-C to stop."
            advice = f"{start} Enter skips through other players' turns."
        self.console.print(Text(advice, "dim"))

    def _wants_rematch(self, link: GameLink) -> bool:
        if not link.seats or not is_interactive() or not self.keyring.server_has_accounts:
            return False
        seat = next(iter(link.seats))
        account, offer = self.keyring.find(), self._offer(link, seat)
        choices = {
            "r": "to accept the rematch" if offer else "for a rematch",
            **({"d": "to decline it"} if offer else {}),
            **({"s": "for standings"} if account else {}),
            "q": "to quit",
        }
        question = "Type " + ", ".join(f"{key} {words}" for key, words in choices.items())
        self.console.print()
        # Enter alone is ignored, because it may have been pressed to skip the last turn.
        while (answer := click.prompt(question).strip().lower()) not in ("r", "q", "quit"):
            if answer == "s" and account:
                show_standings(self.client, self.console, account)
            elif answer == "d" and offer:
                self._decline(offer, self.seating.key_for(link, seat) or link.seats[seat])
                break
        return answer == "r"

    def _decline(self, offer: Json, credential: str | None) -> None:
        try:
            self.client.post(f"/v1/games/{offer['id']}/cancel", {}, credential)
        except Refused as refusal:
            if refusal.code != "game_finished":  # The offer was withdrawn in the meantime.
                raise
        self.console.print("The rematch is cancelled.")

    def _offer(self, link: GameLink, seat: int) -> Json | None:
        """Return the rematch if another player has offered it and this one has not accepted yet."""
        try:
            game = self.client.get(f"{link.path}/rematch")
        except UnexpectedReply:
            return None
        asked = game["status"] == "waiting" and game["players"][seat - 1]["kind"] == "open"
        return game if asked else None

    def _show(self, words: str, address: str) -> None:
        self.console.print(Text(f"{words}\n  {printable(address)}"), soft_wrap=True)


def command_line(address: GameLink | str, *flags: str) -> str:
    return " ".join(["greed play", shlex.quote(str(address)), *flags])
