"""What browsers load: the web table and Swagger UI, with nothing from another host."""

import mimetypes
from importlib.util import find_spec
from pathlib import Path

from flask import Blueprint, Response, request, send_from_directory

blueprint = Blueprint("pages", __name__)

_TABLE = Path(__file__).parents[2] / "web"
_DOCS = Path(__file__).parents[1] / "docs_page"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'{}; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


@blueprint.get("/")
@blueprint.get("/web/<path:name>")
def table(name: str = "index.html") -> Response:
    return _page(_TABLE, name)


@blueprint.get("/docs", strict_slashes=False)
@blueprint.get("/docs/index.html")
def docs() -> Response:
    """Its links are relative, so that it works under any path prefix."""
    folder = "docs/" if request.path == "/docs" else ""
    page = (_DOCS / "index.html").read_text().replace("{folder}", folder)
    return _guarded(Response(page), more_styles=" 'unsafe-inline'")


@blueprint.get("/docs/<name>")
def docs_asset(name: str) -> Response:
    return _page(_swagger_ui() if name.startswith(("swagger-ui", "favicon")) else _DOCS, name)


def _swagger_ui() -> Path:
    package = find_spec("flask_swagger_ui")
    assert package
    assert package.origin
    return Path(package.origin).parent / "dist"


def _page(folder: Path, name: str) -> Response:
    # A system's own table of types may be wrong about modules, which browsers then refuse.
    kind = "text/javascript" if name.endswith(".js") else mimetypes.guess_type(name)[0]
    # An ETag is all that these files need, and werkzeug trips over a malformed date or range.
    for condition in ("IF_MATCH", "IF_MODIFIED_SINCE", "IF_RANGE", "RANGE"):
        request.environ.pop(f"HTTP_{condition}", None)
    response = send_from_directory(folder, name, mimetype=kind)
    response.headers.remove("Accept-Ranges")
    return _guarded(response)


def _guarded(response: Response, more_styles: str = "") -> Response:
    response.headers["Content-Security-Policy"] = _POLICY.format(more_styles)
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "no-referrer"
    return response
