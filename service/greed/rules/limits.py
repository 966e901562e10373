"""The bounds of a game, and the checks that hold players' input to them.

Each check returns what is wrong, in words for the player, or None. Stored logs are audited by
them, so they must never become stricter.
"""

import re
from collections.abc import Iterator, Sequence

from greed.rules.faces import FACES, Face
from greed.rules.house_rules import RANGES, STEP, HouseRules
from greed.rules.scoring import COMBINATIONS, GREED, SINGLE, STRAIGHTS, TRIO, Scoring
from greed.support.text import is_control

ID = re.compile("[0-9a-f]{32}")  # Of a game or an account.
MIN_SEATS, MAX_SEATS = 2, 8
MAX_NAME = 40
MAX_REF = 100
MAX_NONCE = 64
MIN_TURN_SECONDS, MAX_TURN_SECONDS = 2, 604_800
MAX_POINTS = 10_000  # For one entry of a scoring table.
MAX_TOTAL = 10_000_000  # For a score or turn points in a position that is asked about.
MAX_EVENTS = 20_000
IDLE_DAYS = 30
IDLE_MS = IDLE_DAYS * 86_400_000
TIMEOUTS_TO_RESIGN = 3
GAP_SECONDS = 5  # After a longer outage, the turn clock gives the lost time back.
GAP_MS = GAP_SECONDS * 1000


def text_error(text: str) -> str | None:
    try:
        text.encode()
    except UnicodeEncodeError:
        return "Must be Unicode text, without a lone surrogate."
    return None


def name_error(name: str) -> str | None:
    if not 1 <= len(name) <= MAX_NAME or name != name.strip():
        return f"Must be 1 to {MAX_NAME} characters after trimming."
    if error := text_error(name):
        return error
    if any(map(is_control, name)):
        return "Must not hold control characters."
    return None


def ref_error(ref: str) -> str | None:
    if len(ref) > MAX_REF:
        return f"Must be at most {MAX_REF} characters."
    return text_error(ref)


def id_error(text: str) -> str | None:
    return None if ID.fullmatch(text) else "Must be an id: 32 lower-case hex digits."


def nonce_error(nonce: str) -> str | None:
    if len(nonce) > MAX_NONCE or not (nonce.isascii() and nonce.isprintable()):
        return f"Must be at most {MAX_NONCE} printable ASCII characters."
    return None


def house_rule_error(rule: str, value: int) -> str | None:
    least, most = RANGES[rule]
    if not least <= value <= most or value % STEP:
        return f"Must be {least} to {most}, in steps of {STEP}."
    return None


def points_error(points: int) -> str | None:
    if not 0 <= points <= MAX_POINTS or points % STEP:
        return f"Must be 0 to {MAX_POINTS}, in steps of {STEP}."
    return None


def rules_errors(rules: HouseRules) -> Iterator[tuple[str, str]]:
    """Yield the path of each wrong field, such as `scoring.alike.g.1`, with what is wrong."""
    for rule in RANGES:
        if error := house_rule_error(rule, getattr(rules, rule)):
            yield rule, error
    if rules.scoring != GREED:
        yield from ((f"scoring.{path}", error) for path, error in scoring_errors(rules.scoring))


def scoring_errors(scoring: Scoring) -> Iterator[tuple[str, str]]:
    for face in FACES:
        for at, message in alike_errors(face, scoring.alike.of(face)):
            yield f"alike.{face}.{at}", message
    for name in (*COMBINATIONS, *STRAIGHTS):
        if error := points_error(getattr(scoring, name)):
            yield name, error


def alike_errors(face: Face, three_to_six: Sequence[int]) -> Iterator[tuple[int, str]]:
    """Yield the index of each wrong value for one face, with what is wrong."""
    single = SINGLE.get(face, 0)
    least = max(STEP, TRIO * single)
    why = "what three are worth as singles" if single else "since a trio always scores"
    for at, points in enumerate(three_to_six):
        if least > MAX_POINTS:
            yield at, f"Would be at least {least}, {why}, but no value may be over {MAX_POINTS}."
            return
        if error := points_error(points):
            yield at, error
            continue
        if points < least:
            yield at, f"Must be at least {least}, {why}."
        least = points + single
        why = f"what {TRIO + at} alike {'and a single ' * bool(single)}are worth"


def turn_seconds_error(seconds: int) -> str | None:
    if not MIN_TURN_SECONDS <= seconds <= MAX_TURN_SECONDS:
        return f"Must be {MIN_TURN_SECONDS} to {MAX_TURN_SECONDS}."
    return None
