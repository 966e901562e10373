"""A game that is stepped move by move, with no server."""

from greed.ai.bots.arguments import check_int, check_rules_types, is_int, wrong_type
from greed.ai.position import Move, Position, command_for, position_of
from greed.rules.commands import Create, NewPlayer, Roll
from greed.rules.decide import Decision, create, decide
from greed.rules.dice import SecretDice
from greed.rules.house_rules import DEFAULT_PRESET, PRESETS, HouseRules
from greed.rules.limits import MAX_SEATS, MIN_SEATS
from greed.rules.refusals import Refusal
from greed.rules.state import Game


class SeededGame:
    """The same seed and moves give the same game, here, in the arena and on a server.

    It rolls whenever there is no choice, so it rests only at a scoring roll or at the end.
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
        """What the seat on turn must answer, or None once the game is over."""
        return position_of(self._game) if self._game.turn else None

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(player.score for player in self._game.players)

    @property
    def winner(self) -> int | None:
        """None until the game is over, and for one that reached the limit of events."""
        return self._game.winner

    def play(self, move: Move) -> None:
        """Move for the seat on turn. A move that raises changes nothing."""
        self._roll_on(make_move(self._game, checked_move(move), self._dice).game)

    def _roll_on(self, game: Game) -> None:
        while game.turn and game.turn.roll is None:
            game = decide(game, Roll(game.turn.seat), self._dice, now=0).game
        self._game = game


def make_move(game: Game, move: Move, dice: SecretDice) -> Decision:
    """Raises ValueError, in words for a bot's author, unless the move is legal."""
    if game.turn is None:
        raise ValueError("The game is over.")
    try:
        return decide(game, command_for(move, game.turn.seat), dice, now=0)
    except Refusal as refusal:
        # The sentences after the first tell a client of the API what to send.
        raise ValueError(refusal.detail.split(". ")[0].removesuffix(".") + ".") from None


def checked_move(move: object) -> Move:
    """The same move, with any of NumPy's ints made plain."""
    if not isinstance(move, Move):
        raise TypeError("A move must be a greed.Move.")
    if not isinstance(move.then, str) or move.then not in ("roll", "bank"):
        raise ValueError('then must be "roll" or "bank".')
    if not isinstance(move.set_aside, tuple) or not all(map(is_int, move.set_aside)):
        raise TypeError("set_aside must be a tuple of ints: positions in the roll.")
    return Move(tuple(map(int, move.set_aside)), move.then)
