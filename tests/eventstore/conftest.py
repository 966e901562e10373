"""Every test here runs on fakeredis and on a real Redis: this is the contract that both keep."""

import pytest

from greed.redis_link.urls import link_to
from tests.eventstore.jar import Bank
from tests.support.needs import STORES
from tests.support.stack import memory_link


@pytest.fixture(params=STORES)
def link(request):
    real = request.param == "redis"
    opened = link_to(request.getfixturevalue("redis_url")) if real else memory_link()
    yield opened
    opened.close()


@pytest.fixture
def bank(link):
    return Bank(link)
