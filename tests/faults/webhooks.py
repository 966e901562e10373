"""Whether every account's webhook got each of its notices, in order and under one id."""

import random
from contextlib import suppress
from itertools import groupby

from greed.accounts.views import notices_view
from greed.accounts.webhooks.store import DUE
from greed.wire import to_json
from tests.faults.history import Breach
from tests.support.processes import eventually
from tests.support.receiver import Receiver

_EVERYTHING = 10**6
_FAILING = 0.1


def unreliable_receiver(seed):
    """Now and then it answers with an error, or hangs up without an answer."""
    chance = random.Random(f"{seed}:receiver")
    return Receiver(lambda _: chance.choice([500, None]) if chance.random() < _FAILING else 204)


def webhook_breaches(service, receiver, patience=120):
    """Give the workers time to send their backlog first. Each URL ends with its account's id."""
    with suppress(AssertionError):
        eventually(lambda: DUE.earliest(service.games_link) is None, patience)
    for account in service.accounts.store.log.stream_ids():
        due = to_json(notices_view(service.notices.page(account, 0, _EVERYTHING)).notices)
        yield from delivery_breaches(account, due, receiver)


def delivery_breaches(account, due, receiver):
    """A notice may come again, but only before the next one does."""
    accepted = [it.body["data"] for it in receiver.accepted if it.path.endswith(account)]
    if [notice for notice, _ in groupby(accepted)] != due:
        numbers = [notice["number"] for notice in accepted]
        yield Breach("misdelivered", account, f"it got {numbers}, not 1 to {len(due)}")
    attempts = [it for it in receiver.attempts if it.path.endswith(account)]
    pairs = {(it.number, it.headers["webhook-id"]) for it in attempts}
    if not len(pairs) == len(dict(pairs)) == len({message_id for _, message_id in pairs}):
        yield Breach("misdelivered", account, "its notices and their ids are not one to one")
