"""The baseline for a move: a Flask view that reads one Redis key and runs one Lua script.

It runs on the same gunicorn and gevent as the service, so the difference is Greed's own work.
"""

import sys
from typing import Any

from greed.server.api_process import Server

_APPEND = """
redis.call('XADD', KEYS[1], '*', 'event', ARGV[1])
redis.call('SET', KEYS[2], ARGV[2])
"""
_FIRST_STATE = b'{"padding": "%b"}' % (b"x" * 700)


def load() -> Any:
    from flask import Flask, Response, request
    from redis import Redis

    app, redis = Flask(__name__), Redis.from_url(sys.argv[2], protocol=2)
    append = redis.script_load(_APPEND)

    @app.post("/v1/games/<game_id>/<action>")
    def move(game_id: str, action: str) -> Response:
        state = redis.get(game_id) or _FIRST_STATE
        redis.evalsha(append, 2, f"{game_id}:log", game_id, request.get_data(), state)
        return Response(state, content_type="application/json")

    return app


if __name__ == "__main__":
    Server(int(sys.argv[1]), 1, load).run()
