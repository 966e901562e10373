"""Runs a game, shows its review, and repeats for each rematch."""

import shlex
import sys
from dataclasses import dataclass, replace

import click
from rich.console import Console
from rich.text import Text

from greed import wire
from greed.cli.narration import printable
from greed.cli.play.account import Keyring
from greed.cli.play.advisor import AdvisorOptions
from greed.cli.play.game_loop import GameLoop
from greed.cli.play.links import GameLink
from greed.cli.play.reports import show_review, show_standings
from greed.cli.play.seating import Seating, occupant, seat_in_rematch
from greed.client.client import Client
from greed.client.errors import ApiError
from greed.client.table import Table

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
        finished: Table | None = None
        while table := self._play(link):
            try:
                if all(player.kind != "open" for player in table.game.players):
                    finished = table
                    show_review(self.client, self.console, table.game, table.seats)
                    self._show("\nThe review and the replay are at:", str(link.to_watch()))
                # If a rematch was cancelled before it started, it can be asked for again.
                if not (finished and self._wants_rematch(finished)):
                    return
            except (click.Abort, KeyboardInterrupt):
                click.echo()
                return
            link = self.seating.rematch(link, finished)
            self.console.print()

    def _play(self, link: GameLink) -> Table | None:
        """Play one game and return its table when it is over, or `None` if the player quits."""
        try:
            table = self._table_at(link)
            if table.game.status != "waiting":
                link = replace(link, invite=None)
            self._introduce(link, table.game)
            GameLoop(table, self.console, AdvisorOptions(self.coach, is_interactive())).run()
        except (click.Abort, KeyboardInterrupt, click.ClickException, ApiError) as stop:
            if link.seats and not (isinstance(stop, ApiError) and stop.code in _SEAT_IS_LOST):
                by_token = all(link.seats.values())
                flags = ["--resume"] * (not by_token) + ["--coach"] * self.coach
                kept = "Your seat is kept" if len(link.seats) == 1 else "Your seats are kept"
                resume = command_line(link if by_token else link.to_watch(), *flags)
                self._show(f"\n{kept}. To resume:", resume)
            if isinstance(stop, click.Abort | KeyboardInterrupt):
                return None
            raise
        return table

    def _table_at(self, link: GameLink) -> Table:
        """Return a table that plays only the link's seats, though the account may hold others."""
        assert link.game
        by_key = [seat for seat, token in link.seats.items() if not token]
        if by_key:
            self.keyring.require()
        table = self.client.table(link.game, filter(None, link.seats.values()))
        table.seats = (*(each.seat for each in table.tokens), *by_key)
        return table

    def _introduce(self, link: GameLink, game: wire.Game) -> None:
        expected = [occupant(p).name or "" for p in game.players if p.reserved]
        if link.invite:
            words = "Waiting for your friends. They can join with this link, in a browser or here:"
            self._show(words, str(replace(link.to_watch(), invite=link.invite)))
        elif link.seats and expected and game.status == "waiting":
            who = printable(" and ".join(expected)) if all(expected) else "the others"
            words = f"Waiting for {who} to accept. They can find the game with:"
            self._show(words, command_line(link.server, "--games"))
        if link.seats and game.real_dice:
            self._show("To watch on another screen:", str(link.to_watch()))
            advice = "Type ? for help, h for a hint, or undo to take back the last step."
        else:
            start = "Type ? for help." if link.seats else "Watching. Press Ctrl-C to stop."
            advice = f"{start} Enter skips through other players' turns."
        self.console.print(Text(advice, "dim"))

    def _wants_rematch(self, table: Table) -> bool:
        if not table.seats or not is_interactive():
            return False
        account, offer = self.keyring.find(), self._offer(table)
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
                self._decline(offer, table.tokens[0].token if table.tokens else None)
                break
        return answer == "r"

    def _decline(self, offer: wire.Game, token: str | None) -> None:
        try:
            self.client.cancel_game(offer.id, token=token)
        except ApiError as refusal:
            if refusal.code != "game_finished":  # The offer was withdrawn in the meantime.
                raise
        self.console.print("The rematch is cancelled.")

    def _offer(self, table: Table) -> wire.Game | None:
        """Return the rematch if another player has offered it and this one has not accepted yet."""
        try:
            game = self.client.get_rematch(table.id)
        except ApiError as error:
            if error.code != "not_found":
                raise
            return None
        asked = (
            game.status == "waiting"
            and game.players[seat_in_rematch(game, table.seats[0])].kind == "open"
        )
        return game if asked else None

    def _show(self, words: str, address: str) -> None:
        self.console.print(Text(f"{words}\n  {printable(address)}"), soft_wrap=True)


def command_line(address: GameLink | str, *flags: str) -> str:
    return " ".join(["greed play", shlex.quote(str(address)), *flags])
