from functools import cache

import jwt.algorithms
import pytest

from classrooms.lti.wire import keys, services
from classrooms.models.lti import Platform
from tests.lti.people import Teaching
from tests.lti.platform import DEPLOYMENT, School

# Checking a private key takes far longer than signing with it, and both sides would do so for each token.
_load_once = cache(jwt.algorithms.load_pem_private_key)


@pytest.fixture
def stranger(db, monkeypatch):
    """A school's system that the site does not know."""
    monkeypatch.setattr(jwt.algorithms, "load_pem_private_key", _load_once)
    keys.fetched.clear()
    services.tokens.clear()
    with School() as school:
        school.install("/lti/login/", "/lti/launch/", "")
        school.registration.set_tool_key_set(keys.own_set())
        yield school


@pytest.fixture
def school(stranger):
    Platform.objects.create(**stranger.details, deployments=[DEPLOYMENT])
    return stranger


@pytest.fixture
def biology(school):
    """A course of three, with a class and a link to a season that has one question that counts."""
    return Teaching(school).with_link()
