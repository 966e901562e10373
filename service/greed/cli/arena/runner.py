"""One process's share of a contest: it plays batches, and keeps its programs between them."""

import gc
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, redirect_stdout

import msgspec

from greed.ai.bots.arena import Entrant, Fault, Step, play, stop
from greed.ai.levels import LEVELS
from greed.ai.optimal import cost_of, optimal
from greed.ai.position import Policy, Position
from greed.ai.review import grade
from greed.ai.turn import keep_plans
from greed.cli.arena.contest import Batch, Contest, Player
from greed.cli.arena.players import load_policy
from greed.cli.arena.program import LONGEST_LIMITS, Program
from greed.cli.arena.results import Forfeit, Mistake, Record, Results
from greed.cli.arena.watch import watching
from greed.games.codec import to_wire
from greed.games.replay import LOG_FORMAT
from greed.rules.house_rules import HouseRules

# Room for every standing that such games often reach. Larger games have too many to keep.
_TWO_SEAT_PLANS = 16_384


class Runner:
    def __init__(self, contest: Contest) -> None:
        self._contest = contest
        self._entrants: dict[int, Entrant] = {}
        if len(contest.lineups[0]) == 2 and contest.rules.target <= HouseRules().target:
            keep_plans(_TWO_SEAT_PLANS)

    def play(self, batch: Batch) -> Results:
        self.close(but=batch.lineup)
        results = Results()
        players = {index: self._contest.players[index] for index in batch.lineup}
        untimed = any(not (p.timed or p.name in LEVELS) for p in players.values())
        with (
            redirect_stdout(sys.stderr if self._contest.as_json else sys.stdout),
            watching(results.wins.total) if untimed else nullcontext(),
            nullcontext() if untimed else _collecting_seldom(),  # A policy may make cycles.
        ):
            for index, player in players.items():
                if index not in self._entrants:
                    self._entrants[index] = Entrant(player.name, self._policy(player))
            for game in batch.games:
                winner = self._play_game(game, batch.seated(game), results)
                results.wins[batch.lineup, winner] += 1
        for record in results.records.values():
            record.trim(self._contest.show)
        return results

    def close(self, but: Sequence[int] = ()) -> None:
        for index, entrant in self._entrants.items():
            if index not in but and isinstance(entrant.policy, Program):
                entrant.policy.close()

    def _policy(self, player: Player) -> Policy:
        if player.command:
            return Program(player.command, self._contest.limits if player.timed else LONGEST_LIMITS)
        return LEVELS.get(player.name) or load_policy(player.name)

    def _play_game(self, game: int, seated: tuple[int, ...], results: Results) -> int | None:
        contest, entrants = self._contest, [self._entrants[index] for index in seated]
        records = [results.records[index] for index in seated]

        def on_fault(entrant: Entrant, position: Position, fault: Fault) -> None:
            stderr = entrant.policy.kill() if isinstance(entrant.policy, Program) else ""
            if not contest.players[seated[position.seat]].forfeits:
                stop(entrant, position, Fault(fault.reason, fault.trace or stderr))
            records[position.seat].forfeits += 1
            records[position.seat].forfeited.append(Forfeit(game, position, fault.reason, stderr))

        steps = list(play(entrants, contest.rules, f"{contest.seed}:{game}", on_fault))
        winner = steps[-1].game.winner
        for seat, record in enumerate(records):
            record.games += 1
            record.wins += seat == winner
            # The yardstick's own moves are the best ones, so there is nothing to add up.
            if contest.mistakes and entrants[seat].policy is not optimal:
                _add_mistakes(record, game, seat, steps)
        if contest.logs:
            events = [to_wire(entry) for step in steps for entry in step.entries]
            log = msgspec.json.encode({"format": LOG_FORMAT, "events": events})
            (contest.logs / f"{game}.json").write_bytes(log)
        return None if winner is None else seated[winner]


@contextmanager
def _collecting_seldom() -> Iterator[None]:
    """Games make many objects and no cycles, and looking for cycles took a tenth of their time."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def _add_mistakes(record: Record, game: int, seat: int, steps: list[Step]) -> None:
    lost = 0.0
    for _, _, position, move in steps:
        if position and position.seat == seat and (cost := cost_of(position, move)):
            lost += cost
            if move and grade(cost) != "best":
                record.costliest.append(Mistake(cost, game, position, move))
    record.mistakes += lost
    record.squares += lost**2
