"""`greed games`, which lists every stored game."""

import sys
from datetime import datetime

import click
import msgspec

from greed.cli.host.catalogue import Catalogue
from greed.cli.host.store import Unreadable, hosts_service, until_reader_leaves
from greed.games.aggregate import GAME, GameStore
from greed.games.views import game_view
from greed.rules.events import GameFinished
from greed.rules.names import name_key
from greed.rules.state import STATUSES, Game, Player, Status
from greed.support.logs import notice
from greed.support.text import excerpt


@click.command()
@click.option("--status", type=click.Choice(STATUSES), help="List only games with this status.")
@click.option(
    "--name",
    metavar="TEXT",
    default="",
    help="List only games in which a player's name contains this text, in any case.",
)
@click.option("--json", "as_json", is_flag=True, help="Print each game on a line, as the API does.")
def games(status: Status | None, name: str, as_json: bool) -> None:
    """List all games, private ones too, newest first."""
    unreadable, wanted, listed = Unreadable(), name_key(name), False
    with hosts_service() as service, until_reader_leaves():
        store = service.store
        for _, game_id in Catalogue(service).newest_first(status):
            with unreadable.skipping(game_id):
                game = _game_with(store, game_id, wanted, in_full=as_json)
                if game and status in (None, game.status):
                    listed = True
                    if as_json:
                        sys.stdout.buffer.write(msgspec.json.encode(game_view(game)) + b"\n")
                    else:
                        print(game_line(game))
        unreadable.name_the_unindexed(store)
        if not listed:
            notice("No games match." if status or name else "There are no games.")
    unreadable.fail_if_any()


def game_line(game: Game) -> str:
    """Return the game in one line. The names come last, because their width is not known."""
    seen_by = "public" if game.public else "private"
    players = ", ".join(_player_text(game, player) for player in game.players)
    return f"{game.id}  {local_time(game.created_at)}  {game.status:8}  {seen_by:7}  {players}"


def local_time(ms: int) -> str:
    return f"{datetime.fromtimestamp(ms / 1000).astimezone():%Y-%m-%d %H:%M}"


def _player_text(game: Game, player: Player) -> str:
    name = excerpt(_name_of(player))
    if player.kind == "open":
        return f"(kept for {name})" if name else "(open)"
    return f"{name} {player.score}" + " (won)" * (game.winner == player.seat)


def _name_of(player: Player) -> str:
    return player.name or (player.reservation and player.reservation.name) or ""


def _game_with(store: GameStore, game_id: str, wanted: str, in_full: bool) -> Game | None:
    """Return the game if one of its names contains `wanted`.

    This reads the log, because a load would store a snapshot of every old game. It decodes as
    little as it can: the first events say who plays, and a finished game's last has its result.
    Unless the game is wanted `in_full`, only what `game_line` shows is sure to be right.
    """
    page, game = store.log.read(game_id), None
    with store.log.catching_damage(game_id):
        entries = map(GAME.events.decode, page.lines)
        for entry in entries:
            if (game := GAME.evolve(game, entry)).status != "waiting":
                break
        if not (game and any(wanted in name_key(_name_of(player)) for player in game.players)):
            return None
        last = GAME.events.decode(page.last).event
        if in_full or not isinstance(last, GameFinished):
            return GAME.fold(entries, game)
        players = zip(game.players, last.scores, strict=True)
        scored = tuple(player._replace(score=score) for player, score in players)
        return game._replace(status="finished", winner=last.winner, players=scored)
