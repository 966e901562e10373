"""The documented commands, and the programs under openapi/examples that play one game."""

import json
import re
import subprocess
import sys

import pytest

from tests.sdk.checkout import Checkout, need_node
from tests.sdk.relay import from_a_later_release, relay
from tests.sdk.transcripts import at_each_kind_of_route, check_it_stops_at_a_404, check_transcript
from tests.support.processes import environment
from tests.support.spec import SPEC

pytestmark = pytest.mark.toolchain
PROGRAMS = {"python": "play.py", "typescript": "play.js"}


@pytest.fixture(params=PROGRAMS)
def play(request):
    checkout = request.getfixturevalue(f"{request.param}_checkout")
    return lambda url: checkout.attempt(PROGRAMS[request.param], url)


def test_the_example_plays_a_whole_game(play, server):
    events = check_transcript(play(server.url), server)
    assert max(events[-1]["scores"]) >= 5000


def test_the_example_survives_a_later_release(play, server):
    with relay(server.url, lambda it: (it.status_code, from_a_later_release(it.json()))) as url:
        done = play(url)
    check_transcript(done, server, reason="sudden_death")
    assert "against the grandmaster AI" in done.stdout


def test_the_typescript_example_survives_lost_replies(typescript_checkout, server):
    first_replies, repeats = {}, []

    def change(reply):
        key = reply.request.headers.get("Idempotency-Key")
        if key in first_replies:
            repeats.append(reply.json() == first_replies[key])
        elif key and len(first_replies) < 2:
            first_replies[key] = reply.json()
            return None
        return reply.status_code, reply.json()

    with relay(server.url, change) as url:
        check_transcript(typescript_checkout.attempt("play.js", url), server)
    assert repeats == [True, True]


def test_the_example_reports_an_error_code_that_is_new_to_it(play, server):
    known = SPEC["components"]["examples"]["not_your_turn"]["value"]
    problem = from_a_later_release(known | {"code": "table_on_fire", "detail": "Step back."})

    def change(reply):
        refused = reply.request.url.path.endswith("/roll")
        return (409, problem) if refused else (reply.status_code, reply.json())

    with relay(server.url, change) as url:
        done = play(url)
    assert done.returncode == 1
    assert "table_on_fire: Step back.\n" in done.stdout


@at_each_kind_of_route
def test_the_example_stops_at_a_404(play, server, route):
    check_it_stops_at_a_404(play, server, route)


def test_the_typescript_example_retries_a_503_and_a_502_and_says_why(typescript_checkout, server):
    unavailable = SPEC["components"]["examples"]["store_unavailable"]["value"]
    failures = [(503, unavailable), (502, "<html>The server is down.</html>"), (404, "Gone")]
    keys = []

    def change(reply):
        keys.append(reply.request.headers["Idempotency-Key"])
        return failures.pop(0)

    with relay(server.url, change) as url:
        done = typescript_checkout.attempt("play.js", url)
    assert (len(keys), len(set(keys))) == (3, 1)
    assert done.stdout.splitlines()[:2] == [
        f"Trying again in 0.5 s. store_unavailable: {unavailable['detail']}",
        f"Trying again in 2 s. {url}/v1/games answered 502 Bad Gateway.",
    ]


def misread(source, target):
    """Copies an example, making it read a field that only another type of event has."""
    target.write_text(source.read_text().replace("event.points_lost", "event.score"))


def test_mypy_accepts_the_examples_and_narrows_their_events(python_checkout):
    folder = python_checkout.folder
    misread(folder / "openapi/examples/play.py", folder / "misread.py")
    done = subprocess.run(
        [sys.executable, "-m", "mypy", "--strict", "openapi/examples", "misread.py"],
        cwd=folder,
        env=environment(MYPYPATH="build/sdk-python"),
        capture_output=True,
        text=True,
    )
    errors = re.findall(r"^(\S+):\d+: error: (.*?)  \[", done.stdout, re.MULTILINE)
    assert errors == [("misread.py", '"GreededOut" has no attribute "score"')], done.stdout


def test_tsc_narrows_the_examples_events(typescript_checkout):
    examples = typescript_checkout.folder / "openapi/examples"
    misread(examples / "play.ts", examples / "misread.ts")
    [error] = typescript_checkout.attempt("tsc -p").stdout.splitlines()
    assert re.search(r"misread\.ts.*'score' does not exist on type.*\"greeded_out\"", error)


def test_python_is_generated_from_a_running_service(python_checkout, server):
    python_checkout.run("openapi-python-client generate", server.url)
    served, committed = (
        {path.relative_to(package): path.read_text() for path in package.rglob("*.py")}
        for package in (
            python_checkout.folder / "greed-client/greed_client",
            python_checkout.folder / "build/sdk-python/greed_client",
        )
    )
    assert served == committed != {}


def test_typescript_is_generated_from_a_running_service(typescript_checkout, server):
    typescript_checkout.run("npx openapi-typescript", server.url)
    folder = typescript_checkout.folder
    committed = folder / "build/sdk-typescript/greed.d.ts"
    assert (folder / "greed.d.ts").read_text() == committed.read_text()


@pytest.mark.parametrize(
    ("language", "warning"), [("python", "Warning"), ("typescript", "Discriminator")]
)
def test_a_warning_fails_the_command(language, warning, tmp_path):
    if language == "typescript":
        need_node()
    checkout = Checkout(tmp_path)
    reply = {"description": "?", "content": {"image/png": {"schema": {"type": "string"}}}}
    of_text = {
        "oneOf": [{"$ref": "#/components/schemas/Text"}],
        "discriminator": {"propertyName": "x"},
    }
    spec = {
        "openapi": "3.1.0",
        "info": SPEC["info"],
        "paths": {"/": {"get": {"responses": {"200": reply}}}},
        "components": {"schemas": {"Union": of_text, "Text": {"type": "string"}}},
    }
    (tmp_path / "openapi/openapi.json").write_text(json.dumps(spec))
    done = checkout.attempt(f"make sdk-{language}")
    assert done.returncode != 0
    assert warning in done.stdout
    # A warning and not an error: the generator itself went on to the end.
    assert any((tmp_path / "build" / f"sdk-{language}").iterdir())


def test_the_typescript_example_runs_in_a_project_of_ones_own(server, tmp_path):
    need_node()
    project = Checkout(tmp_path)
    (tmp_path / "package.json").write_text("{}")
    example = (tmp_path / "openapi/examples/play.ts").read_text()
    (tmp_path / "game.mts").write_text(example.replace("../../build/sdk-typescript", "."))
    project.run("npx openapi-typescript", server.url)
    check_transcript(project.attempt("game.mts", server.url), server)
