"""Runs a game, shows its review, and repeats for each rematch."""

import shlex
import sys
from dataclasses import dataclass, replace

import click
from rich.console import Console
from rich.text import Text

from greed.cli.narration import printable
from greed.cli.play.account import Keyring
from greed.cli.play.client import Client, Json, Refused, UnexpectedReply
from greed.cli.play.game_loop import GameLoop
from greed.cli.play.links import GameLink
from greed.cli.play.reports import show_review, show_standings
from greed.cli.play.seating import Seating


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

    def run(self, link: GameLink) -> None:
        while game := self._play(link):
            started = all(player["kind"] != "open" for player in game["players"])
            if not started:
                return
            try:
                show_review(self.client, self.console, link, game)
                self._show("\nThe review and the replay are at:", str(link.to_watch()))
                if not self._wants_rematch(link):
                    return
            except (click.Abort, KeyboardInterrupt):
                click.echo()
                return
            link = self.seating.rematch(link)
            self.console.print()

    def _play(self, link: GameLink) -> Json | None:
        """Play one game and return it when it is over, or return `None` if the player quits."""
        seated = link.seat is not None
        try:
            game = self.client.get(link.path)
            if game["status"] != "waiting":
                link = replace(link, invite=None)
            elif link.invite:
                invite = replace(link.to_watch(), invite=link.invite)
                words = (
                    "Waiting for your friends. They can join with this link, in a browser or here:"
                )
                self._show(words, str(invite))
            elif seated and any(player.get("reserved") for player in game["players"]):
                words = "Waiting for the others to accept. They can find the game with:"
                self._show(words, command_line(link.server, "--games"))
            advice = "Type ? for help." if seated else "Watching. Press Ctrl-C to stop."
            self.console.print(Text(f"{advice} Enter skips through other players' turns.", "dim"))
            key = None if link.token else self.seating.key_for(link)
            return GameLoop(self.client, self.console, link, key).run()
        except (click.Abort, KeyboardInterrupt, click.ClickException) as stop:
            lost = isinstance(stop, Refused) and stop.code in ("token_invalid", "game_not_found")
            if seated and not lost:
                resume = (
                    command_line(link) if link.token else command_line(link.to_watch(), "--resume")
                )
                self._show("\nYour seat is kept. To resume:", resume)
            if isinstance(stop, click.ClickException):
                raise
            return None

    def _wants_rematch(self, link: GameLink) -> bool:
        if link.seat is None or not is_interactive() or not self.keyring.server_has_accounts:
            return False
        account, offer = self.keyring.find(), self._offer(link)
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
                credential = self.seating.key_for(link) or link.token
                self.client.post(f"/v1/games/{offer['id']}/cancel", {}, credential)
                self.console.print("The rematch is cancelled.")
                break
        return answer == "r"

    def _offer(self, link: GameLink) -> Json | None:
        """Return the rematch if another player has offered it and this one has not accepted yet."""
        assert link.seat is not None
        try:
            game = self.client.get(f"{link.path}/rematch")
        except UnexpectedReply:
            return None
        asked = game["status"] == "waiting" and game["players"][link.seat - 1]["kind"] == "open"
        return game if asked else None

    def _show(self, words: str, address: str) -> None:
        self.console.print(Text(f"{words}\n  {printable(address)}"), soft_wrap=True)


def command_line(address: GameLink | str, *flags: str) -> str:
    return " ".join(["greed play", shlex.quote(str(address)), *flags])
