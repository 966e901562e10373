"""The client's address and the service's path, as they are in front of the proxies."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from greed.settings import PATH_PREFIX


class BehindProxies:
    """Not werkzeug's ProxyFix, where a client's unclosed quote swallows what the proxies append."""

    def __init__(self, app: WSGIApplication, proxies: int, prefix: str) -> None:
        self._app = app
        self._proxies = proxies
        self._prefix = prefix

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if self._proxies:
            chain = environ.get("HTTP_X_FORWARDED_FOR", "").rsplit(",", self._proxies)
            if len(chain) >= self._proxies and (address := chain[-self._proxies].strip()):
                environ["REMOTE_ADDR"] = address
        if self._prefix:
            environ["SCRIPT_NAME"] = self._prefix
        elif self._proxies and (given := environ.get("HTTP_X_FORWARDED_PREFIX")):
            prefix = given.rpartition(",")[2].strip().rstrip("/")
            if PATH_PREFIX.fullmatch(prefix):
                environ["SCRIPT_NAME"] = prefix
        return self._app(environ, start_response)
