"""Games and their options as clients see them. The tests check these against the API's schemas."""

import hashlib
from typing import Any

import msgspec

from greed.ai.coach.card import Card
from greed.games.codec import rules_to_wire
from greed.rules.faces import Face
from greed.rules.house_rules import HouseRules
from greed.rules.scoring import options
from greed.rules.state import Game, Player, Turn
from greed.support.times import format_time


def game_view(game: Game) -> dict[str, Any]:
    return {
        "id": game.id,
        "version": game.version,
        "status": game.status,
        "created_at": format_time(game.created_at),
        "public": game.public,
        "turn_seconds": game.turn_seconds,
        "rules": rules_to_wire(game.rules),
        "players": [
            {
                "seat": player.seat,
                "kind": player.kind,
                "name": player.name,
                "ref": player.ref,
                "level": player.level,
                "score": player.score,
                "resigned": player.resigned,
                **_holder_view(player),
                **({"greed_outs": player.greed_outs} if game.rules.greed_out_penalty else {}),
            }
            for player in game.players
        ],
        "turn": game.turn and _turn_view(game, game.turn),
        "final_round": game.final_round,
        "winner": game.winner,
        "reason": game.reason,
        "fairness": {"commitment": game.commitment, "secret": game.secret, "seeded": game.seeded},
        **_if_set(
            host=game.host,
            rematch_of=game.rematch_of,
            real_dice=game.real_dice or None,
            start=game.start,
            undo=game.last_step,
            league=game.league,
            finished_at=format_time(game.updated_at) if game.status == "finished" else None,
            declined_by=game.declined_by,
        ),
    }


def etag_of(game: Game) -> str:
    """Return a hash of the game's view. Its version would not do, as a failover can reuse one."""
    return hashlib.blake2b(msgspec.json.encode(game_view(game)), digest_size=8).hexdigest()


def card_view(card: Card) -> dict[str, Any]:
    return {**msgspec.to_builtins(card), "rules": rules_to_wire(card.rules)}


def options_view(roll: tuple[Face, ...], rules: HouseRules, to_bank: int) -> list[dict[str, Any]]:
    """`to_bank` is how many more points the turn needs before it may be banked."""
    return [
        {
            "positions": positions,
            "points": points,
            "dice_left": dice_left,
            "can_bank": points >= to_bank and not rules.must_roll(dice_left),
            "faces": [roll[position] for position in positions],
        }
        for positions, points, dice_left in options(roll, rules.scorer)
    ]


def _holder_view(player: Player) -> dict[str, Any]:
    if reserved := player.reservation:
        whom = _if_set(account=reserved.account, ref=reserved.ref, name=reserved.name)
        return {"reserved": True, "reserved_for": whom}
    return {"account": player.account} if player.account else {}


def _if_set(**fields: object) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value is not None}


def _turn_view(game: Game, turn: Turn) -> dict[str, Any]:
    to_bank = game.least_bank(turn.seat) - turn.points
    may_stop = turn.phase == "roll_or_bank" and not game.rules.must_roll(turn.dice_left)
    return {
        "number": turn.number,
        "seat": turn.seat,
        "phase": turn.phase,
        "points": turn.points,
        "dice_left": turn.dice_left,
        "can_bank": may_stop and to_bank <= 0,
        "deadline": None if turn.deadline is None else format_time(turn.deadline),
        "kept": turn.kept,
        "roll": turn.roll,
        "options": options_view(turn.roll, game.rules, to_bank) if turn.roll else [],
        **_if_set(carry=turn.carry),
    }
