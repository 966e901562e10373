"""Folding events into a game."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypedDict, assert_never

from greed.rules import events as ev
from greed.rules.scoring import dice_left_after
from greed.rules.state import Carry, FinalRound, Game, Kept, Player, Reason, Status, Step, Turn


class _Changes(TypedDict, total=False):
    """The fields of Game that an event may set, gathered so that it copies the game only once."""

    players: tuple[Player, ...]
    status: Status
    turn: Turn | None
    final_round: FinalRound | None
    winner: int | None
    reason: Reason | None
    secret: str | None
    declined_by: int | None
    rolls: int
    nonce: str
    gap_to: int
    extended: tuple[int, int]
    deserted: bool
    former_accounts: tuple[str, ...]
    last_step: Step | None
    restored_set_asides: int
    carry: Carry | None


def evolve(game: Game | None, entry: ev.Entry) -> Game:
    version, at, event = entry
    if isinstance(event, ev.GameCreated):
        return _created(event, at)
    if game is None:
        raise ValueError("A log starts with game_created.")
    changes = _changes(game, event, version, at)
    if game.real_dice and (step := _step_begun(game, event, version)):
        changes["last_step"] = step
    return game._replace(version=version, updated_at=at, **changes)


def states_after(entries: Iterable[ev.Entry]) -> Iterator[Game]:
    """Yield the game just after each entry of a log."""
    game = None
    for entry in entries:
        game = evolve(game, entry)
        yield game


def _created(event: ev.GameCreated, at: int) -> Game:
    scores = event.start.scores if event.start else (0,) * len(event.players)
    return Game(
        id=event.game_id,
        version=1,
        created_at=at,
        updated_at=at,
        public=event.public,
        turn_seconds=event.turn_seconds,
        rules=event.rules,
        players=tuple(map(_player, event.players, scores)),
        commitment=event.commitment,
        seeded=event.seeded,
        host=event.host,
        rematch_of=event.rematch_of,
        real_dice=event.real_dice,
        start=event.start,
        league=event.league,
    )


def _player(seat: ev.Seat, score: int) -> Player:
    player = Player(seat.seat, seat.kind, seat.name, seat.ref, seat.level, score)
    return player._replace(account=seat.account, reserved_for=seat.reserved_for)


def _changes(game: Game, event: ev.Event, version: int, at: int) -> _Changes:
    match event:
        case ev.DiceRolled():
            turn = _turn(game, version)._replace(phase="set_aside", roll=event.faces, carry=None)
            return {"turn": turn, "rolls": game.rolls + 1, "nonce": event.nonce}
        case ev.DiceSetAside():
            return {"turn": _after_set_aside(_turn(game, version), event)}
        case ev.TurnStarted():
            turn = Turn(event.number, event.seat, event.deadline, started_at=at, carry=game.carry)
            return {"turn": turn, "carry": None}
        case ev.TurnBanked():
            return _banked(game, event, version)
        case ev.GreededOut():
            player = game.players[event.seat]
            count = player.greed_outs + 1 if game.rules.greed_out_penalty else 0
            return _turn_over(game, player._replace(timeouts=0, greed_outs=count))
        case ev.PenaltyPaid():
            player = game.players[event.seat]
            player = player._replace(score=event.score, scored_at=version, greed_outs=0)
            return {"players": _seated(game, player)}
        case ev.TurnCorrected():
            player = game.players[event.seat]._replace(score=event.score, scored_at=version)
            return {"players": _seated(game, player)}
        case ev.CarriedOver():
            turn = _turn(game, version)
            return {
                "turn": turn._replace(points=event.points, dice_left=event.dice_left, carry=None)
            }
        case ev.TurnRecorded():
            return {}  # The bank or the greed out that follows it makes the change.
        case ev.MoveUndone():
            return _restored(game, event.restored, at)
        case ev.TurnExtended():
            return _extended(game, event, version)
        case ev.TurnTimedOut():
            player = game.players[event.seat]
            return _turn_over(game, player._replace(timeouts=player.timeouts + 1))
        case ev.PlayerResigned():
            player = game.players[event.seat]._replace(resigned=True)
            return {**_turn_over(game, player), "last_step": None}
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
                "declined_by": event.declined_by,
                "last_step": None,
                "carry": None,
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


def _banked(game: Game, event: ev.TurnBanked, version: int) -> _Changes:
    player, turn = game.players[event.seat], _turn(game, version)
    changes = _turn_over(
        game, player._replace(score=event.score, scored_at=version, timeouts=0, greed_outs=0)
    )
    if game.rules.carry_over and turn.kept:  # A recorded turn has no dice to pass on.
        changes["carry"] = Carry(event.points, turn.dice_left)
    return changes


def _step_begun(game: Game, event: ev.Event, version: int) -> Step | None:
    """Return the step that an undo would take back, if this event is a person's step."""
    if isinstance(event, ev.TurnCorrected):
        return Step("correct", event.seat, version, event.points)
    if not (turn := game.turn) or not game.enters_dice(turn.seat):
        return None
    match event:
        case ev.DiceRolled():
            carried = turn.phase == "roll" and turn.points  # Then `carried_over` began this step.
            return Step("roll", turn.seat, version - 1 if carried else version, faces=event.faces)
        case ev.DiceSetAside():
            return Step("set_aside", turn.seat, version, event.points, event.faces)
        case ev.TurnBanked() if turn.kept:
            return Step("bank", turn.seat, version, event.points)
        case ev.TurnRecorded():
            return Step("record", turn.seat, version, event.points)
        case _:
            return None


def _restored(game: Game, was: ev.RestoredPosition, at: int) -> _Changes:
    """Apply an undo. It leaves `rolls` alone, so that an AI never gets dice that were seen."""
    seats = zip(game.players, was.scores, was.scored_at, was.greed_outs, strict=True)
    return {
        "players": tuple(
            player._replace(score=score, scored_at=scored_at, greed_outs=greed_outs)
            for player, score, scored_at, greed_outs in seats
        ),
        "turn": Turn(
            was.number,
            was.seat,
            phase=was.phase,
            points=was.points,
            dice_left=was.dice_left,
            kept=was.kept,
            roll=was.roll,
            started_at=at,
            carry=was.carry,
        ),
        "final_round": was.final_round,
        "last_step": was.undo,
        "restored_set_asides": game.restored_set_asides + len(was.kept),
    }


def _extended(game: Game, event: ev.TurnExtended, version: int) -> _Changes:
    before, after = game.extended
    return {
        "turn": _turn(game, version)._replace(deadline=event.deadline),
        "gap_to": event.gap_to,
        "extended": (before if after == version - 1 else version - 1, version),
    }


def _left(game: Game, player: Player) -> _Changes:
    vacant = Player(player.seat, "open", score=player.score, reserved_for=player.reserved_for)
    players = _seated(game, vacant)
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
