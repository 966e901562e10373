"""The results: `report` builds what `--json` prints, and `render` lays that out as text."""

from collections.abc import Iterator
from textwrap import indent
from typing import Any

from greed.ai.between_turns.lookup import is_exact
from greed.ai.margin import margin, wilson_interval
from greed.ai.optimal import ranked_moves, round_chance
from greed.ai.position import Position, scoreboard_of
from greed.cli.arena.contest import Contest, Mistake, Record, Results
from greed.cli.arena.protocol import move_to_json, position_to_json
from greed.games.codec import rules_to_json
from greed.rules.faces import DICE
from greed.rules.limits import MAX_EVENTS
from greed.support.text import excerpt

Json = dict[str, Any]

_STDERR_LINES = 6


def report(contest: Contest, results: Results) -> Json:
    lineups = contest.lineups
    opening = Position((0,) * len(lineups[0]), 0, dice_left=DICE, rules=contest.rules)
    return {
        "games": contest.games,
        "unwon": sum(results.wins[lineup, None] for lineup in lineups),
        "seed": contest.seed,
        "rules": rules_to_json(contest.rules),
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
            forfeit._asdict() | {"position": position_to_json(forfeit.position)}
            for forfeit in record.forfeited
        ],
    }


def _mistake(mistake: Mistake) -> Json:
    cost, game, position, move = mistake
    best = ranked_moves(position)[0]
    chance = round_chance(best.win_probability - cost)
    return {
        "game": game,
        "position": position_to_json(position),
        "played": move_to_json(move) | {"win_probability": chance},
        "best": move_to_json(best) | {"win_probability": best.win_probability},
        "cost": cost,
    }


def render(report: Json, round_robin: bool, show: int) -> tuple[list[str], list[str]]:
    """Return the lines of the results table, and the lines of the details that follow it."""
    players = report["players"]
    order = list(range(len(players)))
    if round_robin:
        order.sort(key=lambda index: (-players[index]["wins"], players[index]["mistakes"] or 0))
    return list(_table(report, order)), list(_details(report, order, round_robin, show))


def _table(report: Json, order: list[int]) -> Iterator[str]:
    yield from _standings([report["players"][index] for index in order])
    if report["unwon"]:
        yield f"{report['unwon']:,} reached the limit of {MAX_EVENTS:,} events, with no winner."


def _details(report: Json, order: list[int], round_robin: bool, show: int) -> Iterator[str]:
    players = report["players"]
    if report["exact"] is False:
        yield "Mistakes are estimates: the game is not solved for these seats and rules."
    if round_robin:
        yield from _head_to_head(report, order)
    for index in order if show else ():
        yield from _costliest(players[index])
        yield from _forfeits(players[index], show)


def escape_lines(text: str) -> str:
    """Escape the control characters in a bot's output, but keep its line breaks."""
    return "\n".join(excerpt(line.expandtabs(), 1000) for line in text.split("\n"))


def _standings(players: list[Json]) -> Iterator[str]:
    width = max(len("player"), *(len(_name(player)) for player in players))
    rows = [f"{'player':{width}}  {'wins':>10}  {'share':>7}  {'95% interval':18}"]
    rows += [
        f"{_name(p):{width}}  {p['wins']:>10,}  {p['share']:>7.2%}  {_span(p['share_interval']):18}"
        for p in players
    ]
    columns = [rows]
    if players[0]["mistakes"] is not None:
        cells = (f"{p['mistakes']:>8.2%}  {_span(p['mistakes_interval']):18}" for p in players)
        columns.append([f"mistakes  {'95% interval':18}", *cells])
    if any(player["forfeits"] for player in players):
        columns.append(["forfeits", *(f"{player['forfeits']:>8,}" for player in players)])
    for row in zip(*columns, strict=True):
        yield "  ".join(row).rstrip()


def _head_to_head(report: Json, order: list[int]) -> Iterator[str]:
    wins = {}
    for lineup in report["lineups"]:
        first, second = lineup["players"]
        wins[first, second], wins[second, first] = lineup["wins"]
    names = [f"{rank:>2} {_name(report['players'][index])}" for rank, index in enumerate(order, 1)]
    width, cell = max(map(len, names)), len(str(max(len(order), *wins.values()))) + 2
    yield "\nWins of each row against each column"
    yield " " * width + "".join(f"{rank:>{cell}}" for rank in range(1, len(order) + 1))
    for name, row in zip(names, order, strict=True):
        yield f"{name:{width}}" + "".join(f"{wins.get((row, at), '-'):>{cell}}" for at in order)


def _costliest(player: Json) -> Iterator[str]:
    if player["costliest"]:
        yield f"\nCostliest moves of {_name(player)}"
    for mistake in player["costliest"]:
        yield f"  {mistake['cost']:.2%} in game {mistake['game']}: {_position(mistake['position'])}"
        for which in ("played", "best"):
            move = mistake[which]
            chance = move["win_probability"]
            yield f"    {which:6}  {_move(move, mistake['position'])}: wins {chance:.2%}"


def _move(move: Json, position: Json) -> str:
    if "carry" in position:
        return "take the carry-over" if move.get("carry_over") else "roll afresh"
    kept = " ".join(position["roll"][at] for at in move["set_aside"])
    return f"keep {kept} and {move['then']}"


def _forfeits(player: Json, show: int) -> Iterator[str]:
    if not (listed := player["forfeited"][:show]):
        return
    some = f", the first {len(listed):,} of {player['forfeits']:,}"
    yield f"\nForfeits of {_name(player)}{some * (len(listed) < player['forfeits'])}"
    for forfeit in listed:
        yield f"  game {forfeit['game']}: {_position(forfeit['position'])}"
        yield f"    It {excerpt(forfeit['reason'], 1000)}"
        if last := forfeit["stderr"].splitlines()[-_STDERR_LINES:]:
            yield indent(escape_lines("\n".join(last)), "    | ", lambda _: True)


def _position(position: Json) -> str:
    parts = [
        f"scores {' '.join(map(str, position['scores']))}",
        f"seat {position['seat']} on turn",
        *(f"seat {seat} is out" for seat in position["resigned"]),
        *(["final round"] if "final_round" in position else []),
    ]
    if any(counts := position.get("greed_outs", ())):
        parts.append(f"greed outs {' '.join(map(str, counts))}")
    if carry := position.get("carry"):
        dice = "1 die" if carry["dice_left"] == 1 else f"{carry['dice_left']} dice"
        parts.append(f"{carry['points']} and {dice} on offer")
    else:
        parts += [f"{position['turn_points']} set aside", f"roll {' '.join(position['roll'])}"]
    return ", ".join(parts)


def _name(player: Json) -> str:
    return excerpt(player["name"], 200)


def _span(interval: tuple[float, float] | None) -> str:
    return f"{interval[0]:.2%} to {interval[1]:.2%}" if interval else "-"
