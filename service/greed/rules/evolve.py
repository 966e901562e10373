"""Folding events into a game."""

from dataclasses import replace
from typing import TypedDict, assert_never

from greed.rules import events as ev
from greed.rules.scoring import dice_left_after
from greed.rules.state import FinalRound, Game, Kept, Player, Reason, Status, Turn


class _Changes(TypedDict, total=False):
    """The fields of Game that an event may set, gathered so that it copies the game only once."""

    players: tuple[Player, ...]
    status: Status
    turn: Turn | None
    final_round: FinalRound | None
    winner: int | None
    reason: Reason | None
    secret: str | None
    rolls: int
    nonce: str
    gap_to: int
    extended: tuple[int, int]
    deserted: bool
    former_accounts: tuple[str, ...]


def evolve(game: Game | None, entry: ev.Entry) -> Game:
    version, at, event = entry
    if isinstance(event, ev.GameCreated):
        return _created(event, at)
    if game is None:
        raise ValueError("A log starts with game_created.")
    return game._replace(version=version, updated_at=at, **_changes(game, event, version, at))


def _created(event: ev.GameCreated, at: int) -> Game:
    return Game(
        id=event.game_id,
        version=1,
        created_at=at,
        updated_at=at,
        public=event.public,
        turn_seconds=event.turn_seconds,
        rules=event.rules,
        players=tuple(map(_player, event.players)),
        commitment=event.commitment,
        seeded=event.seeded,
        host=event.host,
        rematch_of=event.rematch_of,
    )


def _player(seat: ev.Seat) -> Player:
    player = Player(seat.seat, seat.kind, seat.name, seat.ref, seat.level)
    return player._replace(account=seat.account, reserved_for=seat.reserved_for)


def _changes(game: Game, event: ev.Event, version: int, at: int) -> _Changes:
    match event:
        case ev.DiceRolled():
            turn = _turn(game, version)._replace(phase="set_aside", roll=event.faces)
            return {"turn": turn, "rolls": game.rolls + 1, "nonce": event.nonce}
        case ev.DiceSetAside():
            return {"turn": _after_set_aside(_turn(game, version), event)}
        case ev.TurnStarted():
            return {"turn": Turn(event.number, event.seat, event.deadline, started_at=at)}
        case ev.TurnBanked():
            player = game.players[event.seat]
            return _turn_over(
                game, player._replace(score=event.score, scored_at=version, timeouts=0)
            )
        case ev.GreededOut():
            return _turn_over(game, game.players[event.seat]._replace(timeouts=0))
        case ev.TurnExtended():
            return _extended(game, event, version)
        case ev.TurnTimedOut():
            player = game.players[event.seat]
            return _turn_over(game, player._replace(timeouts=player.timeouts + 1))
        case ev.PlayerResigned():
            return _turn_over(game, game.players[event.seat]._replace(resigned=True))
        case ev.FinalRoundStarted():
            return {"final_round": FinalRound(event.seat, game.seats_after(event.seat))}
        case ev.PlayerJoined():
            player = game.players[event.seat]._replace(
                kind="human", name=event.name, ref=event.ref, account=event.account, joined=True
            )
            return {"players": _seated(game, player), "deserted": False}
        case ev.PlayerLeft():
            return _left(game, game.players[event.seat])
        case ev.GameStarted():
            return {"status": "playing"}
        case ev.GameFinished():
            return {
                "status": "finished",
                "turn": None,
                "final_round": game.final_round and replace(game.final_round, seats_left=()),
                "winner": event.winner,
                "reason": event.reason,
                "secret": event.secret,
            }
        case ev.GameCreated():
            raise ValueError("A game is created once.")
        case _:
            assert_never(event)


def _turn(game: Game, version: int) -> Turn:
    if game.turn is None:
        raise ValueError(f"No turn is under way at version {version}.")
    return game.turn


def _after_set_aside(turn: Turn, event: ev.DiceSetAside) -> Turn:
    return Turn(
        turn.number,
        turn.seat,
        turn.deadline,
        phase="roll_or_bank",
        points=event.turn_points,
        dice_left=dice_left_after(turn.dice_left, len(event.faces)),
        kept=(*turn.kept, Kept(event.faces, event.points)),
        started_at=turn.started_at,
    )


def _extended(game: Game, event: ev.TurnExtended, version: int) -> _Changes:
    before, after = game.extended
    return {
        "turn": _turn(game, version)._replace(deadline=event.deadline),
        "gap_to": event.gap_to,
        "extended": (before if after == version - 1 else version - 1, version),
    }


def _left(game: Game, player: Player) -> _Changes:
    players = _seated(game, Player(player.seat, "open", reserved_for=player.reserved_for))
    former = {*game.former_accounts, *filter(None, [player.account])}
    return {
        "players": players,
        "deserted": all(each.kind != "human" for each in players),
        "former_accounts": tuple(sorted(former)),
    }


def _seated(game: Game, player: Player) -> tuple[Player, ...]:
    return (*game.players[: player.seat], player, *game.players[player.seat + 1 :])


def _turn_over(game: Game, player: Player) -> _Changes:
    """Ends the player's turn if they are on one, and their part in the final round."""
    turn = None if game.turn and game.turn.seat == player.seat else game.turn
    if final := game.final_round:
        seats_left = tuple(other for other in final.seats_left if other != player.seat)
        final = FinalRound(final.opened_by, seats_left)
    return {"players": _seated(game, player), "turn": turn, "final_round": final}
