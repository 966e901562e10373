"""Converts a game and its events to the structs that clients see.

The Python client replays a log through this module, so it must not import Redis or NumPy.
"""

import hashlib

import msgspec

from greed import wire
from greed.games.codec import entry_to_json
from greed.rules.events import Entry
from greed.rules.faces import Face
from greed.rules.house_rules import HouseRules
from greed.rules.scoring import options
from greed.rules.state import Game, Player, Turn
from greed.support.times import format_time


def game_view(game: Game) -> wire.Game:
    final_round, start, step = game.final_round, game.start, game.last_step
    return wire.Game(
        id=game.id,
        version=game.version,
        status=game.status,
        created_at=format_time(game.created_at),
        public=game.public,
        turn_seconds=game.turn_seconds,
        rules=wire.Rules.of(game.rules),
        players=tuple([_player_view(player, game.rules) for player in game.players]),
        turn=_turn_view(game, game.turn) if game.turn else None,
        final_round=wire.from_attributes(final_round, wire.FinalRound) if final_round else None,
        winner=game.winner,
        reason=game.reason,
        fairness=wire.Fairness(game.commitment, game.secret, game.seeded),
        host=game.host,
        rematch_of=game.rematch_of,
        real_dice=game.real_dice,
        start=wire.from_attributes(start, wire.Start) if start else None,
        undo=wire.from_attributes(step, wire.Step) if step else None,
        league=game.league,
        finished_at=format_time(game.updated_at) if game.status == "finished" else None,
        declined_by=game.declined_by,
    )


def event_view(entry: Entry) -> wire.Event:
    return wire.from_json(entry_to_json(entry), wire.Event)


def etag_of(view: wire.Game) -> str:
    """Return the game's ETag. It is a hash, because a failover can give two states one version."""
    return hashlib.blake2b(msgspec.json.encode(view), digest_size=8).hexdigest()


def options_view(
    roll: tuple[Face, ...], rules: HouseRules, points_needed: int
) -> tuple[wire.SetAsideOption, ...]:
    """Return the legal set-asides. The turn may be banked after `points_needed` more points."""
    return tuple(
        wire.SetAsideOption(
            positions=positions,
            points=points,
            dice_left=dice_left,
            can_bank=points >= points_needed and not rules.must_roll(dice_left),
            faces=tuple([roll[position] for position in positions]),
        )
        for positions, points, dice_left in options(roll, rules.scorer)
    )


def _player_view(player: Player, rules: HouseRules) -> wire.Player:
    reservation = player.reservation
    return wire.Player(
        seat=player.seat,
        kind=player.kind,
        name=player.name,
        ref=player.ref,
        level=player.level,
        account=player.account,
        reserved=reservation is not None,
        reserved_for=wire.from_attributes(reservation, wire.Reservation) if reservation else None,
        score=player.score,
        resigned=player.resigned,
        greed_outs=player.greed_outs if rules.greed_out_penalty else None,
    )


def _turn_view(game: Game, turn: Turn) -> wire.Turn:
    points_needed = game.least_bank(turn.seat) - turn.points
    may_stop = turn.phase == "roll_or_bank" and not game.rules.must_roll(turn.dice_left)
    return wire.Turn(
        number=turn.number,
        seat=turn.seat,
        phase=turn.phase,
        points=turn.points,
        dice_left=turn.dice_left,
        can_bank=may_stop and points_needed <= 0,
        deadline=None if turn.deadline is None else format_time(turn.deadline),
        kept=tuple([wire.KeptDice(kept.faces, kept.points) for kept in turn.kept]),
        roll=turn.roll,
        options=options_view(turn.roll, game.rules, points_needed) if turn.roll else (),
        carry=wire.from_attributes(turn.carry, wire.Carry) if turn.carry else None,
    )
