"""The RQ queues. Jobs go by name, and losing one loses nothing."""

from secrets import token_hex
from typing import Any

import structlog
from rq import Queue
from rq.serializers import JSONSerializer

from greed.ai.solved import needs_estimate
from greed.redis_link.errors import StoreError, StoreUnavailable
from greed.redis_link.health import check_writable
from greed.redis_link.link import RedisLink
from greed.rules.state import Game

TURNS, CLOCKS = "greed-turns", "greed-clocks"
BIG_GAMES, UNATTENDED = "greed-big-games", "greed-unattended"
REVIEWS, LONG_REVIEWS, STANDINGS = "greed-reviews", "greed-long-reviews", "greed-standings"

# A worker has a process for each of these groups, which serves its queues in this order.
QUICK_QUEUES = TURNS, CLOCKS
SLOW_QUEUES = BIG_GAMES, UNATTENDED
BACKGROUND_QUEUES = LONG_REVIEWS, STANDINGS

GAME_QUEUES = *QUICK_QUEUES, *SLOW_QUEUES
QUEUES = *GAME_QUEUES, REVIEWS, *BACKGROUND_QUEUES

_MOST_QUICK_SEATS = 3  # More mean more AI turns in a row, and each turn costs more.
_MOST_SHORT_REVIEW = 2000  # Events times seats, which its cost follows.
_LAST_REVIEW_SECONDS = 3600

_log = structlog.get_logger()


class Jobs:
    def __init__(self, link: RedisLink) -> None:
        self._link = link
        self._queues: dict[str, Queue] = {}

    def act(self, game_id: str, turn: int | None, queue: str = TURNS) -> None:
        """Run the game's clocks, and play AI turn number `turn`."""
        self._enqueue(queue, "greed_workers.jobs.act", (game_id, turn), timeout=60)

    def move_on(self, game: Game) -> None:
        """Queues what the game waits for. With no person left in it, it goes behind the rest."""
        if not (game.turn and game.ai_on_turn()):
            self.act(game.id, None, CLOCKS)
        elif any(player.kind == "human" for player in game.contenders()):
            quick = len(game.contenders()) <= _MOST_QUICK_SEATS and not needs_estimate(game.rules)
            self.act(game.id, game.turn.number, TURNS if quick else BIG_GAMES)
        else:
            self.act(game.id, game.turn.number, UNATTENDED)

    def after_append(self, game: Game) -> None:
        """Never fails: the events are safe, and the sweeper finds a turn that was not queued."""
        if game.ai_on_turn():
            try:
                self.move_on(game)
            except (StoreUnavailable, StoreError) as error:
                _log.warning("AI turn not queued", game=game.id, cause=error.cause)

    def review(self, game: Game, client: str | None = None) -> bool:
        """Queues nothing, and says so, while the client's last review waits in the same queue."""
        short = game.version * len(game.players) <= _MOST_SHORT_REVIEW
        name = REVIEWS if short and not needs_estimate(game.rules) else LONG_REVIEWS
        last_review = f"greed:last-review:{name}:{client}"
        with self._link as redis:
            last = redis.get(last_review) if client else None
            if last and self._queue(name, redis).get_job_position(last.decode()) is not None:
                return False
        job_id = self._enqueue(name, "greed_workers.jobs.review", (game.id,), timeout=1800)
        if client:
            with self._link as redis:
                redis.set(last_review, job_id, ex=_LAST_REVIEW_SECONDS)
        return True

    def count(self, game: Game) -> None:
        """Review the game for its accounts' standings."""
        self._enqueue(STANDINGS, "greed_workers.jobs.count", (game.id,), timeout=1800)

    def check_writable(self) -> None:
        check_writable(self._link, ["greed:queue-probe"])

    def depth(self, name: str) -> int:
        with self._link as redis:
            return self._queue(name, redis).count

    def games_waiting(self, *names: str) -> set[str]:
        """The games that have a job in one of these queues."""
        with self._link as redis:
            ids = [each for name in names for each in self._queue(name, redis).get_job_ids()]
        return {job_id.partition("_")[0] for job_id in ids}

    def _enqueue(self, name: str, job: str, args: tuple[Any, ...], timeout: int) -> str:
        job_id = f"{args[0]}_{token_hex(4)}"
        with self._link as redis:
            # Left to itself, RQ takes two round trips, and each waits for the disk.
            batch = redis.pipeline()
            self._queue(name, redis).enqueue_call(
                job,
                args,
                job_id=job_id,
                timeout=timeout,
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
