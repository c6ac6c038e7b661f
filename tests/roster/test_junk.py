"""Junk in the forms about classes: no server error, and nothing stored."""

import io

import pytest
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.django import TestCase

from classrooms.common import limits
from tests.classroom import Pupil
from tests.roster.school import Office, everything_stored

pytestmark = pytest.mark.runs_on("postgresql")
ODD = ["", " ", "\0", "-1", "9" * 30, "1e9", "²", "٣", "{}", "[]", "null", "\u202e", "full", "%s", "{{ x }}"]
junk = st.one_of(st.sampled_from(ODD), st.text(st.characters(codec="utf-8"), max_size=30))
no_number = junk.filter(lambda text: not text.strip().isdecimal() or len(text) > 20)
no_name = st.one_of(
    st.sampled_from(["", " \t", "\0", "\u200b\u202e"]), junk.map(lambda text: text + "x" * 61)
)
FORMS = {
    "classes": {"name": no_name},
    "rename-class": {"name": no_name},
    "share-class": {"username": junk},
    "rename-student": {"name": no_name},
    "merge-student": {"into": no_number},
    "split-student": {"player": no_number, "to": junk},
    "save-preset": {"preset_name": junk, "calls": junk, "events": junk, "mode": junk, "seed": junk},
    "set-expiry": {"days": no_number},
    "end-of-term": {"classes": st.lists(no_number, max_size=3)},
    "delete-account": {"password": junk, "successor": junk},
    "import-roster": {
        "pasted": junk,
        "file": st.binary(max_size=80).map(io.BytesIO),
        "table": junk,
        "role": st.lists(junk, max_size=3),
        "add": no_name,
    },
}
requests = st.sampled_from(list(FORMS)).flatmap(
    lambda route: st.tuples(st.just(route), st.fixed_dictionaries({}, optional=FORMS[route]))
)


class TestJunk(TestCase):
    @classmethod
    def setUpTestData(cls):
        office = Office()
        season = office.season()
        Pupil(season, "Ben")
        cls.ids = {"student": Pupil(season, "Ada").player.student_id, "class": office.classroom.pk}
        cls.cookies = office.client.cookies

    @settings(max_examples=100, deadline=None, derandomize=True, database=None)
    @given(requests)
    def test_changes_nothing(self, request):
        route, fields = request
        about = self.ids.get(route.replace("roster", "class").rpartition("-")[2])
        limits.counts.clear()
        self.client.cookies = self.cookies
        before = everything_stored()
        response = self.client.post(reverse(route, args=[about] if about else []), fields)
        assert response.status_code in (200, 400)
        assert everything_stored() == before
