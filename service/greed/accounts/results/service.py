"""Everything that adds to an account's results: counting a game, ruling on it and removing it."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from msgspec.structs import replace

from greed.accounts.results import events as ev
from greed.accounts.results.counting import accounts_that_count, game_counted, nobody_played
from greed.accounts.results.opening_balance import migrate
from greed.accounts.results.projection import GameStatus, StandingsProjection
from greed.accounts.service import AccountService
from greed.ai.review import review
from greed.eventstore import Clock, OutboxEntry, Reactor, Timers
from greed.games.aggregate import HAS_ACCOUNTS, GameStore
from greed.games.refusals import NotYourSeat
from greed.rules.refusals import (
    GameNotFinished,
    GameNotStarted,
    InvalidRequest,
    NotRealDice,
    at_version,
)
from greed.rules.rematch import never_started
from greed.rules.state import Game

# A review can take many seconds, so it is left to a job. The sweeper queues one for each game that
# has this timer set, until the timer is cleared.
UNCOUNTED = Timers[Game]("uncounted", "uncounted_attempts")


class Results:
    """Every method is safe to repeat, and to call from several processes at once."""

    def __init__(
        self,
        store: ev.ResultStore,
        projection: StandingsProjection,
        games: GameStore,
        accounts: AccountService,
        clock: Clock,
    ) -> None:
        self.reactor = Reactor("standings", _ends_a_game_with_accounts, self._react)
        self.store = store
        self._projection = projection
        self._games = games
        self._accounts = accounts
        self._clock = clock

    def count_soon(self, game: Game) -> bool:
        """Ask for a job to count the game, if any account lacks it. Return whether one does."""
        if lacking := bool(self._accounts_lacking(game)):
            UNCOUNTED.set(self._games.link, game.id, self._clock())
        return lacking

    def count(self, game_id: str) -> None:
        """Review a game, and add it to the results that do not have it yet."""
        game = self._games.load(game_id).state
        self._count(game, self._accounts_lacking(game))
        UNCOUNTED.clear(self._games.link, game_id)
        self.count_soon(game)  # A ruling meanwhile may have made a game with no winner count.

    def ruling(self, game: Game) -> ev.RulingMade | None:
        return self._projection.status_of(game.host, game.id).ruling if game.host else None

    def rule(self, account: str, game: Game, winner: int | None) -> ev.RulingMade:
        """Credit the win to this seat in the host's standings or, with `None`, to nobody."""
        _check_may_rule(account, game)
        if winner is not None and winner >= len(game.players):
            last = len(game.players) - 1
            raise InvalidRequest(f"This game's seats are 0 to {last}.", field="winner")
        ruling = ev.RulingMade(self._clock(), game.id, winner)
        status = self._append(
            account,
            game.id,
            lambda it: None if it.ruling and it.ruling.winner == winner else ruling,
        )
        self.count_soon(game)
        return status.ruling or ruling

    def withdraw_ruling(self, account: str, game: Game) -> None:
        _check_may_rule(account, game)
        withdrawn = ev.RulingWithdrawn(self._clock(), game.id)
        self._append(account, game.id, lambda it: withdrawn if it.ruling else None)

    def remove(self, game_id: str, game: Game | None) -> None:
        """Take a game out of every account's standings. `game` is its state, if known.

        Without it, as after retention has deleted the log, this looks through every account.
        """
        if game is None:
            accounts = self.accounts_that_know(game_id)
        else:
            seated = {game.host, *(player.account for player in game.players)}
            accounts = [it for it in seated if it and self._accounts.exists(it)]
            # An opening balance does not say what each game added, so that must be worked out.
            counting = accounts_that_count(game).intersection(accounts)
            self._count(game, [it for it in counting if self._status(it, game).in_opening_balance])
        removed = ev.GameRemoved(self._clock(), game_id)
        for account in accounts:
            self._append(account, game_id, lambda it: None if it.removed else removed)

    def count_again(self, game: Game) -> None:
        """Undo `remove`, for a game that has been imported again."""
        restored = ev.GameRestored(self._clock(), game.id)
        for account in filter(self._accounts.exists, game.accounts()):
            self._append(account, game.id, lambda it: restored if it.removed else None)
        if game.status == "finished":
            self.count_soon(game)

    def accounts_that_know(self, game_id: str) -> list[str]:
        """Return the accounts whose results mention the game, by looking through them all."""
        ids = self._accounts.store.log.stream_ids()
        return [it for it in ids if self._projection.status_of(it, game_id) != GameStatus()]

    def history(self, account: str) -> list[ev.Event]:
        """Return all the account's results, for a backup."""
        migrate(self.store, account)
        return self.store.log.events(account) if self.store.log.exists(account) else []

    def restore(self, account: str, events: Sequence[ev.Event]) -> None:
        """Write the results of an account that does not exist yet, in place of any that it has."""
        self.store.link.gather([("UNLINK", key) for key in self.store.log.keys_of(account)])
        ev.append_missing(self.store, account, events)

    def _react(self, entry: OutboxEntry) -> None:
        self.count_soon(self._games.load(entry.stream_id).state)

    def _count(self, game: Game, accounts: list[str]) -> None:
        if not accounts:
            return
        entries, find_account = self._games.log.events(game.id), cache(self._accounts.find)
        reviewed = review(entries)

        def counted(account: str, status: GameStatus) -> ev.GameCounted | None:
            if status.counted:
                return None
            find_rows = partial(self._projection.rows_of, account)
            event = game_counted(game, reviewed, account, find_account, find_rows)
            if status.in_opening_balance:
                return replace(event, in_opening_balance=True)
            return replace(event, winner=None) if nobody_played(game, entries) else event

        for account in accounts:
            self._append(account, game.id, partial(counted, account), game.updated_at)

    def _accounts_lacking(self, game: Game) -> list[str]:
        """Return the accounts whose standings would change if the game were counted now."""

        def is_lacking(status: GameStatus) -> bool:
            adds_to_rows = game.winner is not None and not status.in_opening_balance
            return not (status.counted or status.removed) and (adds_to_rows or bool(status.ruling))

        accounts = filter(self._accounts.exists, accounts_that_count(game))
        return [account for account in accounts if is_lacking(self._status(account, game))]

    def _status(self, account: str, game: Game) -> GameStatus:
        return self._projection.status_of(account, game.id, game.updated_at)

    def _append(
        self,
        account: str,
        game_id: str,
        decide: Callable[[GameStatus], ev.Event | None],
        finished_at: int | None = None,
    ) -> GameStatus:
        """Append the event that `decide` returns for a game's status, if it returns one.

        The status is read after the log's head, so the append fails if the status is out of date.
        Return the new status, by which time the standings include the event.
        """
        while True:
            stream = ev.load_if_started(self.store, account)
            status = self._projection.status_of(account, game_id, finished_at)
            if (event := decide(status)) and self._accounts.exists(account):
                if self.store.append(account, stream, [event]):
                    return self._projection.status_of(account, game_id)
            # This call may repeat an earlier one, whose append no replica may have yet.
            elif stream is None or self.store.is_durable(stream):
                return status


def _ends_a_game_with_accounts(entry: OutboxEntry) -> bool:
    return HAS_ACCOUNTS in entry.labels and "game_finished" in entry.types


def _check_may_rule(account: str, game: Game) -> None:
    with at_version(game.version):
        if account != game.host:
            raise NotYourSeat("Only the game's host can rule on it. Send the key that created it.")
        if not (game.real_dice or game.league):
            raise NotRealDice("Only a game with real dice, or a league's game, can be ruled on.")
        if game.status != "finished":
            raise GameNotFinished("A ruling follows a finished game. This one is not over yet.")
        if never_started(game):
            raise GameNotStarted("This game never started, so it has no result to rule on.")
