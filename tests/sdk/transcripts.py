"""Checks of what an example prints, which are the same for every language."""

import re

import pytest

from tests.sdk.relay import relay
from tests.support.client import Client, ok

NOT_FOUND_PAGE = "<html><body>Nothing is here.</body></html>"

# The spec lists no 404 for the first request, and lists one for a request about a game.
at_each_kind_of_route = pytest.mark.parametrize("route", ["/v1/", "/v1/games/"])


def check_transcript(done, server, reason="highest_score", lines_after=0):
    """Check that the program printed each bank once, and the winner. Return the game's events."""
    assert done.returncode == 0, done.stdout
    lines = done.stdout.splitlines()
    [game_id] = [line.split()[1] for line in lines if line.startswith("Game ")]
    with Client(server.url) as api:
        events = ok(api.get(f"/v1/games/{game_id}/log"))["events"]
    names = [player["name"] for player in events[0]["players"]]
    assert [line for line in lines if " banks " in line] == [
        f"{names[event['seat']]} banks {event['points']} and has {event['score']}"
        for event in events
        if event["type"] == "turn_banked"
    ]
    assert lines[-1 - lines_after] == f"{names[events[-1]['winner']]} wins: {reason}"
    return events


def check_it_stops_at_a_404(play, server, route):
    """Check that the program reports a 404 and does not retry, whether Greed or a proxy sent it."""
    with Client(server.url) as api:
        problem = api.get("/no/such/route").json()
    for body, words in ((problem, problem["detail"]), (NOT_FOUND_PAGE, "404")):
        refused = []

        def change(reply, body=body, refused=refused):
            if not reply.request.url.path.startswith(route):
                return reply.status_code, reply.json()
            refused.append(reply)
            return 404, body

        with relay(server.url, change) as url:
            done = play(url)
        assert (done.returncode != 0, len(refused)) == (True, 1), done.stdout
        assert re.search(rf"\b{re.escape(words)}(?!\w)", done.stdout), done.stdout
