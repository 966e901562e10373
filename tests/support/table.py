"""Playing the pure rules with dice that the test chooses."""

from functools import reduce

from greed.rules.actions import Bank, Correct, Create, NewPlayer, Play, Roll, Undo
from greed.rules.corrections import TurnHistory
from greed.rules.decide import create, decide
from greed.rules.dice import SecretDice
from greed.rules.evolve import evolve
from greed.rules.house_rules import HouseRules
from greed.rules.scoring import options

_LETTERS = dict(zip("$GREeD", ("dollar", "g", "r", "e_green", "e_blue", "d"), strict=True))
BUST = "$$RREe"
ROLL_FOR = {
    50: "G$RREe",
    100: "D$RREe",
    400: "RRR$Ee",
    500: "GGG$Ee",
    600: "$$$REe",
    5000: "RRRRRR",
}


def faces(letters):
    """`E` is the light green E, and `e` the blue one."""
    return tuple(_LETTERS[letter] for letter in letters)


class LoadedDice:
    next = None

    def roll(self, number, nonce, count):
        assert len(self.next) == count
        return self.next

    def commitment(self):
        return SecretDice.from_seed("loaded").commitment()

    def reveal(self):
        return SecretDice.from_seed("loaded").reveal()


def humans(count):
    return tuple(NewPlayer("human", f"Player {seat}") for seat in range(count))


class RulesTable:
    def __init__(self, seats=2, turn_seconds=None, dice=None, real_dice=False, start=None, **rules):
        self.dice = dice or LoadedDice()
        self.now = 1_800_000_000_000
        players = humans(seats) if isinstance(seats, int) else tuple(seats)
        action = Create(
            players, HouseRules(**rules), turn_seconds, real_dice=real_dice, start=start
        )
        self.game, self.log = create("0" * 32, action, self.dice, self.now)

    @property
    def seat(self):
        return self.game.turn.seat

    def do(self, action):
        """The action's events."""
        self.game, entries = decide(self.game, action, self.dice, self.now)
        self.log += entries
        return [entry.event for entry in entries]

    def roll(self, letters, set_aside=None, **more):
        self.dice.next = faces(letters)
        entered = faces(letters) if self.game.enters_dice(self.seat) else None
        return self.do(Play(self.seat, Roll(set_aside, faces=entered, **more)))

    def undo(self, seat=0):
        back_to = self.game.undo_version()
        return self.do(Play(seat, Undo(back_to and fold(self.log[:back_to]))))

    def correct(self, number, points, seat=0):
        return self.do(Play(seat, Correct(number, points, TurnHistory(self.log).turn(number))))

    def bank(self, points):
        self.roll(ROLL_FOR[points])
        return self.do(Play(self.seat, Bank(options(self.game.turn.roll)[0].positions)))

    def bust(self):
        return self.roll(BUST)

    def skip_to(self, version):
        self.game = self.game._replace(version=version)


def names(events):
    return [event.TYPE for event in events]


def fold(entries):
    return reduce(evolve, entries, None)
