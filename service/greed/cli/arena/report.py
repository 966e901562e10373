"""A contest's results as JSON, from which the text is made too."""

from dataclasses import asdict
from typing import Any

from greed.ai.margin import interval, margin
from greed.ai.optimal import RankedMove, ranked_moves, tidy
from greed.ai.outlook import is_exact
from greed.ai.position import Position
from greed.ai.standing import standing_of
from greed.cli.arena.contest import Contest
from greed.cli.arena.protocol import position_to_wire
from greed.cli.arena.results import Mistake, Record, Results
from greed.games.codec import rules_to_wire
from greed.rules.faces import DICE

Json = dict[str, Any]


def report(contest: Contest, results: Results) -> Json:
    lineups = contest.lineups
    opening = Position((0,) * len(lineups[0]), 0, dice_left=DICE, rules=contest.rules)
    return {
        "games": contest.games,
        "unwon": sum(results.wins[lineup, None] for lineup in lineups),
        "seed": contest.seed,
        "rules": rules_to_wire(contest.rules),
        "exact": is_exact(standing_of(opening)) if contest.mistakes else None,
        "players": [
            _player(player.name, results.records[index], contest.mistakes)
            for index, player in enumerate(contest.players)
        ],
        "lineups": [
            {"players": lineup, "wins": [results.wins[lineup, index] for index in lineup]}
            for lineup in lineups
        ],
    }


def _player(name: str, record: Record, graded: bool) -> Json:
    mean = record.mistakes / record.games
    reach = margin(record.games, record.mistakes, record.squares) if graded else None
    return {
        "name": name,
        "games": record.games,
        "wins": record.wins,
        "share": record.wins / record.games,
        "share_interval": interval(record.wins, record.games),
        "mistakes": mean if graded else None,
        "mistakes_interval": None if reach is None else (max(0.0, mean - reach), mean + reach),
        "costliest": list(map(_mistake, record.costliest)),
        "forfeits": record.forfeits,
        "forfeited": [
            forfeit._asdict() | {"position": position_to_wire(forfeit.position)}
            for forfeit in record.forfeited
        ],
    }


def _mistake(mistake: Mistake) -> Json:
    cost, game, position, move = mistake
    best = ranked_moves(position)[0]
    played = RankedMove(move.set_aside, move.then, tidy(best.win_probability - cost))
    return {
        "game": game,
        "position": position_to_wire(position),
        "played": asdict(played),
        "best": asdict(best),
        "cost": cost,
    }
