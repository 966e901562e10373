"""The projection that adds an account's results up into its standings.

The standings are one hash, with a sorted set of the rows' ranks (see boards.py). Its fields are:

- `position`: how many results it includes. That is written in the same step as the rows, so each
  result is added exactly once, however many processes try.
- `BOARD:PLAYER`: a `Row`.
- `game:ID`: a `GameStatus`, which says how that game counts at present.
- `latest:BOARD`: when the latest game of a league's board finished.
- `row_count`: how many rows it has ever had, from which a new row takes its number.
- `expired_until`: the time from the opening balance, if there is one.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import assert_never

import msgspec
from msgspec.structs import replace

from greed.accounts.keys import account_keys
from greed.accounts.results import boards
from greed.accounts.results import events as ev
from greed.accounts.results.opening_balance import migrate
from greed.accounts.results.rows import NameUsed, PlayerId, Row, Tally
from greed.eventstore import Maintenance, OutboxEntry, Projection, StreamNotFound
from greed.eventstore.keys import stream_key_pattern
from greed.redis_link.link import Script

_APPLY = Script("greed.accounts", "stop_if_account_is_gone", "apply_results")
_ACCOUNT_IS_GONE = 1  # What the first of those scripts returns if it stops the second.
_EVENTS_AT_ONCE = 50

decode_row = msgspec.json.Decoder(Row).decode


class GameStatus(msgspec.Struct, frozen=True, array_like=True, omit_defaults=True):
    """What the results say about one game. `counted` is the version of its GameCounted, or 0."""

    counted: int = 0
    in_opening_balance: bool = False
    removed: bool = False
    ruling: ev.RulingMade | None = None


_decode_status = msgspec.json.Decoder(GameStatus).decode


class _ChangedMeanwhile(Exception):
    """Another process has changed the standings since this one began to read them."""


class StandingsProjection:
    def __init__(self, store: ev.ResultStore) -> None:
        keys = [stream_key_pattern("account", "standings")]
        self.consumer = Projection("standing_rows", _wants, self._update, keys)
        self._store = store
        self._link = store.link

    def read(self, account: str, fields: Sequence[str] = ()) -> list[bytes | None]:
        """Return these fields of the standings, after adding any results that they lack.

        So a reader never sees standings that are behind, or that a rebuild has just deleted.
        """
        keys = account_keys(account)
        while True:
            with self._link as redis:
                stored, *values = redis.hmget(keys.standings, ["position", *fields])
            if not stored:
                migrate(self._store, account)
            with self._store.log.catching_damage(account):
                position = int(stored or 0)
                try:
                    lines = self._store.log.read(account, position, _EVENTS_AT_ONCE).lines
                    if not lines or self._apply(account, position, lines) == _ACCOUNT_IS_GONE:
                        return list(values)
                except StreamNotFound:
                    return list(values)
                except _ChangedMeanwhile:
                    continue

    def status_of(self, account: str, game_id: str, finished_at: int | None = None) -> GameStatus:
        """Return how a game counts in the account's standings.

        An opening balance includes games that retention had removed, but does not list their ids.
        Pass `finished_at` to recognise such a game by its age, if it has been imported again.
        """
        stored, expired_until = self.read(account, [f"game:{game_id}", "expired_until"])
        status = _decode_status(stored) if stored else GameStatus()
        if finished_at and finished_at <= int(expired_until or 0):
            return replace(status, in_opening_balance=True)
        return status

    def rows_of(self, account: str, player: PlayerId) -> list[Row]:
        """Return a player's rows on the account's boards of all games, one for each scoring."""
        fields = [boards.board_of(scoring) + player.key() for scoring in boards.SCORINGS]
        return [decode_row(row) for row in self.read(account, fields) if row]

    def _update(self, account: str) -> None:
        with self._link as redis:
            is_deleted = redis.exists(account_keys(account).tombstone)
        if is_deleted:  # A result that was appended just after the deletion must go too.
            Maintenance(self._store).remove(account)
        else:
            self.read(account)

    def _apply(self, account: str, position: int, lines: list[bytes]) -> int:
        """Add the results that follow version `position`, and return the script's reply."""
        batch, keys = _Batch(self._store, account, position), account_keys(account)
        batch.add_all(list(map(ev.RESULTS.events.decode, lines)))
        reached = position + len(lines)
        used = keys.for_script(self._store.log.keys_of(account).log, keys.standings, keys.places)
        writes = (value for write in batch.writes(reached) for value in write)
        return int(self._link.run(_APPLY, used, position, f"{reached}-0", lines[-1], *writes))


def _wants(entry: OutboxEntry) -> bool:
    """Take results, and also new accounts, so that a rebuild visits and migrates every account."""
    return entry.aggregate == ev.RESULTS.name or "account_created" in entry.types


class _Batch:
    """Works out what some events change in one account's standings. It only reads."""

    def __init__(self, store: ev.ResultStore, account: str, position: int) -> None:
        self._store = store
        self._account = account
        self._position = position
        self._games: dict[str, GameStatus] = {}
        self._changes: list[tuple[str, Row, int]] = []  # A board, a row to add, and its sign.
        self._times: defaultdict[str, int] = defaultdict(int)

    def add_all(self, events: list[ev.Event]) -> None:
        ids = list({event.game_id for event in events if isinstance(event, ev.GameEvent)})
        stored = self._read([f"game:{game_id}" for game_id in ids])
        self._games = {
            game_id: _decode_status(status) if status else GameStatus()
            for game_id, status in zip(ids, stored, strict=True)
        }
        for version, event in enumerate(events, self._position + 1):
            if isinstance(event, ev.OpeningBalance):
                self._add_opening_balance(event)
            else:
                self._add_game_event(event, version)

    def writes(self, position: int) -> Iterator[tuple[str, str | bytes | int, str, str]]:
        """Yield the four arguments that apply_results.lua takes for each field."""
        yield "position", position, "", ""
        for game_id, status in self._games.items():
            yield f"game:{game_id}", msgspec.json.encode(status), "", ""

        names = [board + row.player.key() for board, row, _ in self._changes]
        wanted = list({"row_count", *self._times, *names})
        stored = dict(zip(wanted, self._read(wanted), strict=True))
        for field, time in self._times.items():
            yield field, max(time, int(stored[field] or 0)), "", ""

        before = {name: decode_row(row) for name in set(names) if (row := stored[name])}
        after, row_count = dict(before), int(stored["row_count"] or 0)
        for name, (_, change, sign) in zip(names, self._changes, strict=True):
            if name not in after:
                row_count += 1
                after[name] = Row(change.player, number=row_count)
            after[name] = after[name].plus(change, sign)
            if not after[name].tally.games:
                del after[name]
        yield "row_count", row_count, "", ""
        for name in before.keys() | after.keys():
            old, new = before.get(name), after.get(name)
            value = msgspec.json.encode(new) if new else ""
            yield name, value, _ranks(name, old), _ranks(name, new)

    def _add_opening_balance(self, balance: ev.OpeningBalance) -> None:
        self._games |= dict.fromkeys(balance.games, GameStatus(in_opening_balance=True))
        self._times["expired_until"] = max(self._times["expired_until"], balance.expired_until)
        for board, row in balance.rows:
            self._changes.append((board, row, 1))

    def _add_game_event(self, event: ev.GameEvent, version: int) -> None:
        """Add the game's rows as they should be now, and take away those that it added before."""
        before = self._games[event.game_id]
        after = self._games[event.game_id] = _evolve(before, event, version)
        if not after.counted:
            return
        if isinstance(event, ev.GameCounted) and not before.counted:
            game, old_winner = event, event.winner if event.in_opening_balance else None
        else:
            game = self._counted_at(after.counted)
            old_winner = _winner(before, game)
        if (new_winner := _winner(after, game)) == old_winner:
            return
        for board in _boards_of(game, self._account):
            for winner, sign in ((new_winner, 1), (old_winner, -1)):
                self._changes += (
                    (board, row, sign) for row in rows_of_game(game, winner, self._account)
                )
            if boards.is_league(board):
                self._times[f"latest:{board}"] = max(self._times[f"latest:{board}"], game.at)

    def _counted_at(self, version: int) -> ev.GameCounted:
        (event,) = self._store.log.events(self._account, version, after=version - 1)
        if not isinstance(event, ev.GameCounted):
            raise ValueError("its standings do not match its results")
        return event

    def _read(self, fields: list[str]) -> list[bytes | None]:
        with self._store.link as redis:
            key = account_keys(self._account).standings
            position, *values = redis.hmget(key, ["position", *fields])
        if int(position or 0) != self._position:
            raise _ChangedMeanwhile
        return list(values)


def rows_of_game(game: ev.GameCounted, winner: int | None, account: str) -> Iterator[Row]:
    """Yield what the game adds to each row of the account's standings, if it has this winner.

    The seats of one AI level count as one game. It won if any of them did, and their mistakes are
    averaged. Luck is whatever lies between a result and the expected wins.
    """
    if winner is None:
        return
    players = defaultdict[PlayerId, list[ev.SeatResult]](list)
    for seat in game.seats:
        players[seat.player].append(seat)
    your_wins = int(any(seat.seat == winner for seat in players.get(PlayerId(account), ())))
    for player, seats in players.items():
        wins = int(any(seat.seat == winner for seat in seats))
        luck = wins - sum(seat.expected_wins for seat in seats)
        graded = [seat.mistakes for seat in seats if seat.mistakes is not None]
        lost = sum(graded) / len(graded) if graded else 0.0
        names = (NameUsed(s.name, 1, game.created_at, s.named_by_host) for s in seats if s.name)
        tally = Tally(
            games=1,
            wins=wins,
            luck=luck,
            graded=int(bool(graded)),
            mistakes=lost,
            squares=lost**2,
            your_wins=your_wins,
        )
        yield Row(player, tally, tuple(names))


def _evolve(status: GameStatus, event: ev.GameEvent, version: int) -> GameStatus:
    match event:
        case ev.GameCounted():
            return replace(status, counted=status.counted or version)
        case ev.RulingMade():
            return replace(status, ruling=event)
        case ev.RulingWithdrawn():
            return replace(status, ruling=None)
        case ev.GameRemoved():
            return replace(status, removed=True)
        case ev.GameRestored():
            return replace(status, removed=False)
        case _:
            assert_never(event)


def _winner(status: GameStatus, game: ev.GameCounted) -> int | None:
    """Return the seat that the standings credit with the win, or `None` if it counts for nobody."""
    if status.removed:
        return None
    return status.ruling.winner if status.ruling else game.winner


def _boards_of(game: ev.GameCounted, account: str) -> list[str]:
    refs = [None, *(seat.player.ref for seat in game.seats if seat.player.account == account)]
    found = [boards.board_of(game.scoring, ref) for ref in dict.fromkeys(refs)]
    return [*found, boards.board_of(game.scoring, league=game.league)] if game.league else found


def _ranks(name: str, row: Row | None) -> str:
    return " ".join(boards.ranks_of(boards.board_in(name), row)) if row else ""
