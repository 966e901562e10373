"""The RQ queues. Jobs go by name, and losing one loses nothing."""

from datetime import UTC, datetime
from typing import Any

from rq import Queue
from rq.serializers import JSONSerializer

from greed.redis_link.link import RedisLink
from greed.rules.state import Game

TURNS, UNATTENDED, REVIEWS = QUEUES = "greed-turns", "greed-unattended", "greed-reviews"


class Jobs:
    def __init__(self, link: RedisLink) -> None:
        self._link = link
        self._queues: dict[str, Queue] = {}

    def act(self, game_id: str, turn: int | None, queue: str = TURNS) -> None:
        """Play AI turn number `turn`; with None, do whatever the game is waiting for."""
        self._enqueue(queue, "greed_workers.jobs.act", (game_id, turn), timeout=60)

    def move_on(self, game: Game) -> None:
        """Queues what the game waits for. With no person left in it, it goes behind the rest."""
        turn = game.turn.number if game.turn and game.ai_on_turn() else None
        attended = turn is None or any(player.kind == "human" for player in game.contenders())
        self.act(game.id, turn, TURNS if attended else UNATTENDED)

    def review(self, game_id: str) -> None:
        self._enqueue(REVIEWS, "greed_workers.jobs.review", (game_id,), timeout=1800)

    def depth(self, name: str) -> int:
        with self._link as redis:
            return self._queue(name, redis).count

    def backlog_ms(self, name: str) -> int:
        """How long the job at the head of the queue has waited."""
        with self._link as redis:
            since = [job.enqueued_at for job in self._queue(name, redis).get_jobs(0, 1)]
        now = datetime.now(UTC)
        return round((now - (since[0] or now)).total_seconds() * 1000) if since else 0

    def _enqueue(self, name: str, job: str, args: tuple[Any, ...], timeout: int) -> None:
        with self._link as redis:
            # Left to itself, RQ takes two round trips, and each waits for the disk.
            batch = redis.pipeline()
            self._queue(name, redis).enqueue_call(
                job, args, timeout=timeout, result_ttl=0, failure_ttl=3600, pipeline=batch
            )
            batch.execute()

    def _queue(self, name: str, redis: Any) -> Queue:
        if name not in self._queues:
            self._queues[name] = Queue(name, redis, serializer=JSONSerializer)
        return self._queues[name]
