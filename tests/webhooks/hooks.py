"""A service whose webhooks are really sent, and an account that has one."""

import time
from contextlib import closing, contextmanager

from greed.eventstore.projections.watcher import OutboxWatcher
from greed.redis_link.retry import repeating
from greed_workers.webhooks.sender import WebhookSender
from tests.support.accounts import Holder, member
from tests.support.client import ok
from tests.support.receiver import SECRET
from tests.support.stack import Clock, Stack

PATH = "/v1/account/webhook"


def stack_allowing(link, hosts="127.0.0.1"):
    """Its clock starts at the real time, because receivers refuse a signature from another time."""
    clock = Clock()
    clock.now = int(time.time() * 1000)
    return Stack(link, clock, GREED_WEBHOOK_HOSTS=hosts)


@contextmanager
def sending(stack, **options):
    """Run a worker's two webhook duties."""
    sender, watcher = WebhookSender(stack.service, **options), OutboxWatcher(stack.service.outbox)
    watcher.listen(stack.service.webhooks.channel, sender.wake)
    with repeating({"run": sender.run, "sweep": sender.sweep}), closing(sender), closing(watcher):
        yield sender


class App(Holder):
    def __init__(self, stack, url=None, key=None):
        super().__init__(stack.api, "App", key)
        self.stack = stack
        if url:
            ok(self.set(url))

    def set(self, url, secret=SECRET, **more):
        return self.api.put(PATH, json={"url": url, "secret": secret, **more}, headers=self.auth)

    def unset(self):
        return self.api.delete(PATH, headers=self.auth)

    def webhook(self):
        return ok(self.get("/webhook"))

    def start_game(self):
        """This gives three notices: `game_started` for each seat, and one `your_turn`."""
        table = self.create(member("Ada"), member("Bob"))
        self.stack.project()
        return table


def metrics(stack):
    lines = stack.api.get("/metrics").text.splitlines()
    found = (line.split() for line in lines if line.startswith("greed_webhook"))
    return {name.removeprefix("greed_"): float(value) for name, value in found}
