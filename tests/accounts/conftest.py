import pytest

from tests.support.accounts import Holder


@pytest.fixture
def ada(stack):
    return Holder(stack.api, "Ada")


@pytest.fixture
def bob(stack):
    return Holder(stack.api, "Bob")
