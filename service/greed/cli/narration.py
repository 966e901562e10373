"""Turns dice and events into coloured lines of text."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from greed import wire
from greed.rules.faces import LOOKS, Face
from greed.rules.house_rules import HouseRules, scoring_family
from greed.rules.score_sheet import combination_name
from greed.support.text import is_control

# Each E includes the initial of its colour, so that the two differ even without colour.
_DICE = {
    "dollar": ("$", "bold color(231) on color(22)"),
    "g": ("G", "bold color(16) on color(220)"),
    "r": ("R", "bold color(231) on color(160)"),
    "e_green": ("Eg", "bold color(16) on color(120)"),
    "e_blue": ("Eb", "bold color(231) on color(26)"),
    "d": ("D", "bold color(16) on color(255)"),
}
# Ordinary dice are shown as digits, because Unicode's die characters are too small to read in most
# terminals.
_PIPS: dict[str, tuple[str, str]] = {
    face: (str(look.pips), "bold color(16) on color(255)") for face, look in LOOKS.items()
}
_TITLES = {
    "greed": "Greed to {}: ",
    "farkle": "Farkle to {}: ",
    "other": "Greed to {}, with custom scoring: ",
}
_NO_WINNER = {"abandoned": "the game was abandoned", "too_long": "the game ran too long"}


def printable(text: object) -> str:
    """Replace control characters, so that untrusted text cannot send commands to the terminal."""
    return "".join("\N{REPLACEMENT CHARACTER}" if is_control(c) else c for c in str(text))


def dice(faces: Iterable[str], pips: bool = False) -> Text:
    looks = _PIPS if pips else _DICE
    shown = (looks.get(face, (printable(face), "")) for face in faces)
    return Text(" ").join(Text.assemble((f"[{symbol}]", style)) for symbol, style in shown)


def dice_count(count: int) -> str:
    return "1 die" if count == 1 else f"{count:d} dice"


def combination_suffix(faces: Sequence[Face], rules: HouseRules) -> str:
    """Return a suffix such as " (Straight)" if the dice form a named combination, or else ""."""
    name = combination_name(faces, rules)
    return f" ({name})" if name else ""


class Narrator:
    """Describes a game's events.

    Pass it every event in order, because it learns the names, rules and scores from them.
    """

    def __init__(self) -> None:
        self._names: dict[int, str] = {}
        self._expected: dict[int, str] = {}  # The names for which seats are reserved.
        self._scores: dict[int, int] = {}
        self._rules = HouseRules()

    def name(self, seat: int) -> Text:
        return Text.assemble((self._names.get(seat, f"Player {seat + 1}"), "bold"))

    def tell(self, event: wire.Event) -> Text | None:
        """Describe the event. Return `None` if it needs no words or its type is unknown."""
        match event.type:
            case "game_created":
                seated = (player for player in event.players if player.name)
                self._names = {player.seat: printable(player.name) for player in seated}
                self._expected = {
                    player.seat: printable(player.reserved_for.name)
                    for player in event.players
                    if player.reserved_for and player.reserved_for.name
                }
                self._scores = dict(enumerate(event.start.scores if event.start else ()))
                self._rules = event.rules.house_rules()
                seats = Text(", ").join(map(self._introduce, event.players))
                title = _TITLES[scoring_family(self._rules)].format(self._rules.target)
                real_dice = " The people roll real dice." if event.real_dice else ""
                return Text.assemble(title, seats, ".", real_dice)
            case "player_joined":
                self._names[event.seat] = printable(event.name)
                return Text.assemble(self.name(event.seat), " takes a seat.")
            case "player_left":
                name = self.name(event.seat)
                self._names.pop(event.seat, None)
                return Text.assemble(name, " leaves the table.")
            case "game_started":
                return None  # The first turn's heading follows at once.
            case "turn_started":
                name, score = self.name(event.seat), self._scores.get(event.seat, 0)
                return Text.assemble(f"\nTurn {event.number}: ", name, f" ({score} points)")
            case "turn_extended":
                return Text("  gets back the time that the service was down", "yellow")
            case "carried_over":
                left = dice_count(event.dice_left)
                return Text(f"  carries over {event.points} points and {left}")
            case "turn_recorded":
                return Text("  enters the whole turn")
            case "turn_corrected":
                self._scores[event.seat] = event.score
                change = f"'s turn {event.number} is now {event.points}"
                return Text.assemble(
                    ("  CORRECTION: ", "bold yellow"),
                    self.name(event.seat),
                    f"{change}, for a total of {event.score}",
                )
            case "penalty_paid":
                self._scores[event.seat] = event.score
                cost = f" That costs {event.points} points, leaving {event.score}."
                return Text.assemble("  ", ("Three greed outs in a row!", "bold red"), cost)
            case "move_undone":
                return self._undone(event)
            case "dice_rolled":
                verb = ("HOT ROLL", "bold dark_orange") if event.hot else "rolls"
                return Text.assemble("  ", verb, " ", dice(event.faces, self._rules.pips))
            case "dice_set_aside":
                called = combination_suffix(event.faces, self._rules)
                worth = f"{called} for {event.points}, making {event.turn_points} this turn"
                return Text.assemble("  keeps ", dice(event.faces, self._rules.pips), worth)
            case "turn_banked":
                self._scores[event.seat] = event.score
                banks = (f"banks {event.points}", "bold green")
                return Text.assemble("  ", banks, f", for a total of {event.score}")
            case "greeded_out":
                return Text.assemble("  ", ("GREED OUT!", "bold red"), _loss(event))
            case "turn_timed_out":
                return Text.assemble("  ", ("Out of time!", "bold red"), _loss(event))
            case "final_round_started":
                score = self._scores.get(event.seat, 0)
                return Text.assemble(
                    ("\nFINAL ROUND!", "bold magenta"),
                    " The others get one more turn to beat ",
                    self.name(event.seat),
                    f"'s {score}.",
                )
            case "player_resigned":
                timed_out = event.reason == "timed_out"
                what = " is out of the game after too many timeouts." if timed_out else " resigns."
                return Text.assemble(self.name(event.seat), what, _loss(event))
            case "game_finished":
                return self._result(event)
        return None

    def describe_step(self, step: wire.Step) -> Text:
        """Name a step that an undo takes back, as in "Ada's bank of 450"."""
        shown = dice(step.faces, self._rules.pips)
        what = {
            "roll": Text.assemble("roll of ", shown),
            "set_aside": Text.assemble("choice of ", shown),
            "bank": Text(f"bank of {step.points}"),
            "record": Text(f"turn of {step.points}" if step.points else "greed out"),
            "correct": Text(f"corrected turn of {step.points}"),
        }
        return Text.assemble(self.name(step.seat), "'s ", what.get(step.kind, "step"))

    def _undone(self, event: wire.Event) -> Text:
        restored = event.restored
        self._scores = dict(enumerate(restored.scores))
        return Text.assemble(
            ("\nUNDO:", "bold yellow"),
            " ",
            self.describe_step(event.step),
            f" is taken back.\nTurn {restored.number}: ",
            self.name(restored.seat),
            f" ({self._scores[restored.seat]} points, and {restored.points} this turn)",
        )

    def _introduce(self, player: wire.Seat) -> Text:
        if player.kind == "open":
            if not player.reserved:
                return Text("an open seat")
            expected = self._expected.get(player.seat)
            return Text(f"a seat for {expected}" if expected else "a reserved seat")
        level = f" ({printable(player.level)} AI)" if player.level else ""
        return Text.assemble(self.name(player.seat), level)

    def _result(self, event: wire.Event) -> Text:
        winner, reason = event.winner, event.reason
        if (declined_by := event.declined_by) in self._expected:
            return Text(f"\n{self._expected[declined_by]} declined the challenge.")
        if reason == "cancelled":
            return Text("\nThe game was cancelled before it started.")
        if winner is None:
            headline = Text(f"Nobody wins: {_NO_WINNER.get(reason, printable(reason))}.")
        else:
            alone = reason == "last_player"
            how = "as the last player left" if alone else f"with {event.scores[winner]}"
            headline = Text.assemble(self.name(winner), (f" wins {how}!", "bold green"))
        if reason == "reached_target":
            headline.append(f" The first to {self._rules.target} wins, with no final round.")
        scores = Text(", ").join(
            Text.assemble(self.name(seat), f" {score}") for seat, score in enumerate(event.scores)
        )
        return Text.assemble("\n", headline, "\nFinal scores: ", scores)


def _loss(event: wire.Event) -> str:
    return f" {event.points_lost} points lost." if event.points_lost else ""
