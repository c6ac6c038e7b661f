"""Servers of these tests' own, since they stop and kill them."""

import pytest

from tests.conftest import lacking
from tests.services import PostgreSQL, Redis, missing


@pytest.fixture(scope="session")
def _services():
    if absent := missing():
        lacking(" and ".join(absent))
    with PostgreSQL() as database, Redis() as redis:
        yield database, redis


@pytest.fixture
def postgresql(_services):
    _services[0].start()
    return _services[0]


@pytest.fixture
def redis(_services):
    _services[1].start()
    return _services[1]
