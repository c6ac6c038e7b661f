"""Every page that the routes lead to, where it is tightest: in translation, on a phone."""

import os

import pytest
from django.conf import settings

from tests.browser.audit import faults
from tests.browser.pages import PHONE
from tests.site.routes import ruled_routes
from tests.site.school import School

pytestmark = pytest.mark.long
VISITORS = {"player": "student", "administrator": "administrator", "anyone": "stranger", "link": "stranger"}


def test_every_page_passes_the_audit(device):
    """The languages take turns. TEST_LANGUAGE=es puts every page in that one."""
    languages = os.environ.get("TEST_LANGUAGE", "").split() or [code for code, _ in settings.LANGUAGES[1:]]
    school, pages, found = School(), {}, {}
    for route, path in [(route, route.path(school.things)) for route in ruled_routes()] + school.race_twins():
        visitor, language = VISITORS.get(route.rule, "teacher"), languages[len(found) % len(languages)]
        if not (answer := school.ask(visitor, "GET", path)).body.lstrip().startswith("<!doctype"):
            continue
        if answer.status_code == 200 and path not in found:
            if (visitor, language) not in pages:
                pages[visitor, language] = device(client=school.visitors[visitor], locale=language, **PHONE)
            page = pages[visitor, language]
            page.goto(path)
            assert page.locator("html").get_attribute("lang") == language
            found[path] = faults(page, f"{language}-{route.name}-{len(found)}", full_page=True)
    assert len(found) > 55
    assert {path: listed for path, listed in found.items() if listed} == {}
