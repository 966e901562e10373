"""Random games under every mix of house rules, with real dice, AI seats, corrections and undo."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest
from msgspec import structs

from greed.ai.advice import advise
from greed.ai.levels import LEVELS, next_action
from greed.ai.position import action_for, legal_moves, position_of
from greed.ai.review import review
from greed.eventstore.snapshots import SnapshotCodec
from greed.games.aggregate import GAME, GAME_STORAGE
from greed.games.codec import decode_entry, encode_entry
from greed.games.views import game_view
from greed.rules import events as ev
from greed.rules.actions import Bank, Correct, NewPlayer, Play, Record, Resign, Roll, SetAside
from greed.rules.audit import audit
from greed.rules.corrections import TurnHistory
from greed.rules.decide import decide
from greed.rules.dice import SecretDice
from greed.rules.faces import FACES
from greed.rules.house_rules import PRESETS
from greed.rules.refusals import CannotCorrect, Refusal
from greed.rules.state import Start
from greed.rules.undo import without_undone
from greed.wire import to_json
from tests.support.table import RulesTable, fold

SNAPSHOTS = SnapshotCodec(GAME, GAME_STORAGE)
SCORINGS = [
    *(preset.scoring for preset in PRESETS.values()),
    replace(PRESETS["farkle"].scoring, low_straight=500, high_straight=750),
]


class RandomTable:
    """Plays a game at random. `stands` is its own account of the moves that were not undone."""

    def __init__(self, seed, real_dice, levels=("easy",)):
        self.chance = chance = random.Random(seed)
        rules = {
            "target": chance.choice([500, 1000, 2000]),
            "opening_score": chance.choice([0, 0, 350]),
            "minimum_bank": chance.choice([0, 0, 300]),
            "greed_out_penalty": chance.choice([0, 100, 1000]),
            "scoring": chance.choice(SCORINGS),
        }
        for switch in ("spare_dice", "pips", "roll_hot_dice", "first_to_target", "carry_over"):
            rules[switch] = chance.random() < 0.5
        seats = [NewPlayer("human", "Ada")] + [
            chance.choice(
                [NewPlayer("human", f"P{n}"), NewPlayer("ai", level=chance.choice(levels))]
            )
            for n in range(1 + seed % 7)
        ]
        totals = tuple(chance.randrange(0, 500, 50) for _ in seats)
        start = chance.choice([None, Start(totals, chance.randrange(len(seats)))])
        self.setup = {"seats": seats, "real_dice": real_dice, "start": start, **rules}
        self.table = RulesTable(dice=SecretDice.from_seed(str(seed)), **self.setup)
        self.stands = []  # Each action, the faces that it rolled, and whether it can be undone.

    def steps(self):
        """Play to the end, and yield the game after each step."""
        table, chance = self.table, self.chance
        while (game := table.game).turn:
            people = [player for player in game.players if player.kind == "human"]
            playing = [player for player in people if not player.resigned]
            assert bool(game.last_step) == (self._latest_step() is not None)
            if game.last_step and chance.random() < 0.2:
                table.undo(chance.choice(people).seat)
                del self.stands[self._latest_step() :]
            elif game.real_dice and chance.random() < 0.1:
                number = chance.randint(1, game.turn.number)
                played = TurnHistory(table.log).turn(number)
                with suppress(CannotCorrect):
                    self._do(Play(0, Correct(number, chance.choice([0, 50, 700]), played)))
            elif playing and chance.random() < 0.005:
                self._do(Play(chance.choice(playing).seat, Resign()))
            elif game.ai_on_turn():
                self._do(next_action(game))
            else:
                self._do(Play(game.turn.seat, self._choose(game, game.turn)))
            yield table.game

    def without_undo(self):
        """Return a new table that has played only the moves that stand."""
        plain = RulesTable(**self.setup)
        for action, plain.dice.next, _ in self.stands:
            plain.do(action)
        return plain

    def _choose(self, game, turn):
        chance, shown = self.chance, to_json(game_view(game).turn)
        if shown["options"]:
            return SetAside(tuple(chance.choice(shown["options"])["positions"]))
        if shown["can_bank"] and chance.random() < 0.5:
            return Bank()
        if game.real_dice and turn.phase == "roll" and chance.random() < 0.3:
            return Record(chance.choice([0, 0, 350, 600]))
        if game.real_dice and chance.random() < 0.1:
            return Record(0)
        return rolled(game, Roll(carry_over="carry" in shown and chance.random() < 0.5), chance)

    def _do(self, action):
        undoable = self.table.game.enters_dice(action.seat) and action.move != Resign()
        rolls = [event.faces for event in self.table.do(action) if type(event) is ev.DiceRolled]
        self.stands.append((action, rolls[0] if rolls else None, undoable))

    def _latest_step(self):
        for index, (action, _, undoable) in reversed(list(enumerate(self.stands))):
            if undoable:
                return index
            if action.move == Resign():
                break
        return None


def rolled(game, move, chance):
    """Add random faces to a move that needs them."""
    turn = game.turn
    if not (isinstance(move, Roll) and game.enters_dice(turn.seat)):
        return move
    count = turn.carry.dice_left if move.carry_over else turn.dice_left
    if move.set_aside:
        count = count - len(move.set_aside) or 6
    return replace(move, faces=tuple(chance.choices(FACES, k=count)))


def accepts(game, move):
    try:
        decide(game, Play(game.turn.seat, move), SecretDice.from_seed("any"), game.updated_at)
    except Refusal:
        return False
    return True


def unnumbered(game):
    """Return all that the rules know of a game, apart from its versions and its dice."""
    order = sorted(game.players, key=lambda player: player.scored_at)
    return game._replace(
        version=0,
        rolls=0,
        restored_set_asides=0,
        commitment="",
        secret=None,
        players=[player._replace(scored_at=0) for player in order],
        last_step=game.last_step and replace(game.last_step, version=0),
    )


@pytest.mark.parametrize("real_dice", [False, True])
def test_every_game_ends_and_audits_and_every_offered_move_is_accepted(real_dice):
    seen = set()
    for seed in range(28):
        playing = RandomTable(seed, real_dice)
        for game in playing.steps():
            if not game.turn:
                continue
            shown = to_json(game_view(game).turn)
            assert shown["can_bank"] == accepts(game, Bank())
            for option in shown["options"]:
                assert option["can_bank"] == accepts(game, Bank(option["positions"]))
            for move in legal_moves(position_of(game)):
                move = action_for(move, game.turn.seat).move
                assert accepts(game, rolled(game, move, playing.chance))
        log = playing.table.log
        assert game.players[game.winner].score == max(p.score for p in game.contenders())
        assert audit([decode_entry(encode_entry(entry)) for entry in log], game.secret) == game
        middle = fold(log[: len(log) // 2])
        assert SNAPSHOTS.decode(SNAPSHOTS.encode(middle, 1, b"t"), 1, b"t") == middle
        seen |= {entry.event.TYPE for entry in log} | {game.reason}
    assert seen >= {"carried_over", "penalty_paid", "reached_target", "highest_score"}
    assert ({"move_undone", "turn_recorded", "turn_corrected"} <= seen) == real_dice


def test_after_any_undo_the_game_is_that_of_the_moves_that_stand():
    undos = 0
    for seed in range(21):
        playing = RandomTable(seed, real_dice=True)
        for game in playing.steps():
            log = playing.table.log
            if type(log[-1].event) is ev.MoveUndone or not game.turn:
                undos += 1
                assert unnumbered(game) == unnumbered(playing.without_undo().game)
                assert unnumbered(game) == unnumbered(fold(without_undone(log)))
    assert undos > 100


def score_sheet(log):
    """Return each seat's column: its starting total, each turn's points and each penalty."""
    created = log[0].event
    start = created.start.scores if created.start else [0] * len(created.players)
    columns = [{"start": total} for total in start]
    for version, _, event in without_undone(log):
        match event:
            case ev.TurnStarted():
                number = event.number
            case ev.TurnBanked():
                columns[event.seat][number] = event.points
            case ev.TurnCorrected():
                columns[event.seat][event.number] = event.points
            case ev.PenaltyPaid():
                columns[event.seat][f"penalty at {version}"] = -event.points
    return columns


def test_after_any_moves_corrections_and_undos_each_total_is_the_sum_of_its_column():
    corrections = 0
    for seed in range(100, 170):
        playing = RandomTable(seed, real_dice=True)
        for game in playing.steps():
            totals = [sum(column.values()) for column in score_sheet(playing.table.log)]
            assert [player.score for player in game.players] == totals
            assert min(totals) >= 0
        corrections += sum(type(entry.event) is ev.TurnCorrected for entry in playing.table.log)
    assert corrections > 50


@pytest.mark.parametrize("seed", range(7))
def test_advice_and_the_review_are_those_of_the_moves_that_stand_and_add_up(seed):
    playing = RandomTable(seed, real_dice=True, levels=list(LEVELS))
    for game in playing.steps():
        if type(playing.table.log[-1].event) is ev.MoveUndone:
            assert advise(position_of(game)) == advise(position_of(playing.without_undo().game))
    ours, plain = review(playing.table.log), review(playing.without_undo().log)
    assert ours.players == plain.players
    for part in ("timeline", "decisions"):
        found, due = (
            [structs.replace(x, version=0) for x in getattr(r, part)] for r in (ours, plain)
        )
        assert found == due
    for seat in ours.players:
        assert seat.result == (seat.seat == game.winner)
        assert seat.start + seat.luck + seat.decisions == pytest.approx(seat.result, abs=1e-9)
        if not any(player.resigned for player in game.players):
            costs = [decision.cost for decision in ours.decisions if decision.seat == seat.seat]
            assert seat.mistakes == pytest.approx(sum(costs), abs=1e-8)
