"""After you add an event, these tests name the files that still need to know about it.

mypy names the other two: `evolve` and the review.
"""

from dataclasses import fields

import pytest

from greed import replay, wire
from greed.api.schemas.replies import schema_of
from greed.cli.narration import Narrator
from greed.games.replay import replay_log
from greed.rules import events
from greed.rules.events import EVENT_TYPES
from greed.rules.refusals import InvalidLog
from tests.support.processes import ROOT
from tests.support.sample_logs import sample_logs
from tests.support.spec import SPEC, check_schema


def text_of(file):
    return (ROOT / file).read_text(encoding="utf-8")


def test_every_event_class_is_in_the_union_under_a_type_of_its_own():
    classes = [value for value in vars(events).values() if hasattr(value, "TYPE")]
    missing = [kind.__name__ for kind in classes if EVENT_TYPES.get(kind.TYPE) is not kind]
    assert not missing, f"In service/greed/rules/events.py, add {missing} to `Event`."


def test_every_event_describes_itself_and_its_fields():
    missing = [name for name, struct in wire.EVENTS.items() if not struct.__doc__.endswith(".")]
    missing += [
        f"{name}.{field_name}"
        for name, struct in wire.EVENTS.items()
        for field_name, field in schema_of(struct)().fields.items()
        if not field.metadata.get("description", "")[:1].strip()
    ]
    assert not missing, (
        f"In service/greed/rules/events.py, describe {missing} in the event's docstring. "
        "Fields go under `Attributes:`."
    )


def test_every_event_is_in_the_committed_spec():
    mapping = SPEC["components"]["schemas"]["Event"]["discriminator"]["mapping"]
    missing = EVENT_TYPES.keys() - mapping.keys()
    assert not missing, f"Run `make spec` to add {missing} to openapi/openapi.json."


def test_the_terminal_has_words_for_every_event():
    silent = set()
    for log in sample_logs():
        narrator = Narrator()
        silent |= {event.type for event, _ in replay(log) if not narrator.tell(event)}
    silent.discard("game_started")  # The first turn's heading follows it at once.
    assert not silent, f"In service/greed/cli/narration.py, have `Narrator.tell` describe {silent}."


def test_the_manual_lists_every_event_with_its_fields():
    table = text_of("docs/reference/api.md").partition("\n## Events\n")[2].partition("\n## ")[0]
    rows = [line for line in table.splitlines() if line.startswith("|")]
    for name, kind in EVENT_TYPES.items():
        words = [f"`{word}`" for word in (name, *(field.name for field in fields(kind)))]
        listed = any(all(word in row for word in words) for row in rows)
        assert listed, (
            f"In docs/reference/api.md, the table of events needs a row with {', '.join(words)}."
        )


def test_every_event_happens_in_a_sample_game():
    seen = {event["type"] for log in sample_logs() for event in log["events"]}
    missing = EVENT_TYPES.keys() - seen
    assert not missing, (
        f"Record {missing} in service/greed/rules/decide.py, and make it happen in a game in "
        "tests/support/sample_logs.py."
    )


def test_the_sample_logs_replay_and_fit_the_spec():
    for log in sample_logs():
        try:
            replay_log(log)
        except InvalidLog as refusal:
            pytest.fail(
                f"{refusal} If a new action caused this event, return that action from "
                "`_action_behind` in service/greed/rules/audit.py."
            )
        check_schema("Log", log)
