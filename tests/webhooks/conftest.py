import pytest

from tests.support.receiver import Receiver
from tests.webhooks.hooks import stack_allowing


@pytest.fixture
def hooked(stack):
    """The service on each kind of store, with webhooks allowed to loopback."""
    return stack_allowing(stack.link)


@pytest.fixture
def receiver():
    with Receiver() as running:
        yield running
