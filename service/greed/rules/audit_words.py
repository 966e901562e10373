"""Says what is wrong with an event in a log, in the words that players use."""

from typing import Any

from greed.rules import events as ev
from greed.rules.faces import LOOKS, Face
from greed.support.text import excerpt

WRONG_SECRET = "Its secret does not match the commitment in event 1."

# An event or field that is not listed is called by its own name, with spaces.
_EVENTS: dict[type[ev.Event], str] = {
    ev.GameCreated: "new game",
    ev.PlayerJoined: "player's arrival",
    ev.PlayerLeft: "player's departure",
    ev.GameStarted: "start of the game",
    ev.TurnStarted: "start of a turn",
    ev.TurnExtended: "grant of extra time",
    ev.CarriedOver: "carry-over",
    ev.DiceRolled: "roll",
    ev.DiceSetAside: "set-aside",
    ev.TurnRecorded: "typed total",
    ev.TurnCorrected: "correction",
    ev.TurnBanked: "bank",
    ev.GreededOut: "greed out",
    ev.PenaltyPaid: "penalty",
    ev.TurnTimedOut: "timeout",
    ev.FinalRoundStarted: "start of the final round",
    ev.PlayerResigned: "resignation",
    ev.MoveUndone: "request to undo",
    ev.GameFinished: "result",
}
_FIELDS = {
    "back_to": "event to go back to",
    "faces": "dice",
    "number": "turn's number",
    "score": "player's total",
    "seat": "player",
    "turn_points": "turn's points",
}
_FACES = {"e_green": "green E", "e_blue": "blue E"}


def event_name(kind: type[ev.Event]) -> str:
    return _EVENTS.get(kind) or kind.TYPE.replace("_", " ")


def other_event(found: type[ev.Event], due: type[ev.Event]) -> str:
    return f"It is a {event_name(found)}, but the rules give a {event_name(due)}."


def difference(found: ev.Event, due: ev.Event, field: str, pips: bool) -> str:
    """Say how a field of the log's event differs from that of the event that the rules give."""
    name = event_name(type(due))
    if field == "secret":
        return WRONG_SECRET
    if field == "deadline":
        source = "the outage" if isinstance(due, ev.TurnExtended) else "its time and the turn clock"
        return f"Its deadline does not follow from {source}."
    if field in ("step", "restored"):
        return "What it takes back does not match the events before it."
    if field == "hot":
        marked = "marked" if getattr(found, field) else "not marked"
        return f"This {name} is {marked} as hot, which is wrong."
    says, right = (_value(field, getattr(event, field), pips) for event in (found, due))
    rolled = isinstance(due, ev.DiceRolled) and field == "faces"
    source = "the committed secret gives" if rolled else "the rules give"
    what = _FIELDS.get(field) or field.replace("_", " ")
    return f"This {name} gives the {what} as {says}, but {source} {right}."


def _value(field: str, value: Any, pips: bool) -> str:
    if isinstance(value, tuple):
        return excerpt(", ".join(_value(field, item, pips) for item in value)) or "none"
    if value is None or isinstance(value, bool):
        return {None: "none", True: "yes", False: "no"}[value]
    if field == "faces":
        return _face(value, pips)
    if field in ("seat", "winner", "declined_by"):
        return f"player {value + 1}"
    return excerpt(str(value).replace("_", " ") if field == "reason" else str(value))


def _face(face: Face, pips: bool) -> str:
    return str(LOOKS[face].pips) if pips else _FACES.get(face, LOOKS[face].symbol)
