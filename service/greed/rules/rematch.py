"""The game that follows a finished one."""

from greed.rules.actions import Create, NewPlayer
from greed.rules.refusals import GameNotFinished, GameNotStarted
from greed.rules.state import Game, Player, Reservation


def check_rematchable(game: Game) -> None:
    if game.status != "finished":
        raise GameNotFinished("A rematch follows a finished game. This one is not over yet.")
    if any(player.kind == "open" for player in game.players):
        raise GameNotStarted("This game never started, so it has no rematch. Create a new one.")


def next_seat(game: Game, seat: int) -> int:
    """The order moves on by one, so that seat 1 starts the rematch."""
    return (seat - 1) % len(game.players)


def rematch(game: Game, seat: int, account: str | None, host: str | None) -> Create:
    """The same players and settings. `seat` sits down, with `account`, and waits for the rest."""

    def again(player: Player) -> NewPlayer:
        if player.kind == "ai":
            return NewPlayer("ai", player.name, level=player.level)
        kept_for = Reservation(player.account, player.ref, player.name)
        if player.seat != seat:
            return NewPlayer("open", reserved_for=kept_for)
        return NewPlayer("human", player.name, player.ref, account=account, reserved_for=kept_for)

    players = tuple(map(again, game.players[1:] + game.players[:1]))
    return Create(
        players,
        game.rules,
        game.turn_seconds,
        host=host,
        rematch_of=game.id,
        real_dice=game.real_dice,
    )
