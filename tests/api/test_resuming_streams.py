"""A stream resumes from wherever a browser or an EventSource polyfill says that it was."""

import pytest

from tests.support.client import ADA, BOB, ok


@pytest.fixture
def table(fake):
    table = fake.api.create(ADA, BOB, seed="greed")
    ok(table.move("roll"))
    ok(table.move("resign"))
    return table


@pytest.mark.parametrize(
    ("query", "headers", "after"),
    [
        ({"lastEventId": 2}, {}, 2),
        ({"lastEventId": 3, "after": 1}, {}, 3),
        ({"lastEventId": "", "after": 1, "r": "8371"}, {}, 1),
        ({"lastEventId": 1}, {"Last-Event-ID": "3"}, 3),
        ({"evs_last_event_id": 2, "evs_buffer_size_limit": 262144, "evs_preamble": 2056}, {}, 2),
        ({"padding": "true"}, {}, 0),
    ],
    ids=str,
)
def test_a_stream_resumes_after_the_last_event_received(table, query, headers, after):
    with table.stream(headers, **query) as events:
        assert list(events) == table.events()[after:]


def test_a_polyfill_is_told_to_stop_once_it_has_every_event(table):
    assert table.get("/stream", lastEventId=len(table.events())).status_code == 204


def test_a_bad_last_event_id_is_refused_by_name(table):
    assert list(table.get("/stream", lastEventId="x").json()["errors"]) == ["lastEventId"]
