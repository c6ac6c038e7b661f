"""Junk for every field of every route. Nothing lists the fields: each view is watched for what it reads.

A request starts from what the site's own pages would send, so that junk in one field gets past the others.
"""

import json
from contextlib import contextmanager
from html.parser import HTMLParser
from io import BytesIO
from itertools import product
from urllib.parse import urlencode, urlsplit

import pytest
from django.db.models import CharField
from django.urls import NoReverseMatch, get_resolver, resolve
from django.utils.datastructures import MultiValueDict
from hypothesis import given
from hypothesis import strategies as st

from classrooms.models import Seat
from classrooms.models.accounts import SignUp
from tests.accounts.browsers import PASSWORD
from tests.data.stored import our_models
from tests.site.junk import JUNK, MARKUP, NASTY, seeded
from tests.site.routes import ruled_routes
from tests.site.school import SEASONS, School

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

    def read(self, page, answer):
        self._page, kind = page, answer.get("Content-Type", "")
        if kind.startswith("text/html"):
            self.feed(answer.body)
        elif kind.startswith("application/json") and "view" in page:
            self.feed(" ".join(answer.json()["parts"].values()))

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
    names, routes = set(), get_resolver().reverse_dict
    with pytest.MonkeyPatch.context() as patch:
        for method in ("__getitem__", "__contains__", "getlist"):

            def noted(values, name, *rest, read=getattr(MultiValueDict, method)):  # noqa: B008
                if values is not routes:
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


def junk_for_fields(school, visitor, method, path, usual, faults, fed):
    """`fed` gathers the fields that views read. Views that read the same ones share the code that does."""
    with noting_reads() as read:
        if send(school, visitor, method, path, usual).status_code == 405:
            return
    names = tuple(sorted(read - {"csrfmiddlewaretoken"}))
    if not names:
        return

    @seeded(2 if names in fed else min(4 * len(names), 14))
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
    fed.add(names)


def askers(school):
    for route in ruled_routes():
        yield route, max(route.let_in or {"stranger"}), route.path(school.things)


def quoted_by(code):
    seat = Seat.objects.filter(match__season__code=code).first()
    return seat, {"seat": seat.number, "match": seat.match_id, "round": seat.match.round}


def usual_fields(school, asking):
    """What the site's own pages send, by path."""
    forms = Forms()
    for _route, visitor, path in asking:
        forms.read(path, school.ask(visitor, "GET", path))
    for route, _visitor, path in asking:
        if route.rule == "player" and path not in forms.sent:
            forms.sent[path] = {**quoted_by(resolve(path).kwargs["code"])[1], "sequence": 1}
        elif route.name == "join":
            forms.sent[path] = {**forms.sent["/join/"], "code": school.things["season"]}
    return forms.sent


@pytest.fixture(scope="module")
def school(file_db):
    SignUp.set_open(True)
    return School()


@pytest.mark.django_db
def test_junk_in_any_field_is_no_fault_of_the_server_and_a_refusal_stores_nothing(school):
    faults, fed = {}, set()
    asking = [*askers(school), *((route, max(route.let_in), path) for route, path in school.race_twins())]
    usual = usual_fields(school, asking)
    for route, visitor, path in asking:
        visitor = "stranger" if route.name == "join" else visitor
        for method, fields in (("GET", {}), ("POST", usual.get(path, {}))):
            junk_for_fields(school, visitor, method, path, fields, faults, fed)
    assert not faults, "\n".join(f"{fault}, from {junk}" for fault, junk in faults.items())
    found = {name for names in fed for name in names}
    assert {"move", "seed", "settings", "file", "password1", "days", "change", "table_size"} <= found


@pytest.mark.django_db
def test_junk_in_an_address_or_a_body_that_cannot_be_read_is_no_fault_of_the_server(school):
    faults = []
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


@pytest.mark.django_db
def test_a_season_of_the_other_game_or_in_another_phase_is_no_fault_of_the_server(school):
    faults = []
    asking = [asker for asker in askers(school) if "code" in asker[0].parts]
    usual, seats = usual_fields(school, asking), {name: quoted_by(school.things[name]) for name in SEASONS}
    for route, visitor, own_path in asking:
        for (name, (seat, quoted)), method in product(seats.items(), school.methods(visitor, own_path)):
            people = {part: seat.player_id for part, filler in route.fillers.items() if filler == "player"}
            path = route.path(school.things, code=school.things[name], **people)
            fields = {field: quoted.get(field, value) for field, value in usual.get(own_path, {}).items()}
            answer = send(school, visitor, method, path, fields if method == "POST" else {})
            if answer.status_code >= 500:
                faults.append(f"{method} {route.name}, {name}: {fault_in(answer)}")
    assert not faults, "\n".join(faults)
