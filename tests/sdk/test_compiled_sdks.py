"""The clients that OpenAPI Generator makes, each built as documented and run by its example."""

import shutil
from pathlib import Path

import pytest

from greed.rules.house_rules import MEANINGS
from tests.sdk.checkout import Checkout
from tests.sdk.relay import from_a_later_release, relay
from tests.sdk.transcripts import at_each_kind_of_route, check_it_stops_at_a_404, check_transcript
from tests.support.client import Client, ok
from tests.support.needs import need

pytestmark = [pytest.mark.toolchain, pytest.mark.timeout(900)]

ANNOTATIONS = Path("/usr/share/java/geronimo-annotation-1.3-spec.jar")
TOOL_AND_PROGRAM = {
    "go": ("go", "build/play-go"),
    "java": ("javac", "java -cp 'build/sdk-java"),
    "kotlin": ("kotlinc", "PlayKt"),
    "csharp": ("dotnet", "Play.dll"),
}


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    return Checkout(tmp_path_factory.mktemp("compiled"))


@pytest.fixture(scope="module", params=TOOL_AND_PROGRAM)
def play(request, checkout):
    tool, program = TOOL_AND_PROGRAM[request.param]
    for name in ("java", tool):
        need(shutil.which(name), f"{name} is not on PATH")
    if tool in ("javac", "kotlinc"):
        need(ANNOTATIONS.exists(), "install libgeronimo-annotation-1.3-spec-java")
    # Kotlin uses Java's client, which is slow to build a second time.
    has_java = (checkout.folder / "build/sdk-java/classes").exists()
    checkout.run(f"make sdk-{request.param}", options=" --old-file sdk-java" * has_java)
    return lambda url: checkout.attempt(program, url)


def check_all(done, server, reason="highest_score"):
    """Check the output. Return the game's events and the last line, which reports a refusal."""
    last_lines = len(MEANINGS) + 4  # One for each house rule, and four more.
    events = check_transcript(done, server, reason, lines_after=last_lines)
    game_id = events[0]["game_id"]
    with Client(server.url) as api:
        rules = ok(api.get("/v1/rules"))["house_rules"]
        score = ok(api.post("/v1/score", json={"faces": ["e_blue"] * 3}))
        review = ok(api.get(f"/v1/games/{game_id}/review"))
    *read, refusal = done.stdout.splitlines()[-last_lines:]
    assert [line.lower() for line in read] == [
        *(f"rule {rule['name']} is {rule['default']}".lower() for rule in rules),
        f"three blue e score {score['points']}",
        f"the review grades {len(review['decisions'])} decisions",
        f"notice 1 is game_started in {game_id}",
    ]
    assert [line.split()[2:] for line in done.stdout.splitlines() if " rolls " in line] == [
        event["faces"] for event in events if event["type"] == "dice_rolled"
    ]
    return events, refusal


def test_it_plays_and_reads_the_rules_a_review_notices_and_a_problem(play, server):
    done = play(server.url)
    _, refusal = check_all(done, server)
    assert refusal.startswith("One more roll gets game_finished: ")
    assert "Skipped" not in done.stdout


@at_each_kind_of_route
def test_it_stops_at_a_404(play, server, route):
    check_it_stops_at_a_404(play, server, route)


def test_it_survives_a_later_release_and_waits_for_a_review(play, server):
    asked = []

    def change(reply):
        if reply.request.url.path.endswith("/review"):
            asked.append(reply)
            if len(asked) == 1 or reply.status_code == 202:
                return 202, None
        body = from_a_later_release(reply.json())
        if reply.is_error:
            body |= {"code": "table_on_fire", "detail": "Step back."}
        return reply.status_code, body

    with relay(server.url, change) as url:
        done = play(url)
    events, refusal = check_all(done, server, reason="sudden_death")
    assert refusal == "One more roll gets table_on_fire: Step back."
    assert "against the grandmaster AI" in done.stdout
    assert done.stdout.count("Skipped") == sum(it["type"] == "turn_started" for it in events)
