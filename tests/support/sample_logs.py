"""The logs of finished games that, between them, have every type of event."""

from greed.games.codec import entry_to_json
from greed.games.replay import LOG_FORMAT
from greed.rules.actions import Bank, Expire, Extend, Join, NewPlayer, Play, Record, Resign, Roll
from greed.rules.dice import SecretDice
from greed.rules.scoring import options
from greed.rules.state import Start
from tests.support.table import RulesTable, humans, names


def sample_logs():
    """Add a game to this list if a new event cannot happen in the existing ones."""
    games = [_game_with_joins_and_a_clock(), _game_with_real_dice()]
    return [{"format": LOG_FORMAT, "events": list(map(entry_to_json, game.log))} for game in games]


def _game_with_joins_and_a_clock():
    seats = (*humans(1), NewPlayer("open"), NewPlayer("open"))
    table = RulesTable(seats, turn_seconds=60, dice=SecretDice.from_seed("Ada"), target=500)
    for action in (Join("Leaver"), Play(1, Resign()), Join("Bob"), Join("Cy")):
        table.do(action)
    table.now += 6000
    table.do(Extend(table.now - 6000, table.now))
    table.now += 61_234
    table.do(Expire())
    table.do(Play(2, Resign()))
    while "greeded_out" not in names(entry.event for entry in table.log):
        _keep_the_best_dice_and(Roll, table)
    while turn := table.game.turn:
        _keep_the_best_dice_and(Bank if turn.roll else Roll, table)
    return table


def _game_with_real_dice():
    rules = {"target": 1000, "carry_over": True, "greed_out_penalty": 100}
    table = RulesTable(real_dice=True, start=Start((0, 300), 1), **rules)
    for _ in range(3):
        table.bust()
        table.bank(100)
    table.roll("D$RRE", carry_over=True)
    table.undo()
    table.correct(2, 150)
    table.do(Play(1, Record(1000)))
    table.bust()
    return table


def _keep_the_best_dice_and(move, table):
    roll = table.game.turn.roll
    table.do(Play(table.seat, move(roll and options(roll)[0].positions)))
