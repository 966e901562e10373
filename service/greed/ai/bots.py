"""What bot authors use: the functions and the game that `import greed` offers.

They check their arguments, and then call the unchecked versions that the AI itself uses.
`choose_move` goes the other way: it calls an author's policy, and checks the answer.
"""

from dataclasses import replace
from numbers import Integral
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from greed.ai import position as unchecked
from greed.ai.position import Move, Policy, Position, action_for, position_of
from greed.ai.validation import check_ranges
from greed.rules.actions import Create, NewPlayer, Play, Roll
from greed.rules.decide import Decision, create, decide
from greed.rules.dice import SecretDice
from greed.rules.faces import FACE_BY_NUMBER
from greed.rules.house_rules import DEFAULT_PRESET, PRESETS, HouseRules
from greed.rules.limits import MAX_SEATS, MIN_SEATS
from greed.rules.refusals import InvalidRequest, Refusal
from greed.rules.state import Game
from greed.support.text import excerpt

if TYPE_CHECKING:
    from greed.ai.advice import Advice

_Value = TypeVar("_Value")
_FACES_BY_PIPS = f" From one pip to six, the faces are {', '.join(FACE_BY_NUMBER.values())}."


def legal_moves(position: Position) -> list[Move]:
    """Return each distinct legal move once, most points first, or `[]` for a greed out."""
    return unchecked.legal_moves(_checked_position(position))


def after_set_aside(position: Position, move: Move) -> Position:
    """Return the position once the move's dice are set aside, before it rolls or banks.

    Raise ValueError if those dice cannot be set aside.
    """
    return unchecked.after_set_aside(_checked_position(position), _typed(move, Move, "move"))


def advise(position: Position) -> "Advice":
    """Return every legal move with its chance of winning, best first, as POST /v1/advice does.

    Raise ValueError if no game can reach the position.
    """
    from greed.ai import advice  # Imported late, so that `import greed` does not load NumPy.

    try:
        return advice.advise(_checked_position(position))
    except InvalidRequest as refusal:
        raise _value_error(refusal) from None


class SeededGame:
    """A game that you play move by move, with no server.

    The same seed and moves give the same game here, in the arena and on a server. The game rolls by
    itself whenever there is no choice, so it stops only at a scoring roll, at the offer of a
    carry-over, or at the end.
    """

    __slots__ = ("_dice", "_game")

    def __init__(
        self, seed: str | int, *, seats: int = 2, rules: HouseRules = PRESETS[DEFAULT_PRESET]
    ) -> None:
        seed = seed if isinstance(seed, str) else _typed(seed, int, "seed")
        seats, rules = _typed(seats, int, "seats"), _typed(rules, HouseRules, "rules")
        if not MIN_SEATS <= seats <= MAX_SEATS:
            raise ValueError(f"seats must be {MIN_SEATS} to {MAX_SEATS}, not {seats}.")
        players = tuple(NewPlayer("human", f"Seat {seat}") for seat in range(seats))
        self._dice = SecretDice.from_seed(str(seed))
        try:
            created = create("seeded", Create(players, rules, seeded=True), self._dice, now=0)
        except Refusal as refusal:
            raise _value_error(refusal) from None
        self._roll_on(created.game)

    @property
    def position(self) -> Position | None:
        """The position of the seat on turn, or None once the game is over."""
        return position_of(self._game) if self._game.turn else None

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(player.score for player in self._game.players)

    @property
    def winner(self) -> int | None:
        """The winning seat. It is None during the game, and if the game hit the limit on events."""
        return self._game.winner

    def play(self, move: Move) -> None:
        """Make a move for the seat on turn. If the move is refused, the game does not change."""
        self._roll_on(make_move(self._game, _typed(move, Move, "move"), self._dice).game)

    def _roll_on(self, game: Game) -> None:
        while game.turn and game.turn.roll is None and game.turn.carry is None:
            game = decide(game, Play(game.turn.seat, Roll()), self._dice, now=0).game
        self._game = game


class NotAMove(TypeError):
    """A policy returned something other than a well-formed `Move`."""


def choose_move(position: Position, policy: Policy) -> Move:
    """Return the policy's move. Raise NotAMove if it is malformed. It may still be illegal.

    A policy need not know the house rule `roll_hot_dice`: if it banks dice that must be rolled,
    the move rolls them.
    """
    answer = policy(position)
    try:
        move = _typed(answer, Move, "move")
    except TypeError as error:
        raise NotAMove(f"returned {excerpt(repr(answer), 200)}. {error}") from None
    keeps_all = position.roll and len(move.set_aside or ()) == len(position.roll)
    return replace(move, then="roll") if keeps_all and position.rules.roll_hot_dice else move


def make_move(game: Game, move: Move, dice: SecretDice) -> Decision:
    """Play a move for the seat on turn. If it is illegal, raise ValueError with the reason."""
    if game.turn is None:
        raise ValueError("The game is over.")
    if move.carry_over and move.then == "bank":
        raise ValueError("A carry-over has to be rolled.")
    try:
        return decide(game, action_for(move, game.turn.seat), dice, now=0)
    except Refusal as refusal:
        # The sentences after the first tell a client of the API what to send.
        raise ValueError(refusal.detail.split(". ")[0].removesuffix(".") + ".") from None


def _checked_position(position: Position) -> Position:
    typed = _typed(position, Position, "position")
    if not isinstance(position.rules, HouseRules):  # msgspec would drop a dict's unknown keys.
        raise TypeError("position.rules: Expected `HouseRules`.")
    try:
        check_ranges(typed)
    except InvalidRequest as refusal:
        raise _value_error(refusal) from None
    return typed


def _typed(value: object, kind: type[_Value], name: str) -> _Value:
    """Return a copy that holds exactly the annotated types, or raise TypeError naming the field."""
    if not isinstance(value, Integral if kind is int else kind):
        raise TypeError(f"{name}: Expected `{kind.__name__}`, got `{type(value).__name__}`.")
    try:
        return msgspec.convert(msgspec.to_builtins(value, enc_hook=_from_numpy), kind)
    except msgspec.ValidationError as error:
        problem, _, path = str(error).removesuffix("`").partition(" - at `$")
        hint = _FACES_BY_PIPS if path.startswith(".roll") else ""
        raise TypeError(f"{name}{path}: {problem}.{hint}") from None


def _from_numpy(value: Any) -> object:
    """Return a NumPy number or array as Python's own. Any other object becomes its `repr`."""
    return value.tolist() if hasattr(value, "tolist") else repr(value)


def _value_error(refusal: Refusal) -> ValueError:
    return ValueError(f"{refusal.field}: {refusal.detail}")
