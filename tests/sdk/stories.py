"""Holding what an example prints to the game that it played."""

from tests.support.client import Client, ok


def check_story(done, server, reason="highest_score", lines_after=0):
    """The program must have told the game that the service has, each bank once."""
    assert done.returncode == 0, done.stdout
    lines = done.stdout.splitlines()
    with Client(server.url) as api:
        events = ok(api.get(f"/v1/games/{lines[0].split()[1]}/log"))["events"]
    names = [player["name"] for player in events[0]["players"]]
    assert [line for line in lines if " banks " in line] == [
        f"{names[event['seat']]} banks {event['points']} and has {event['score']}"
        for event in events
        if event["type"] == "turn_banked"
    ]
    assert lines[-1 - lines_after] == f"{names[events[-1]['winner']]} wins: {reason}"
    return events
