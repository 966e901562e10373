"""Serves the web table, the JavaScript client and Swagger UI.

None of them loads anything from another host. `npm run build` makes the files in `greed/web`.
"""

import re
from importlib.util import find_spec
from pathlib import Path

from flask import Blueprint, Response, request, send_from_directory

blueprint = Blueprint("pages", __name__)

_TABLE = Path(__file__).parents[2] / "web"
_DOCS = Path(__file__).parents[1] / "docs_page"
_CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'{}; img-src 'self' data:; "
    "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)
# A name such as `main-S6AHI4E2.js` changes whenever its content does.
_HASHED_NAME = re.compile(r".+-[A-Z0-9]{8}\.\w+")
_FOR_GOOD = "public, max-age=31536000, immutable"
# Some systems map these to the wrong type, and browsers then refuse to use the file.
_MEDIA_TYPES = {".js": "text/javascript", ".webmanifest": "application/manifest+json"}


@blueprint.before_request
def name_operation() -> None:
    request.environ["greed.operation"] = "page"


@blueprint.get("/")
@blueprint.get("/web/<name>")
def table(name: str = "index.html") -> Response:
    response = _static_file(_TABLE, name)
    if _HASHED_NAME.fullmatch(name):
        response.headers["Cache-Control"] = _FOR_GOOD
    return response


@blueprint.get("/client.js")
def client() -> Response:
    response = _static_file(_TABLE, "client.js")
    response.headers["Access-Control-Allow-Origin"] = "*"
    return response


@blueprint.get("/docs", strict_slashes=False)
@blueprint.get("/docs/index.html")
def docs() -> Response:
    """Serve Swagger UI with relative links, so that it works under any path prefix."""
    folder = "docs/" if request.path == "/docs" else ""
    page = (_DOCS / "index.html").read_text().replace("{folder}", folder)
    return _with_security_headers(Response(page), more_styles=" 'unsafe-inline'")


@blueprint.get("/docs/<name>")
def docs_asset(name: str) -> Response:
    if not name.startswith(("swagger-ui", "favicon")):
        return _static_file(_DOCS, name)
    response = _static_file(_swagger_ui_folder(), name)
    # Compressing Swagger UI's 1.5 MB for each request would hold up other people's moves.
    response.cache_control.no_transform = True
    return response


def _swagger_ui_folder() -> Path:
    package = find_spec("flask_swagger_ui")
    assert package
    assert package.origin
    return Path(package.origin).parent / "dist"


def _static_file(folder: Path, name: str) -> Response:
    """Return a file with an ETag of its content, which is the same on every node."""
    kind = _MEDIA_TYPES.get(Path(name).suffix)
    response = send_from_directory(folder, name, mimetype=kind, conditional=False, etag=False)
    response.direct_passthrough = False
    response.add_etag(weak=True)
    del response.headers["Last-Modified"]
    # Werkzeug's own check fails on a malformed date or range, and the ETag is enough here.
    if request.if_none_match.contains_weak(response.get_etag()[0] or ""):
        response.status_code = 304
    return _with_security_headers(response)


def _with_security_headers(response: Response, more_styles: str = "") -> Response:
    response.headers["Content-Security-Policy"] = _CONTENT_SECURITY_POLICY.format(more_styles)
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "no-referrer"
    return response
