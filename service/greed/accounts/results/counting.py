"""Works out whom a game counts for, who sat in each seat, and how well they played."""

from collections import Counter
from collections.abc import Callable, Sequence

from greed import wire
from greed.accounts.events import Account
from greed.accounts.results.events import GameCounted, SeatResult
from greed.accounts.results.rows import PlayerId, Row
from greed.rules import events as ev
from greed.rules.house_rules import scoring_family
from greed.rules.names import name_key
from greed.rules.rematch import never_started
from greed.rules.state import Game, Player

_FEWEST_DECISIONS = 5
_DIGITS = 9

FindAccount = Callable[[str], Account | None]
FindRows = Callable[[PlayerId], list[Row]]  # Returns the rows that a player has in the standings.


def accounts_that_count(game: Game) -> set[str]:
    """Return the accounts in whose standings the game counts, if it has a winner.

    Real dice are played on trust, so they count only for the host, who chose that table. A host
    who gave up their seat before the start had no part in the game, unless it is in their league.
    """
    if game.status != "finished" or never_started(game) or game.seeded or game.start:
        return set()
    accounts = game.accounts() & {game.host} if game.real_dice else game.accounts()
    if game.host in game.former_accounts and not (game.league or game.seats_of(game.host)):
        accounts.discard(game.host)
    return accounts


def nobody_played(game: Game, entries: Sequence[ev.Entry]) -> bool:
    """Return whether the winner never rolled, and won only because another clock ran out first."""
    events = [entry.event for entry in entries]
    resignations = [event.reason for event in events if isinstance(event, ev.PlayerResigned)]
    rolled = {event.seat for event in events if isinstance(event, ev.DiceRolled)}
    return resignations[-1:] == ["timed_out"] and game.winner not in rolled


def game_counted(
    game: Game, review: wire.Review, account: str, find_account: FindAccount, find_rows: FindRows
) -> GameCounted:
    """Return the event that adds the game to this account's standings.

    A person with no account is left out, because their name could be anyone's.
    """
    decisions = Counter(decision.seat for decision in review.decisions)
    holders = {it: find_account(it) for it in {player.account for player in game.players} if it}
    owners = {_owner(game.seats_of(it), holder, find_rows) for it, holder in holders.items()}
    seats = []
    for player, totals in zip(game.players, review.players, strict=True):
        if not (player.account or player.kind == "ai"):
            continue
        graded = player.resigned or decisions[player.seat] >= _FEWEST_DECISIONS
        seats.append(
            SeatResult(
                player.seat,
                _player_id(player, player in owners),
                name=player.name if player.account else None,
                named_by_host=_named_by_host(game, player, holders.get(player.account or "")),
                expected_wins=round(totals.result - totals.luck, _DIGITS),
                mistakes=max(0.0, round(totals.mistakes, _DIGITS)) if graded else None,
            )
        )
    league = game.league if game.host == account else None
    scoring = scoring_family(game.rules)
    return GameCounted(
        game.updated_at, game.id, game.created_at, scoring, game.winner, tuple(seats), league
    )


def _player_id(player: Player, is_owner: bool) -> PlayerId:
    if player.kind == "ai":
        return PlayerId(None, level=player.level)
    if player.ref is None and not is_owner:
        return _guest(player)
    return PlayerId(player.account, player.ref)


def _guest(player: Player) -> PlayerId:
    return PlayerId.guest_of(player.account, player.name or "")


def _owner(seats: list[Player], account: Account | None, find_rows: FindRows) -> Player | None:
    """Return which of an account's seats its owner sat in. Any others with no `ref` are guests.

    A single seat is the owner's, whatever its name, unless a guest already has a row under that
    name. Of several, the owner's is the first with a name that the owner is known by.
    """
    seats = [seat for seat in seats if seat.ref is None]
    candidates = [seat for seat in seats if not find_rows(_guest(seat))]
    if len(seats) < 2:
        return next(iter(candidates), None)
    known = [account.name, *account.former_names] if account else []
    known += (used.name for row in find_rows(PlayerId(seats[0].account)) for used in row.names)
    by_name = {name_key(seat.name or ""): seat for seat in candidates}
    return next((by_name[key] for key in map(name_key, known) if key in by_name), None)


def _named_by_host(game: Game, player: Player, account: Account | None) -> bool:
    """Return whether a league's host chose the seat's name. Their own name does not count."""
    if not (game.league and account):
        return False
    if account.id == game.host and account.has_had_name(player.name or ""):
        return False
    return not player.joined or bool(player.reserved_for and player.reserved_for.name)
