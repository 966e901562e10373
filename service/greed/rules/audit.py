"""Running a log through the rules again, to find the first event that they would not give."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields

from greed.rules import actions as actions
from greed.rules import events as ev
from greed.rules import limits
from greed.rules.audit_words import WRONG_SECRET, difference, event_name, other_event
from greed.rules.corrections import TurnHistory
from greed.rules.decide import Decision, create, decide
from greed.rules.dice import Dice, SecretDice
from greed.rules.faces import Face
from greed.rules.refusals import InvalidLog, InvalidRequest, Refusal, refuse_if_wrong
from greed.rules.state import Game
from greed.support.text import excerpt

HEX_256 = re.compile(r"[0-9a-f]{64}")


@dataclass(frozen=True)
class _DiceOnTrust:
    """Stands in while the secret is unknown: the log's own faces are taken as rolled."""

    committed: str
    shown: ev.DiceRolled | None

    def roll(self, number: int, nonce: str, count: int) -> tuple[Face, ...]:
        faces = self.shown.faces if self.shown else ()
        if len(faces) != count:
            raise InvalidRequest(f"It shows {len(faces)} dice where {count} were left to roll.")
        return faces

    def commitment(self) -> str:
        return self.committed

    def reveal(self) -> str:
        return ""


def audit(entries: Sequence[ev.Entry], secret: str | None) -> Game:
    """The game that a legal log leads to. Raises InvalidLog at the first event that is wrong.

    Rolls are checked only if `secret` matches the commitment, and a finished log must reveal
    such a secret.
    """
    if not entries or not isinstance(created := entries[0].event, ev.GameCreated):
        raise wrong_event(1, "A log starts with the creation of the game.")
    known = _committed_dice(secret, created.commitment)
    game: Game | None = None
    past: dict[int | None, Game] = {}  # The games that an undo may go back to, by version.
    turns = TurnHistory()
    done = 0
    while game is None or done < len(entries):
        _, at, event = entries[done]
        _check_version(entries[done], done + 1)
        roll = _roll_at(entries, done)
        dice = known or _DiceOnTrust(created.commitment, roll)
        try:
            if game:
                decision = _replay(game, _action_behind(game, event, roll, past, turns), dice, at)
            else:
                decision = _recreate(created, dice, at)
        except Refusal as refusal:
            cause = f"{refusal.field}: {refusal.detail}" if refusal.field else refusal.detail
            why = f"The rules refuse this {event_name(type(event))}. {cause}"
            raise wrong_event(done + 1, why) from None
        for expected in decision.entries:
            _compare(expected, entries[done] if done < len(entries) else None, created.rules.pips)
            done += 1
        game = decision.game
        if game.real_dice:
            past[game.version] = game
            for entry in decision.entries:
                turns.add(entry)
        if game.status == "finished" and not known:
            raise wrong_event(game.version, WRONG_SECRET)
    return game


def wrong_event(version: int, why: str) -> InvalidLog:
    return InvalidLog(f"Event {version} is wrong. {why}", version=version)


def _committed_dice(secret: str | None, commitment: str) -> Dice | None:
    if secret is None or not HEX_256.fullmatch(secret):
        return None
    dice = SecretDice(bytes.fromhex(secret))
    return dice if dice.commitment() == commitment else None


def _recreate(event: ev.GameCreated, dice: Dice, at: int) -> Decision:
    if not HEX_256.fullmatch(event.commitment):
        raise InvalidRequest("Must be 64 lower-case hex digits.", field="commitment")
    refuse_if_wrong("game_id", limits.name_error(event.game_id))
    for player in event.players:
        if player.level is not None:
            refuse_if_wrong("level", limits.name_error(player.level))
    players = tuple(
        actions.NewPlayer(p.kind, p.name, p.ref, p.level, p.account, p.reserved_for)
        for p in event.players
    )
    setup = actions.Create(
        players,
        event.rules,
        event.turn_seconds,
        event.public,
        event.seeded,
        event.host,
        event.rematch_of,
        event.real_dice,
        event.start,
        event.league,
    )
    return create(event.game_id, setup, dice, at)


def _roll_at(entries: Sequence[ev.Entry], index: int) -> ev.DiceRolled | None:
    """Return the roll of the move that starts at this index, if that move is a roll."""
    event = entries[index].event
    if isinstance(event, ev.CarriedOver):
        if index + 1 == len(entries):
            raise _cut_off(index + 2, ev.DiceRolled)
        event = entries[index + 1].event
        if not isinstance(event, ev.DiceRolled):
            raise wrong_event(index + 2, other_event(type(event), ev.DiceRolled))
    return event if isinstance(event, ev.DiceRolled) else None


def _replay(game: Game, action: actions.Action, dice: Dice, at: int) -> Decision:
    decision = decide(game, action, dice, at)
    if not decision.entries:
        raise InvalidRequest(
            "The game is over."
            if game.status == "finished"
            else "No move can cause this event here, and no clock has run out."
        )
    return decision


def _action_behind(
    game: Game,
    event: ev.Event,
    roll: ev.DiceRolled | None,
    past: Mapping[int | None, Game],
    turns: TurnHistory,
) -> actions.Action:
    ai_seats = [player.seat for player in game.players if player.kind == "ai"]
    match event:
        case ev.DiceRolled() | ev.CarriedOver() if roll:
            move = actions.Roll(
                nonce=None if event.seat in ai_seats else roll.nonce,
                faces=roll.faces if roll.entered else None,
                carry_over=isinstance(event, ev.CarriedOver),
            )
            return actions.Play(event.seat, move)
        case ev.TurnRecorded():
            return actions.Play(event.seat, actions.Record(event.points))
        case ev.TurnCorrected():
            correct = actions.Correct(event.number, event.points, turns.turn(event.number))
            return actions.Play(event.seat, correct)
        case ev.MoveUndone():
            return actions.Play(event.seat, actions.Undo(past.get(game.undo_version())))
        case ev.DiceSetAside():
            return actions.Play(event.seat, actions.SetAside(event.positions))
        case ev.TurnBanked():
            return actions.Play(event.seat, actions.Bank())
        case ev.TurnExtended():
            return actions.Extend(event.gap_from, event.gap_to)
        case ev.PlayerJoined():
            claimed = event.seat if game.rematch_of else None
            return actions.Join(event.name, event.ref, event.account, claimed)
        case ev.GameFinished(reason="cancelled"):
            return actions.Cancel(event.declined_by)
        case ev.PlayerLeft() | ev.PlayerResigned():
            if event.seat in ai_seats:
                raise InvalidRequest("An AI seat never resigns.")
            return actions.Play(event.seat, actions.Resign())
        case _:
            return actions.Expire()


def _check_version(entry: ev.Entry, version: int) -> None:
    if entry.version != version:
        raise wrong_event(
            version,
            f"It has version {excerpt(str(entry.version))}: an event is missing, repeated or "
            "out of order.",
        )


def _compare(expected: ev.Entry, found: ev.Entry | None, pips: bool) -> None:
    version, kind = expected.version, type(expected.event)
    if found is None:
        raise _cut_off(version, kind)
    if found == expected:
        return
    _check_version(found, version)
    if type(found.event) is not kind:
        raise wrong_event(version, other_event(type(found.event), kind))
    for field in fields(expected.event):
        if getattr(found.event, field.name) != getattr(expected.event, field.name):
            raise wrong_event(version, difference(found.event, expected.event, field.name, pips))
    raise wrong_event(
        version, "Its time is before the previous event's, or differs from the rest of its move."
    )


def _cut_off(version: int, kind: type[ev.Event]) -> InvalidLog:
    name = event_name(kind)
    return InvalidLog(
        f"The log is cut off in the middle of a move: event {version}, a {name}, is missing.",
        version=version,
    )
