"""`greed replay`: check a game's log and print the game."""

import json
import sys
from typing import Any

import click
import msgspec
from rich.console import Console

from greed.backup.json_texts import JsonText, json_texts
from greed.cli.log_input import opened
from greed.cli.narration import Narrator
from greed.games.replay import Replay, replay_log
from greed.games.views import event_view, game_view
from greed.rules.refusals import InvalidLog, Refusal


@click.command()
@click.argument("log")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def replay(log: str, as_json: bool) -> None:
    """Check a game's log against the rules and the dice, and print the game.

    LOG is a file, a game's URL, or - for standard input. The exit status is 1 if the log is
    invalid.
    """
    try:
        replayed = _replay_source(log)
    except Refusal as refusal:
        if not as_json:
            raise click.ClickException(refusal.detail) from None
        _print_json({"code": refusal.code, "detail": refusal.detail, "version": refusal.version})
        sys.exit(1)
    if as_json:
        _print_json({"game": game_view(replayed.game), "dice_verified": replayed.dice_verified})
    else:
        _print_events(replayed)


def _replay_source(source: str) -> Replay:
    with opened(source) as file:
        texts = json_texts(file)
        replayed = replay_log(next(texts, JsonText(1, "")).parse("The log"))
        if more := next(texts, None):
            raise InvalidLog(
                f"Line {more.number} follows the end of the log. "
                "To check several logs, give them to `greed review`."
            )
    return replayed


def _print_json(value: dict[str, Any]) -> None:
    click.echo(json.dumps(msgspec.to_builtins(value), indent=2))


def _print_events(replayed: Replay) -> None:
    console, narrator, game = Console(highlight=False, soft_wrap=True), Narrator(), replayed.game
    for entry in replayed.entries:
        if (line := narrator.tell(event_view(entry))) is not None:
            console.print(line)
    console.print(f"\nAll {game.version} events follow the rules.")
    if game.reason == "cancelled":
        return
    if game.real_dice:
        console.print("The game was played with real dice, so its rolls are taken on trust.")
    elif replayed.dice_verified:
        console.print(f"All {game.rolls} rolls match the commitment {game.commitment}.")
        console.print("Compare that with the commitment that you saved when the game began.")
    else:
        console.print("The game is unfinished, so its dice cannot be checked yet.")
    if game.seeded:
        console.print("The game was made with a seed, so its creator could choose the dice.")
