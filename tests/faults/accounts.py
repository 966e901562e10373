"""Whether each account's notices, games and standings are what its games' logs say.

What they should be is worked out here from the logs' JSON, without the projections' own code.
"""

import json
from collections import Counter, defaultdict
from itertools import pairwise

from msgspec.structs import astuple

from greed.accounts.game_lists import GameFilter
from greed.accounts.results.boards import board_of
from greed.ai.review import review
from tests.faults.history import Breach

_EVERYTHING = 10**6


def account_breaches(service):
    log = service.store.log
    logs = {game: list(map(json.loads, log.read(game).lines)) for game in log.stream_ids()}
    due = defaultdict(lambda: defaultdict(list))
    for game, events in logs.items():
        for account, *notice in _notices_due(events):
            due[account][game].append(tuple(notice))
    rows = {game: _rows(events, log.events(game)) for game, events in logs.items()}
    for account in service.accounts.store.log.stream_ids():
        own = {game for game, events in logs.items() if account in _accounts_in(events)}
        yield from _wrong_notices(service, account, due[account])
        yield from _wrong_standings(service, account, [rows[game] for game in own])
        listed, _ = service.game_lists.page(account, GameFilter(), _EVERYTHING, None)
        if Counter(game.id for game in listed) != Counter(own):
            yield Breach("mislisted", account, f"{len(listed)} games in place of {len(own)}")


def _seats(events):
    seats = {player["seat"]: player for player in events[0]["players"]}
    return seats | {event["seat"]: event for event in events if event["type"] == "player_joined"}


def _accounts_in(events):
    return {events[0].get("host"), *(seat.get("account") for seat in _seats(events).values())}


def _notices_due(events):
    seats, host = _seats(events), events[0].get("host")
    held = [(s["account"], seat, s["ref"]) for seat, s in sorted(seats.items()) if "account" in s]
    for player in events[0]["players"]:
        if player.get("reserved") and "account" in (whom := player["reserved_for"]):
            yield whom["account"], "challenged", 1, player["seat"], whom.get("ref")
    for event in events:
        kind, version = event["type"], event["version"]
        for account, seat, ref in held:
            if kind in ("game_started", "game_finished"):
                yield account, kind, version, seat, ref
            elif kind == "turn_started" and event["seat"] == seat:
                yield account, "your_turn", version, seat, ref
        if kind in ("game_started", "game_finished") and host not in [None, *(h[0] for h in held)]:
            yield host, kind, version, None, None


def _wrong_notices(service, account, due):
    page, found = service.notices.page(account, 0, _EVERYTHING), defaultdict(list)
    for notice in page.notices:
        found[notice.game_id].append((notice.type, notice.version, notice.seat, notice.ref))
    if page.last != len(page.notices):
        yield Breach("misnumbered", account, f"{len(page.notices)} notices end at {page.last}")
    for game in due.keys() | found.keys():
        if found[game] != due[game]:
            yield Breach("misnoticed", game, f"{account} has {found[game]}, not {due[game]}")


def _rows(events, entries):
    """Who played, with their games, wins and luck. An AI level's seats count as one game."""
    if events[-1].get("winner") is None or _accounts_in(events) == {None}:
        return []
    luck = [player.luck for player in review(entries).players]
    rows, levels = [], set()
    for seat, s in _seats(events).items():
        if (level := s.get("level")) or s.get("account"):
            who, is_first = (s.get("account"), s["ref"], level), not (level and level in levels)
            rows.append((who, is_first, seat == events[-1]["winner"], luck[seat]))
            levels.add(level)
    return rows


def _wrong_standings(service, account, games):
    rows, _ = service.standings.page(account, board_of("greed"), "mistakes", _EVERYTHING, None)
    found = _sums(((r.account, r.ref, r.level), *astuple(r.tally)[:3]) for r in rows)
    due = _sums(row for rows in games for row in rows)
    if wrong := [who for who in due.keys() | found.keys() if abs(due[who] - found[who]) > 1e-6]:
        yield Breach("miscounted", account, f"{[(who, found[who], due[who]) for who in wrong]}")
    if any(a.tally.provisional > b.tally.provisional for a, b in pairwise(rows)):
        yield Breach("miscounted", account, "a provisional row is not last")
    if len(service.results.history(account)) != sum(map(bool, games)):
        yield Breach("miscounted", account, "it has counted other games than its own")


def _sums(rows):
    sums = Counter()
    for who, *figures in rows:
        for name, figure in zip(("games", "wins", "luck"), figures, strict=True):
            sums[who, name] += figure
    return sums
