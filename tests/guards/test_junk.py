"""Junk for every field of every route. Nothing lists the fields: each view is watched for what it reads.

A request starts from what the site's own pages would send, so that junk in one field gets past the others.
TEST_JUNK=20 sends twenty times as much.
"""

import json
import os
from contextlib import contextmanager
from html.parser import HTMLParser
from io import BytesIO
from urllib.parse import urlencode, urlsplit

import pytest
from django.db.models import CharField
from django.urls import NoReverseMatch
from django.utils.datastructures import MultiValueDict
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from classrooms.models.accounts import SignUp
from tests.accounts.browsers import PASSWORD
from tests.backup.stored import our_models
from tests.guards.routes import ruled_routes
from tests.guards.school import School

AMOUNT = int(os.environ.get("TEST_JUNK", "1"))
MARKUP = '"><script>junk</script>'
NASTY = [
    *(
        "",
        " ",
        "\0",
        "a\0b",
        "\r\nSet-Cookie: a=b",
        "\u202e",
        "\ufeff",
        "ß" * 60,
        "ﷺ" * 60,
        "x" * 5000,
        MARKUP,
    ),
    *("-1", "0", "1.5", "1e999", "nan", "²", "٣", str(2**31), str(2**63), "9" * 5000, "'; --", "%s{0}{{a}}"),
    *(
        "null",
        "[]",
        "{}",
        "[[]]",
        '"\\ud800"',
        '{"rows": 1}',
        '{"events": [{}]}',
        "[" * 3000,
        "../../x",
        "a/",
    ),
    *("0001-01-01T00:00", "9999-12-31T23:59", "2027-02-30T12:00", "step:", "settle:z99", "cross:a0:a0", ":"),
]
JUNK = (
    st.sampled_from(NASTY)
    | st.sampled_from(NASTY).map(str.encode)
    | st.text(max_size=70)
    | st.binary(max_size=9)
)
FORM = "application/x-www-form-urlencoded"
UNREADABLE = [
    ("multipart/form-data", b"x"),
    ("multipart/form-data; boundary=b", b"--b\r\nContent-Disposition: form-data\r\n\r\n\xff"),
    (f"{FORM}; charset=utf-7", b"name=+2AA-"),
    (FORM, b"a=1&" * 6000),
]
TYPED = {"text": "Some words", "password": PASSWORD, "number": "1"}


class Forms(HTMLParser):
    """What the pages' controls would send, by the path that they send it to."""

    def __init__(self):
        super().__init__()
        self.sent, self._page, self._open, self._select = {}, "", {}, None

    def read(self, page, html):
        self._page = page
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        target = has.get("hx-post") or has.get("hx-get") or has.get("action")
        if tag == "form":
            self._open = self.sent.setdefault(urlsplit(target or self._page).path, {})
        elif target and "hx-include" in has:
            self.sent[target] = self._open
        elif target and "hx-vals" in has:
            self.sent.setdefault(target, {}).update(json.loads(has["hx-vals"]))
        kind = has.get("type", "text")
        if tag == "select":
            self._select = has.get("name")
        elif tag == "option" and has.get("value") and ("selected" in has or self._select not in self._open):
            self._open[self._select] = has["value"]
        elif tag in ("input", "textarea") and "name" in has and kind != "file":
            if kind not in ("checkbox", "radio"):
                self._open[has["name"]] = has.get("value") or (
                    TYPED.get(kind, "") if "required" in has else ""
                )
            elif "checked" in has:
                self._open[has["name"]] = has.get("value", "on")


@contextmanager
def noting_reads():
    names = set()
    with pytest.MonkeyPatch.context() as patch:
        for method in ("__getitem__", "__contains__", "getlist"):

            def noted(values, name, *rest, read=getattr(MultiValueDict, method)):  # noqa: B008
                names.add(name)
                return read(values, name, *rest)

            patch.setattr(MultiValueDict, method, noted, raising=False)
        yield names


def fault_in(answer):
    if answer.status_code >= 500:
        return f"{answer.status_code}: {answer.exc_info and answer.exc_info[1]!r}"
    if MARKUP in answer.body and "html" in answer["Content-Type"]:
        return "junk comes back as markup"
    if answer.changed and (answer.status_code >= 400 or "errorlist" in answer.body):
        return f"refused, yet it changed {answer.changed}"
    # PostgreSQL would refuse these with an error, where SQLite stores them.
    for model in [model for model in our_models() if model._meta.db_table in answer.changed]:
        rows = answer.stored[model._meta.db_table]
        if "\\x00" in repr([value for row in rows for value in row.values() if not isinstance(value, bytes)]):
            return f"a NUL is stored in {model.__name__}"
        for field in [field for field in model._meta.fields if isinstance(field, CharField)]:
            if any(len(row[field.attname] or "") > field.max_length for row in rows):
                return f"{field} is stored too long"
    return None


def send(school, visitor, method, path, fields):
    if method == "GET":
        return school.ask(visitor, method, path, QUERY_STRING=urlencode(fields, doseq=True))
    # Bytes go as an upload, and whatever goes beside them as its form.
    if any(isinstance(value, bytes) for value in fields.values()):
        files = {name: BytesIO(value) for name, value in fields.items() if isinstance(value, bytes)}
        return school.ask(visitor, method, path, data={**fields, **files})
    return school.ask(visitor, method, path, data=urlencode(fields, doseq=True), content_type=FORM)


def junk_for_fields(school, visitor, method, path, usual, faults):
    """Returns the names of the fields that the view read."""
    with noting_reads() as read:
        if send(school, visitor, method, path, usual).status_code == 405:
            return set()
    names = sorted(read - {"csrfmiddlewaretoken"})
    if not names:
        return set()

    @settings(
        max_examples=AMOUNT * min(5 * len(names), 20),
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(
        st.dictionaries(
            st.sampled_from(names),
            JUNK | st.lists(st.sampled_from(NASTY), max_size=2),
            min_size=1,
            max_size=2,
        )
    )
    def feed(junk):
        if fault := fault_in(send(school, visitor, method, path, {**usual, **junk})):
            faults.setdefault(f"{method} {path}: {fault}"[:300], repr(junk)[:200])

    feed()
    return set(names)


def askers(school):
    for route in ruled_routes():
        yield route, max(route.let_in or {"stranger"}), route.path(school.things)


@pytest.mark.django_db
def test_junk_in_any_field_is_no_fault_of_the_server_and_a_refusal_stores_nothing():
    SignUp.set_open(True)
    school, forms, faults, found = School(), Forms(), {}, set()
    for _route, visitor, path in askers(school):
        forms.read(path, school.ask(visitor, "GET", path).body)
    marks = school.visitors["student"].get(f"/play/{school.things['season']}/view/").json()["marks"]
    quoted = {"seat": marks["seat"], "round": marks["round"], "sequence": 1}
    for route, visitor, path in askers(school):
        usual = {**(quoted if route.rule == "player" else {}), **forms.sent.get(path, {})}
        if route.name == "join":
            visitor, usual["code"] = "stranger", school.things["season"]
        for method in ("GET", "POST"):
            found |= junk_for_fields(school, visitor, method, path, usual if method == "POST" else {}, faults)
    assert not faults, "\n".join(f"{fault}, from {junk}" for fault, junk in faults.items())
    assert {"move", "seed", "settings", "file", "password1", "closes_at", "days"} <= found


@pytest.mark.django_db
def test_junk_in_an_address_or_a_body_that_cannot_be_read_is_no_fault_of_the_server():
    school, faults = School(), []
    for number, (route, visitor, path) in enumerate(askers(school)):
        kind, body = UNREADABLE[number % len(UNREADABLE)]
        answers = [school.ask(visitor, "POST", path, data=body, content_type=kind)]
        for part in route.parts:
            for junk in ("0", "9" * 15, "ZZZZZZ", "x" * 3000, "a\0", "\u202eﷺ"):
                try:
                    odd = route.path(school.things, **{part: junk})
                except NoReverseMatch:
                    continue
                answers += [school.ask(visitor, method, odd) for method in ("GET", "POST")]
        faults += [
            (answer.request["PATH_INFO"][:80], fault) for answer in answers if (fault := fault_in(answer))
        ]
    assert faults == []
