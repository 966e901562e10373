"""The functions and the game that `import greed` offers.

They check their arguments, and then call the unchecked versions that the AI itself uses.
"""

from dataclasses import replace
from typing import TYPE_CHECKING

from greed.ai import position as unchecked
from greed.ai.bots.arguments import (
    check_int,
    check_position_types,
    check_rules_types,
    check_set_aside,
    check_turn,
    is_int,
    wrong_type,
)
from greed.ai.position import Move, Position, action_for, position_of
from greed.rules.actions import Create, NewPlayer, Play, Roll
from greed.rules.decide import Decision, create, decide
from greed.rules.dice import SecretDice
from greed.rules.house_rules import DEFAULT_PRESET, PRESETS, HouseRules
from greed.rules.limits import MAX_SEATS, MIN_SEATS
from greed.rules.refusals import InvalidRequest, Refusal
from greed.rules.state import Game

if TYPE_CHECKING:
    from greed.ai.advice import Advice


def legal_moves(position: Position) -> list[Move]:
    """Return each distinct legal move once, most points first, or `[]` for a greed out."""
    check_turn(position)
    if not isinstance(position.roll, tuple | str | None):
        raise wrong_type("roll", "a tuple", position.roll)
    return unchecked.legal_moves(position)


def after_set_aside(position: Position, move: Move) -> Position:
    """Return the position once the move's dice are set aside, before it rolls or banks.

    Raise ValueError if those dice cannot be set aside.
    """
    check_turn(position)
    check_set_aside(move)
    return unchecked.after_set_aside(position, move)


def advise(position: Position) -> "Advice":
    """Return every legal move with its chance of winning, best first, as POST /v1/advice does.

    Raise ValueError if no game can reach the position.
    """
    from greed.ai import advice  # Imported late, so that `import greed` does not load NumPy.

    check_position_types(position)
    # NumPy's narrow ints would overflow.
    scores, turn_points = tuple(map(int, position.scores)), int(position.turn_points)
    try:
        return advice.advise(replace(position, scores=scores, turn_points=turn_points))
    except InvalidRequest as refusal:
        raise ValueError(f"{refusal.field}: {refusal.detail}") from None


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
        if isinstance(seed, bool) or not (isinstance(seed, str) or hasattr(seed, "__index__")):
            raise wrong_type("seed", "a str or an int", seed)
        check_int("seats", seats)
        if not MIN_SEATS <= seats <= MAX_SEATS:
            raise ValueError(f"seats must be {MIN_SEATS} to {MAX_SEATS}, not {seats}.")
        check_rules_types(rules)
        players = tuple(NewPlayer("human", f"Seat {seat}") for seat in range(seats))
        self._dice = SecretDice.from_seed(str(seed))
        try:
            created = create("seeded", Create(players, rules, seeded=True), self._dice, now=0)
        except Refusal as refusal:
            raise ValueError(f"{refusal.field}: {refusal.detail}") from None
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
        at_offer = bool(self._game.turn and self._game.turn.carry)
        self._roll_on(make_move(self._game, checked_move(move, at_offer), self._dice).game)

    def _roll_on(self, game: Game) -> None:
        while game.turn and game.turn.roll is None and game.turn.carry is None:
            game = decide(game, Play(game.turn.seat, Roll()), self._dice, now=0).game
        self._game = game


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


def checked_move(move: object, at_offer: bool = False) -> Move:
    """Return the move with plain ints. Raise TypeError or ValueError if it is malformed.

    `at_offer` says that a carry-over is on offer, so that there are no dice to set aside.
    """
    if not isinstance(move, Move):
        raise TypeError("A move must be a greed.Move.")
    if not isinstance(move.then, str) or move.then not in ("roll", "bank"):
        raise ValueError('then must be "roll" or "bank".')
    if not isinstance(move.carry_over, bool):
        raise TypeError("carry_over must be True or False.")
    if at_offer and move.set_aside is None:
        return Move(None, move.then, carry_over=move.carry_over)
    if not isinstance(move.set_aside, tuple) or not all(map(is_int, move.set_aside)):
        raise TypeError("set_aside must be a tuple of ints: positions in the roll.")
    return Move(tuple(map(int, move.set_aside)), move.then, carry_over=move.carry_over)
