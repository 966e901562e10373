"""Decides which replies are compressed. Flask-Compress does the rest."""

from flask import Flask, Response, request
from flask_compress import Compress

# A smaller reply fits in one packet as it is.
_SMALLEST_BYTES = 1400
# The POST routes that only compute. The others may reply with a token, a key or an invite, and the
# size of a compressed reply can give away a secret in it.
_COMPUTING_OPERATIONS = frozenset({"explainRules", "getAdvice", "getStrategy", "replayLog"})


def compress_replies(app: Flask) -> None:
    app.config.update(
        COMPRESS_ALGORITHM=["br", "gzip"],
        COMPRESS_BR_LEVEL=5,
        COMPRESS_EVALUATE_CONDITIONAL_REQUEST=False,
        COMPRESS_MIN_SIZE=_SMALLEST_BYTES,
        COMPRESS_REGISTER=False,
        COMPRESS_STREAMS=False,
    )
    compressor = Compress(app)

    @app.after_request
    def compress(response: Response) -> Response:
        return compressor.after_request(response) if _may_compress(response) else response


def _may_compress(response: Response) -> bool:
    environ = request.environ
    reads = environ["REQUEST_METHOD"] in ("GET", "HEAD")
    if not (reads or environ.get("greed.operation") in _COMPUTING_OPERATIONS):
        return False
    return "no-transform" not in response.headers.get("Cache-Control", "")
