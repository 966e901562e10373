"""Sets up a rematch, which is a new game for the players of a finished one."""

from greed.rules.actions import Create, NewPlayer
from greed.rules.refusals import GameNotFinished, GameNotStarted
from greed.rules.state import Game, Player, Reservation


def never_started(game: Game) -> bool:
    """Return whether the game was cancelled or abandoned before every seat was taken."""
    return game.status == "finished" and any(player.kind == "open" for player in game.players)


def check_rematchable(game: Game) -> None:
    if game.status != "finished":
        raise GameNotFinished("A rematch follows a finished game. This one is not over yet.")
    if never_started(game):
        raise GameNotStarted("This game never started, so it has no rematch. Create a new one.")


def next_seat(game: Game, seat: int) -> int:
    """Return a player's seat in the rematch. Everyone moves up one, so that seat 1 starts."""
    return (seat - 1) % len(game.players)


def rematch(game: Game, seat: int, host: str | None) -> Create:
    """Return the setup of a new game with the same players and settings.

    The player in `seat` asked for it, so they are seated. The other people's seats are reserved.
    """

    def again(player: Player) -> NewPlayer:
        if player.kind == "ai":
            return NewPlayer("ai", player.name, level=player.level)
        kept_for = Reservation(player.account, player.ref, player.name)
        if player.seat != seat:
            return NewPlayer("open", reserved_for=kept_for)
        return NewPlayer(
            "human", player.name, player.ref, account=player.account, reserved_for=kept_for
        )

    players = tuple(map(again, game.players[1:] + game.players[:1]))
    return Create(
        players,
        game.rules,
        game.turn_seconds,
        host=host,
        rematch_of=game.id,
        real_dice=game.real_dice,
    )
