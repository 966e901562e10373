import random

from hypothesis import given, settings
from hypothesis import strategies as st

from greed.eventstore.snapshots import SnapshotCodec
from greed.games import codec
from greed.games.aggregate import GAME, GAME_STORAGE
from greed.rules import events as ev
from greed.rules.actions import Bank, Expire, Play, Resign, Roll, SetAside
from greed.rules.audit import audit
from greed.rules.dice import SecretDice
from greed.rules.scoring import GREED, options
from tests.support.scoring_tables import legal_tables
from tests.support.table import RulesTable, fold

SNAPSHOTS = SnapshotCodec(GAME, GAME_STORAGE)
HOUSE_RULES = st.fixed_dictionaries(
    {
        "target": st.sampled_from([500, 1000, 2500, 5000]),
        "opening_score": st.sampled_from([0, 350, 1000]),
        "minimum_bank": st.sampled_from([0, 0, 500]),
        "spare_dice": st.booleans(),
        "scoring": st.just(GREED) | legal_tables(),
        "pips": st.booleans(),
    }
)


def random_game(seed, seats, rules, mishaps):
    chance = random.Random(seed)
    table = RulesTable(seats, 60, SecretDice.from_seed(str(seed)), **rules)
    while (turn := table.game.turn) is not None:
        table.now += chance.randrange(2000)
        if chance.random() < mishaps:
            table.now += 61_000
        if table.game.is_overdue(table.now):
            table.do(Expire())
        elif chance.random() < mishaps / 4:
            table.do(Play(chance.choice(table.game.contenders()).seat, Resign()))
        elif turn.roll:
            kept = chance.choice(options(turn.roll, table.game.rules.scorer))
            table.do(Play(turn.seat, SetAside(kept.positions)))
        elif turn.points >= table.game.least_bank(turn.seat) and chance.random() < 0.6:
            table.do(Play(turn.seat, Bank()))
        else:
            table.do(Play(turn.seat, Roll(nonce=chance.choice([None, str(chance.random())]))))
    return table


@settings(max_examples=100, derandomize=True)
@given(st.integers(0, 2**32), st.integers(2, 8), HOUSE_RULES, st.sampled_from([0, 0.02]))
def test_a_random_game_ends_and_its_log_is_the_whole_truth(seed, seats, rules, mishaps):
    table = random_game(seed, seats, rules, mishaps)
    game, log = table.game, table.log
    assert game.reason in ("highest_score", "last_player")
    assert game.players[game.winner].score == max(p.score for p in game.contenders())
    assert not game.players[game.winner].resigned
    assert [entry.version for entry in log] == list(range(1, game.version + 1))
    stored = [codec.decode_entry(codec.encode_entry(entry)) for entry in log]
    assert stored == log
    assert fold(stored) == SNAPSHOTS.decode(
        SNAPSHOTS.encode(game, game.version, b"t"), game.version, b"t"
    )
    assert audit(stored, game.secret) == game


def test_whichever_seat_opens_the_final_round_each_other_gets_one_turn():
    for seats in range(2, 9):
        openers = set()
        for seed in range(60):
            log = random_game(seed, seats, {"target": 1000, "spare_dice": True}, 0).log
            events = [entry.event for entry in log]
            [opening] = [event for event in events if isinstance(event, ev.FinalRoundStarted)]
            last = [
                e.seat for e in events[events.index(opening) :] if isinstance(e, ev.TurnStarted)
            ]
            assert last == [(opening.seat + step) % seats for step in range(1, seats)]
            openers.add(opening.seat)
        assert openers == set(range(seats))
