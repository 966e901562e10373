"""Deleting a game or an account, and what becomes of accounts' lists and standings."""

from greed.accounts.aggregate import AccountStore
from greed.accounts.events import Account
from greed.accounts.game_lists import GameLists
from greed.accounts.keys import account_keys
from greed.accounts.results.service import UNCOUNTED, Results
from greed.eventstore import Maintenance, StreamNotFound, UnreadableStream
from greed.eventstore.keys import in_every_partition, partition_key, partition_of
from greed.games.aggregate import GameStore
from greed.games.rematches import unlink_rematch
from greed.rules.state import Game

_REMOVED = "removed"


class Removal:
    """The ids that the operator has removed are remembered, so that an import leaves them out.

    Each removal deletes the log last, so one that was interrupted can be repeated.
    """

    def __init__(
        self, games: GameStore, accounts: AccountStore, lists: GameLists, results: Results
    ) -> None:
        self._link = games.link
        self._games = games
        self._accounts = accounts
        self._lists = lists
        self._results = results

    def release(self, game: Game) -> bool:
        """Prepare for retention to delete a game, whose result stays in the standings.

        Return False if it must wait, because it has not been counted yet.
        """
        if self._results.count_soon(game):
            return False
        self._lists.forget(game)
        return True

    def remove(self, game_id: str) -> None:
        """Delete a game, and take it out of every list and standing.

        This also works for a game that is damaged, and for one that retention has deleted, whose
        result is all that is left.
        """
        self._link.gather([("SADD", _removed_key(game_id), game_id)])
        try:
            game = self._games.log.fold(game_id)[0]
        except (StreamNotFound, UnreadableStream):
            game = None
        self._results.remove(game_id, game)
        if game:
            self._lists.forget(game)
            unlink_rematch(self._games, game)
        UNCOUNTED.clear(self._link, game_id)
        Maintenance(self._games).erase(game_id, before=game)

    def remove_account(self, account_id: str) -> None:
        """Delete an account as its owner can, even if it is damaged. Its games stay."""
        self._link.gather([("SADD", _removed_key(account_id), account_id)])
        self._results.store.log.unreadable.forget(account_id)
        deleted = Account(account_id, "", 0, deleted=True)
        Maintenance(self._accounts).erase(account_id, after=deleted)

    def was_removed(self, stream_id: str) -> bool:
        return bool(self._link.gather([("SISMEMBER", _removed_key(stream_id), stream_id)])[0])

    def removed_ids(self) -> list[str]:
        found = self._link.gather([("SMEMBERS", key) for key in in_every_partition(_REMOVED)])
        return sorted(stream_id.decode() for ids in found for stream_id in ids)

    def keep_out(self, stream_id: str) -> None:
        """Remember a removal that an export tells of, unless this store has what was removed."""
        if not (self._games.log.exists(stream_id) or self._accounts.log.exists(stream_id)):
            self._link.gather([("SADD", _removed_key(stream_id), stream_id)])

    def allow_back(self, stream_id: str) -> None:
        """Let an import add what the operator removed, but no account that its owner deleted."""
        if self.was_removed(stream_id):
            self._link.gather([("UNLINK", account_keys(stream_id).tombstone)])
            self._link.gather([("SREM", _removed_key(stream_id), stream_id)])


def _removed_key(stream_id: str) -> str:
    return partition_key(partition_of(stream_id), _REMOVED)
