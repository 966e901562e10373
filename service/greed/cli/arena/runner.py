"""Plays a contest's batches of games, in this process or in a pool."""

import atexit
import gc
import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager, redirect_stdout
from functools import partial
from hashlib import sha256
from threading import Event, Thread

import click
import msgspec

from greed.ai.advice import use_tables
from greed.ai.arena import BotError, Entrant, Update, play, stop
from greed.ai.coach.decisions import grade
from greed.ai.levels import LEVELS
from greed.ai.optimal import cost_of, optimal
from greed.ai.plans import set_plan_cache_size
from greed.ai.position import Policy, Position
from greed.cli.arena.contest import Batch, Contest, Forfeit, Mistake, Player, Record, Results
from greed.cli.arena.players import load_policy
from greed.cli.arena.program import LONGEST_LIMITS, Program
from greed.cli.processes import map_in_processes
from greed.games.codec import entry_to_json
from greed.games.replay import LOG_FORMAT
from greed.rules.house_rules import HouseRules

# Enough to cache every turn that two-seat games to the default target often reach. Larger games
# have too many different turns for a cache to help.
_TWO_SEAT_PLANS = 16_384
PATIENCE_SECONDS = 10.0  # How long a game may take before the arena warns of a stuck policy.

_runner: "Runner"  # Set in each process of the pool.


def play_batches(contest: Contest, jobs: int) -> Generator[Results, None, None]:
    """Yield each batch's results in order, so that the sums do not depend on `jobs`."""
    batches = list(contest.batches())
    if jobs == 1 or len(batches) == 1:
        with closing(Runner(contest)) as runner:
            yield from map(runner.play, batches)
        return
    yield from map_in_processes(_play, batches, min(jobs, len(batches)), partial(_start, contest))


def _start(contest: Contest) -> None:
    global _runner
    use_tables(contest.tables)
    _runner = Runner(contest)
    atexit.register(_runner.close)


def _play(batch: Batch) -> Results:
    return _runner.play(batch)


class Runner:
    """Plays batches, and keeps the players' programs running from one batch to the next."""

    def __init__(self, contest: Contest) -> None:
        self._contest = contest
        self._entrants: dict[int, Entrant] = {}
        self._names = contest.names_in_logs()
        if len(contest.lineups[0]) == 2 and contest.rules.target <= HouseRules().target:
            set_plan_cache_size(_TWO_SEAT_PLANS)

    def play(self, batch: Batch) -> Results:
        self.close(keep=batch.lineup)
        results = Results()
        players = {index: self._contest.players[index] for index in batch.lineup}
        untimed = any(not (p.timed or p.name in LEVELS) for p in players.values())
        with (
            redirect_stdout(sys.stderr if self._contest.as_json else sys.stdout),
            _warning_if_stuck(results.wins.total) if untimed else _rare_garbage_collection(),
        ):
            for index, player in players.items():
                if index not in self._entrants:
                    self._entrants[index] = Entrant(
                        player.name, self._policy(player), self._names[index]
                    )
            for game in batch.games:
                winner = self._play_game(game, batch.seated(game), results)
                results.wins[batch.lineup, winner] += 1
        for record in results.records.values():
            record.trim(self._contest.show)
        return results

    def close(self, keep: Sequence[int] = ()) -> None:
        """Stop the programs of all players except those in `keep`."""
        for index, entrant in self._entrants.items():
            if index not in keep and isinstance(entrant.policy, Program):
                entrant.policy.close()

    def _policy(self, player: Player) -> Policy:
        if player.command:
            return Program(player.command, self._contest.limits if player.timed else LONGEST_LIMITS)
        return LEVELS.get(player.name) or load_policy(player.name)

    def _play_game(self, game: int, seated: tuple[int, ...], results: Results) -> int | None:
        """Play one game, add it to the players' records, and return the winning player or None."""
        contest, entrants = self._contest, [self._entrants[index] for index in seated]
        records = [results.records[index] for index in seated]

        def on_error(entrant: Entrant, position: Position, error: BotError) -> None:
            stderr = entrant.policy.kill() if isinstance(entrant.policy, Program) else ""
            if not contest.players[seated[position.seat]].forfeits:
                stop(entrant, position, BotError(error.reason, error.trace or stderr))
            records[position.seat].forfeits += 1
            records[position.seat].forfeited.append(Forfeit(game, position, error.reason, stderr))

        updates = list(play(entrants, contest.rules, f"{contest.seed}:{game}", on_error))
        winner = updates[-1].game.winner
        for seat, record in enumerate(records):
            record.games += 1
            record.wins += seat == winner
            # Mistakes are measured against `optimal`, so it makes none.
            if contest.mistakes and entrants[seat].policy is not optimal:
                _add_mistakes(record, game, seat, updates)
        if contest.logs:
            (contest.logs / f"{game}.json").write_bytes(_log(updates))
        return None if winner is None else seated[winner]


def _log(updates: list[Update]) -> bytes:
    """Return a game's log. Its id is a hash of its events, so only an identical game shares it."""
    events = [entry_to_json(entry) for update in updates for entry in update.entries]
    events[0]["game_id"] = sha256(msgspec.json.encode(events)).hexdigest()[:32]
    return msgspec.json.encode({"format": LOG_FORMAT, "events": events})


@contextmanager
def _rare_garbage_collection() -> Iterator[None]:
    """Run the cycle collector less often.

    Games make many objects but no reference cycles, and looking for cycles takes a tenth of their
    time. A bot's own code may make cycles, so this is not for batches that call one.
    """
    usual = gc.get_threshold()
    gc.set_threshold(100_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def _add_mistakes(record: Record, game: int, seat: int, updates: list[Update]) -> None:
    lost = 0.0
    for _, _, position, move in updates:
        if position and position.seat == seat and (cost := cost_of(position, move)):
            lost += cost
            if move and grade(cost) != "best":
                record.costliest.append(Mistake(cost, game, position, move))
    record.mistakes += lost
    record.squares += lost**2


@contextmanager
def _warning_if_stuck(games_played: Callable[[], int]) -> Iterator[None]:
    """Warn once if no game ends for a while. It is for policies that have no time limit."""
    done = Event()

    def watch() -> None:
        before = games_played()
        while not done.wait(PATIENCE_SECONDS):
            if before == (before := games_played()):
                click.echo(
                    f"A game has taken over {PATIENCE_SECONDS:g} s. If a policy is stuck, "
                    "press Ctrl-C, and run again with --move-seconds to see the position.",
                    err=True,
                )
                return

    Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()
