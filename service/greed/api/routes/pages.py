"""Serves the web table and Swagger UI. Neither loads anything from another host."""

import mimetypes
from importlib.util import find_spec
from pathlib import Path

from flask import Blueprint, Response, request, send_from_directory

blueprint = Blueprint("pages", __name__)

_TABLE = Path(__file__).parents[2] / "web"
_DOCS = Path(__file__).parents[1] / "docs_page"
_CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'{}; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


@blueprint.get("/")
@blueprint.get("/web/<path:name>")
def table(name: str = "index.html") -> Response:
    return _static_file(_TABLE, name)


@blueprint.get("/docs", strict_slashes=False)
@blueprint.get("/docs/index.html")
def docs() -> Response:
    """Serve Swagger UI with relative links, so that it works under any path prefix."""
    folder = "docs/" if request.path == "/docs" else ""
    page = (_DOCS / "index.html").read_text().replace("{folder}", folder)
    return _with_security_headers(Response(page), more_styles=" 'unsafe-inline'")


@blueprint.get("/docs/<name>")
def docs_asset(name: str) -> Response:
    return _static_file(
        _swagger_ui_folder() if name.startswith(("swagger-ui", "favicon")) else _DOCS, name
    )


def _swagger_ui_folder() -> Path:
    package = find_spec("flask_swagger_ui")
    assert package
    assert package.origin
    return Path(package.origin).parent / "dist"


def _static_file(folder: Path, name: str) -> Response:
    # Some systems map .js to the wrong type, and browsers then refuse to load the module.
    kind = "text/javascript" if name.endswith(".js") else mimetypes.guess_type(name)[0]
    # Werkzeug fails on a malformed date or range, and the ETag is enough for these files.
    for condition in ("IF_MATCH", "IF_MODIFIED_SINCE", "IF_RANGE", "RANGE"):
        request.environ.pop(f"HTTP_{condition}", None)
    response = send_from_directory(folder, name, mimetype=kind)
    response.headers.remove("Accept-Ranges")
    return _with_security_headers(response)


def _with_security_headers(response: Response, more_styles: str = "") -> Response:
    response.headers["Content-Security-Policy"] = _CONTENT_SECURITY_POLICY.format(more_styles)
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "no-referrer"
    return response
