"""Asks a player with real dice what they rolled, kept and banked.

Digits here are always dice or a total, and never the number of a choice. Otherwise "1" could mean
either "keep the 1" or "keep the first choice". Each step is sent at once, so undo covers them all.
"""

import re
from collections.abc import Sequence

import click

from greed import wire
from greed.cli.narration import dice, dice_count
from greed.cli.play import screens
from greed.cli.play.advisor import TypedMove, confirmed
from greed.cli.play.prompt import CARRY_OVER, Prompt
from greed.cli.play.typed_dice import (
    InvalidAnswer,
    TypedDie,
    could_be,
    read_dice,
    read_roll,
    read_total,
    tidy,
)
from greed.rules.faces import Face
from greed.rules.house_rules import STEP
from greed.rules.real_dice import recorded_points_error

UNDO = ("u", "undo")
_ROLL = ("r", "roll")
_BANK = ("b", "bank")
_THEN_BANK = re.compile(r"\s*((?<!e)b|bank)$")
_COLOURS: dict[str, Face] = {
    **dict.fromkeys(("g", "green", "eg"), "e_green"),
    **dict.fromkeys(("b", "blue", "eb"), "e_blue"),
}
_UNLIKELY_TOTAL = 10_000  # A total this long may be a mistyped roll.


class RealDicePrompt(Prompt):
    _KEYS = """\
  115442  the dice that you rolled, with or without spaces or commas
          For Greed's dice, type $ G R Eg Eb D, in either case.
  450     a whole turn's points, before its first roll
  0       a greed out, in place of any roll
  fix     correct an earlier turn: fix 3 600 gives turn 3 600 points
  15      keep a 1 and a 5. Enter keeps the most points.
  r, b    roll, or bank                  h       a hint
  15b     keep a 1 and a 5, then bank    s       the scores
  c       take a carry-over, if offered  q       quit, keeping your seats
  undo    take back the last step        resign  give up the game"""

    # The roll that the player has decided on, while its dice are still to be typed.
    _rolling: TypedMove | None = None

    def _question(self) -> str:
        if self._rolling:
            return f"{self._name}, type the {dice_count(self._dice_in(self._rolling))} you rolled"
        if self._turn.phase == "roll":
            return f"{self._name}, type your roll, the turn's total, or 0 for a greed out"
        if self._turn.phase == "roll_or_bank":
            question, letters = self._roll_or_bank(self._turn, self._turn.points)
            return f"{question} ({letters}, or type the roll)"
        most = self._options[0]
        bank = f", b to bank {self._turn.points + most.points}" if most.can_bank else ""
        return f"Keep which dice? (Enter for {self._spelled(most.positions)}{bank})"

    def _interpret(self, answer: str) -> TypedMove | None:
        if answer in UNDO:
            return self._undo()
        if answer.startswith(("fix", "correct")):
            return _correction(answer)
        if self._turn.phase == "set_aside":
            return self._keep(answer)
        if not answer:
            return None
        if answer in CARRY_OVER:
            self._check_carry_over()
            self._decide_to_roll(carry_over=True)
            return None
        if answer in _BANK:
            if self._turn.phase == "roll":
                raise InvalidAnswer("There is nothing to bank yet. Type a roll or a total.")
            self._check_bank(self._turn)
            return TypedMove("bank")
        # Once the player has been asked for the dice, "r" is the face R.
        if answer in _ROLL and not self._rolling:
            self._decide_to_roll()
            return None
        if (total := read_total(answer)) is not None:
            return self._record(total)
        return self._roll(answer)

    def _undo(self) -> TypedMove | None:
        if self._rolling and self._rolling.carry_over:
            self._rolling = None
            self._console.print(screens.note("The carry-over is not taken. It is still on offer."))
            return None
        if not self._game.undo:
            raise InvalidAnswer(
                "There is nothing to undo. Undo stops at the start or a resignation."
            )
        return TypedMove("undo")

    def _decide_to_roll(self, carry_over: bool = False) -> None:
        move = TypedMove("roll", carry_over=carry_over)
        self._rolling = move if self._advisor.approves(move) else None

    def _dice_in(self, roll: TypedMove) -> int:
        carry = self._turn.carry
        return carry.dice_left if carry and roll.carry_over else self._turn.dice_left

    def _roll(self, answer: str) -> TypedMove | None:
        move = self._rolling or TypedMove("roll")
        try:
            typed = read_roll(answer, self._dice_in(move))
        except InvalidAnswer as mistake:
            raise InvalidAnswer(f"{mistake} {self._what_else()}") from None
        if not (self._rolling or self._advisor.approves(move)):
            return None
        return move._replace(faces=self._with_colours(typed))

    def _what_else(self) -> str:
        """Say what the player may have meant by an answer that is not a roll."""
        if self._rolling or self._turn.phase != "roll":
            return "Type undo to go back, or ? for help."
        carry = " To carry over, type c first." if self._turn.carry else ""
        return f"A turn's total is a multiple of {STEP}.{carry}"

    def _with_colours(self, typed: list[TypedDie]) -> list[Face]:
        faces = []
        shown = dice((face or "E" for face in typed), self._rules.pips).plain
        for number, face in enumerate(typed, 1):
            while face is None:
                question = f"{shown}: is die {number} the green E or the blue E? (g/b)"
                answer = tidy(click.prompt(question, default="", show_default=False))
                if answer in ("q", "quit"):
                    raise click.Abort
                if answer in UNDO:
                    raise InvalidAnswer("The roll was not entered. Type it again.")
                face = _COLOURS.get(answer)
            faces.append(face)
        return faces

    def _record(self, total: int) -> TypedMove | None:
        if total and self._turn.phase != "roll":
            raise InvalidAnswer(
                "This turn is being entered roll by roll, so type the dice, or 0 for a greed out. "
                "To enter it as one number, undo to its start."
            )
        if error := recorded_points_error(total):
            raise InvalidAnswer(f"{total} is not a roll, or a turn's total. {error}")
        if 0 < total < (least := self._rules.least_bank(self._player.score)):
            raise InvalidAnswer(f"The house rules ask for {least} points or more in this turn.")
        if self._rolling and self._rolling.carry_over and total:
            question = f"Is {total} the whole turn, with the points that were carried over?"
        elif total >= _UNLIKELY_TOTAL:
            question = f"Is {total} the turn's total, and not a roll?"
        else:
            return TypedMove("record", points=total)
        return TypedMove("record", points=total) if confirmed(question) else None

    def _keep(self, answer: str) -> TypedMove:
        kept, banks = _THEN_BANK.subn("", answer)
        option = self._option_for(kept) if kept else self._options[0]
        if banks:
            self._check_bank(option)
        return TypedMove("bank" if banks else "set-aside", option.positions)

    def _option_for(self, answer: str) -> wire.SetAsideOption:
        most = self._spelled(self._options[0].positions)
        advice = f"Type one of the listed sets, such as {most}, or undo if the roll is wrong."
        if read_total(answer) is not None or answer in (*_ROLL, *CARRY_OVER):
            raise InvalidAnswer(f"Keep some dice first. {advice}")
        try:
            typed = read_dice(answer)
        except InvalidAnswer as mistake:
            raise InvalidAnswer(f"{mistake} {advice}") from None
        roll = self._turn.roll
        fits = [o for o in self._options if could_be(typed, screens.faces_at(roll, o.positions))]
        if len(fits) > 1:
            raise InvalidAnswer("Which E? Type Eg for the green one, or Eb for the blue one.")
        if not fits:
            raise InvalidAnswer(f"Those are not scoring dice from this roll. {advice}")
        return fits[0]

    def _spelled(self, positions: Sequence[int]) -> str:
        faces = screens.faces_at(self._turn.roll, positions)
        return re.sub(r"[\[\]]", "", dice(faces, self._rules.pips).plain)

    def _keys_for(self, move: wire.RankedMove) -> str:
        then: str = "c" if move.carry_over else move.then[0]
        if not move.set_aside:
            return then
        return self._spelled(move.set_aside) + (" b" if then == "b" else ", then r")


def _correction(answer: str) -> TypedMove:
    parts = re.fullmatch(r"(?:fix|correct)\s+(?:turn\s+)?([0-9]{1,4})[\s:=]+(?:to\s+)?(.+)", answer)
    if not (parts and int(parts[1])) or (points := read_total(parts[2])) is None:
        raise InvalidAnswer("Type fix, the turn's number and its right points, as in: fix 3 600")
    if error := recorded_points_error(points):
        raise InvalidAnswer(f"{points} is not a turn's total. {error}")
    return TypedMove("correct", points=points, turn=int(parts[1]))
