"""Puts jobs on the RQ queues.

A job may be lost. The sweeper queues a game's job again, and a review's is queued again when a
client next asks for it.
"""

from datetime import UTC, datetime
from secrets import token_hex
from typing import Any

import structlog
from rq import Queue
from rq.serializers import JSONSerializer

from greed.ai.tables import needs_estimate
from greed.redis_link.errors import StoreError, StoreUnavailable
from greed.redis_link.link import RedisLink
from greed.rules.state import Game

TURNS, CLOCKS = "greed-turns", "greed-clocks"
# These have a lower priority: AI turns that are slow to compute, and those in games of AIs alone.
BIG_GAMES, UNATTENDED = "greed-big-games", "greed-unattended"
REVIEWS, LONG_REVIEWS, STANDINGS = "greed-reviews", "greed-long-reviews", "greed-standings"

# A worker runs one process for each of these two groups. Within a group, earlier queues go first.
GAME_QUEUES = TURNS, CLOCKS, BIG_GAMES, UNATTENDED
REVIEW_QUEUES = REVIEWS, LONG_REVIEWS, STANDINGS
QUEUES = *GAME_QUEUES, *REVIEW_QUEUES

# A game with more seats uses `BIG_GAMES`, because its AI turns are slower and more numerous.
_SMALL_TABLE_SEATS = 4
# A review's cost grows with the number of events times the number of seats. A larger one is long.
SHORT_REVIEW_SIZE = 2000
_TURN_TIMEOUT, _REVIEW_TIMEOUT = 60, 1800
_LAST_REVIEW_SECONDS = 3600
# A job expires, because it would stay in Redis for ever if its worker died before starting it.
_UNSTARTED_JOB_SECONDS = 24 * 3600

_log = structlog.get_logger()


class Jobs:
    """Queues jobs. It names each by its import path, so the API never imports the workers' code."""

    def __init__(self, link: RedisLink) -> None:
        self._link = link
        self._queues: dict[str, Queue] = {}

    def queue_ai_turn(self, game: Game) -> None:
        """Queue a job to play the current turn, if it is an AI's.

        A failure is only logged: the move is already stored, and the sweeper will find the turn.
        """
        if game.ai_on_turn():
            try:
                self.queue_next_action(game)
            except (StoreUnavailable, StoreError) as error:
                _log.warning("AI turn not queued", game=game.id, cause=error.cause)

    def queue_next_action(self, game: Game) -> None:
        """Queue a job to play the AI's turn or, if no AI is on turn, to check the game's clocks."""
        turn = game.turn.number if game.turn and game.ai_on_turn() else None
        queue = CLOCKS if turn is None else _queue_for_ai_turn(game)
        self._enqueue(queue, "greed_workers.jobs.act", (game.id, turn), _TURN_TIMEOUT)

    def queue_review(self, game: Game, client: str | None = None) -> bool:
        """Queue a review, or return `False` if this client already has one waiting in its queue."""
        short = game.version * len(game.players) <= SHORT_REVIEW_SIZE
        name = REVIEWS if short and not needs_estimate(game.rules) else LONG_REVIEWS
        last_review = f"greed:last-review:{name}:{client}"
        with self._link as redis:
            last = redis.get(last_review) if client else None
            if last and self._queue(name, redis).get_job_position(last.decode()) is not None:
                return False
        job_id = self._enqueue(name, "greed_workers.jobs.review", (game.id,), _REVIEW_TIMEOUT)
        if client:
            with self._link as redis:
                redis.set(last_review, job_id, ex=_LAST_REVIEW_SECONDS)
        return True

    def queue_standings(self, game: Game) -> None:
        """Queue the review that adds a finished game to its accounts' standings."""
        self._enqueue(STANDINGS, "greed_workers.jobs.count", (game.id,), _REVIEW_TIMEOUT)

    def check_writable(self) -> None:
        """Raise `StoreUnavailable` if a job could not be queued at present."""
        self._link.check_writable(["greed:queue-probe"])

    def depth(self, name: str) -> int:
        with self._link as redis:
            return self._queue(name, redis).count

    def longest_wait(self, name: str) -> float:
        """Return how many seconds the first job of a queue has waited, or 0 if there is none."""
        with self._link as redis:
            jobs = self._queue(name, redis).get_jobs(0, 1)
        since = jobs[0].enqueued_at if jobs else None
        return (datetime.now(UTC) - since).total_seconds() if since else 0.0

    def queued_games(self, *names: str) -> set[str]:
        """Return the ids of the games that have a job in one of these queues."""
        with self._link as redis:
            ids = [each for name in names for each in self._queue(name, redis).get_job_ids()]
        return {job_id.partition("_")[0] for job_id in ids}

    def _enqueue(self, name: str, job: str, args: tuple[Any, ...], timeout: int) -> str:
        job_id = f"{args[0]}_{token_hex(4)}"
        with self._link as redis:
            # Without a pipeline RQ makes two round trips, and each waits for an fsync.
            batch = redis.pipeline()
            self._queue(name, redis).enqueue_call(
                job,
                args,
                job_id=job_id,
                timeout=timeout,
                ttl=_UNSTARTED_JOB_SECONDS,
                result_ttl=0,
                failure_ttl=3600,
                pipeline=batch,
            )
            batch.execute()
        return job_id

    def _queue(self, name: str, redis: Any) -> Queue:
        if name not in self._queues:
            self._queues[name] = Queue(name, redis, serializer=JSONSerializer)
        return self._queues[name]


def _queue_for_ai_turn(game: Game) -> str:
    players = game.contenders()
    if not any(player.kind == "human" for player in players):
        return UNATTENDED
    cheap = len(players) <= _SMALL_TABLE_SEATS and not needs_estimate(game.rules)
    return TURNS if cheap else BIG_GAMES
