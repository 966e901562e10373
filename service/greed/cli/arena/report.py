"""Builds the report that `--json` prints. The text report is made from it too."""

from typing import Any

from greed.ai.between_turns.lookup import is_exact
from greed.ai.margin import margin, wilson_interval
from greed.ai.optimal import ranked_moves, round_chance
from greed.ai.position import Position, scoreboard_of
from greed.cli.arena.contest import Contest, Mistake, Record, Results
from greed.cli.arena.protocol import move_to_wire, position_to_wire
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
        "exact": is_exact(scoreboard_of(opening)) if contest.mistakes else None,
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
    half_width = margin(record.games, record.mistakes, record.squares) if graded else None
    return {
        "name": name,
        "games": record.games,
        "wins": record.wins,
        "share": record.wins / record.games,
        "share_interval": wilson_interval(record.wins, record.games),
        "mistakes": mean if graded else None,
        "mistakes_interval": None
        if half_width is None
        else (max(0.0, mean - half_width), mean + half_width),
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
    chance = round_chance(best.win_probability - cost)
    return {
        "game": game,
        "position": position_to_wire(position),
        "played": move_to_wire(move) | {"win_probability": chance},
        "best": move_to_wire(best) | {"win_probability": best.win_probability},
        "cost": cost,
    }
