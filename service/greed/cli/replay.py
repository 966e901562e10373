"""`greed replay`: check a game's log and print the game."""

import json
import sys
from collections.abc import Iterable
from functools import partial
from typing import Any
from urllib.parse import urlsplit

import click
import httpx
import msgspec
from rich.console import Console

from greed.cli.http_client import UnusableProxy, client_for
from greed.cli.narration import Narrator
from greed.eventstore.keys import STREAM_ID
from greed.games.codec import to_wire
from greed.games.replay import MAX_LOG_BYTES, Replay, parse_log, replay_log
from greed.games.views import game_view
from greed.rules.refusals import Refusal
from greed.support.text import excerpt

# This fits the longest possible log, even when it is pretty-printed and saved as UTF-32.
_MAX_BYTES = 5 * MAX_LOG_BYTES


class _Unreadable(Refusal):
    code = "unreadable"


@click.command()
@click.argument("log")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def replay(log: str, as_json: bool) -> None:
    """Check a game's log against the rules and the dice, and print the game.

    LOG is a file, a game's URL, or - for standard input. The exit status is 1 if the log is
    invalid.
    """
    try:
        replayed = replay_log(parse_log(_read(log)))
    except Refusal as refusal:
        if not as_json:
            raise click.ClickException(refusal.detail) from None
        _print_json({"code": refusal.code, "detail": refusal.detail, "version": refusal.version})
        sys.exit(1)
    if as_json:
        _print_json({"game": game_view(replayed.game), "dice_verified": replayed.dice_verified})
    else:
        _print_events(replayed)


def _read(source: str) -> bytearray:
    if source.lower().startswith(("http://", "https://")):
        return _fetch(source)
    try:
        with click.open_file(source, "rb") as file:
            return _join_with_limit(iter(partial(file.read, 2**20), b""))
    except OSError as error:
        hint = " For a game on a server, give the full URL, starting with http." * bool(
            STREAM_ID.search(source)
        )
        raise _Unreadable(f"Cannot read {excerpt(source, 200)}: {error.strerror}.{hint}") from None


def _join_with_limit(pieces: Iterable[bytes]) -> bytearray:
    data = bytearray()
    for piece in pieces:
        data += piece
        if len(data) > _MAX_BYTES:
            raise _Unreadable(f"This is over {_MAX_BYTES // 2**20} MB, which no game's log is.")
    return data


def _fetch(url: str) -> bytearray:
    try:
        url = _log_url(url)
        with client_for(url, timeout=30) as http:
            response = http.send(http.build_request("GET", url), stream=True)
            # `follow_redirects` would read each redirect's body with no size limit.
            for _ in range(http.max_redirects):
                if response.next_request:
                    response.close()
                    response = http.send(response.next_request, stream=True)
            content = _join_with_limit(response.iter_bytes())
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, UnusableProxy) as error:
        raise _Unreadable(f"Cannot fetch {excerpt(url, 200)}: {error}") from None
    if response.is_success:
        return content
    try:
        cause = excerpt(json.loads(content)["detail"], 200)
    except (ValueError, LookupError, TypeError):
        cause = ""
    raise _Unreadable(f"{excerpt(url, 200)} answered {response.status_code}. {cause}".strip())


def _log_url(url: str) -> str:
    """Turn a game's API URL or web link into its log's URL. Leave any other URL unchanged."""
    parts = urlsplit(url)
    root, found, rest = parts.path.partition("/v1/games/")
    if found:
        game_id = rest.partition("/")[0]
    elif linked := STREAM_ID.search(parts.fragment):
        game_id = linked[0]
    else:
        return url
    return f"{parts.scheme}://{parts.netloc}{root.rstrip('/')}/v1/games/{game_id}/log"


def _print_json(value: dict[str, Any]) -> None:
    click.echo(json.dumps(msgspec.to_builtins(value), indent=2))


def _print_events(replayed: Replay) -> None:
    console, narrator, game = Console(highlight=False, soft_wrap=True), Narrator(), replayed.game
    for entry in replayed.entries:
        if (line := narrator.tell(msgspec.to_builtins(to_wire(entry)))) is not None:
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
