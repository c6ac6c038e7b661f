"""The pages that import a roster."""

import io
import tempfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.django import TestCase
from openpyxl import Workbook

from classrooms.common import names
from classrooms.roster import importing
from classrooms.roster.reading import MAX_BYTES, MAX_STUDENTS
from tests.classroom import Pupil
from tests.roster.school import Office, everything_stored, words

pytestmark = pytest.mark.django_db
EXPORT = "First name;Last name;Password\nPoints Possible;;\nZoë;Abbott;hunter2!\nSam;Lee;tr0ub4dor\n"


@pytest.fixture
def office():
    return Office()


def send(office, **fields):
    return office.post("import-roster", office.classroom.pk, **fields)


def answer(office, preview, roles=None, add=True):
    table = preview.context["table"]
    button = {"add": preview.context["shown"]} if add else {}
    roles = roles or [column.role.value for column in table.columns]
    return send(office, table=table.to_json(), role=roles, **button)


def upload(content):
    file = io.BytesIO(content)
    file.name = "class"
    return {"file": file}


def workbook():
    book, file = Workbook(), io.BytesIO()
    for line in EXPORT.splitlines():
        book.active.append(line.split(";"))
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("kind", ["pasted", "cp1252", "utf-16", "xlsx"])
def test_a_list_is_previewed_and_then_only_its_names_are_kept(office, kind):
    before = everything_stored()
    content = workbook() if kind == "xlsx" else None if kind == "pasted" else EXPORT.encode(kind)
    preview = send(office, **(upload(content) if content else {"pasted": EXPORT}))
    assert "2Points Possible A row of points, dates or totals." in words(preview).replace("2 P", "2P")
    assert "hunter2" not in preview.text
    assert everything_stored() == before
    assert answer(office, preview).status_code == 302
    assert office.names == ["Zoë Abbott", "Sam Lee"]
    assert "hunter2" not in everything_stored()


def test_changed_columns_are_previewed_before_anything_is_added(office):
    preview = send(office, pasted="Abbott\tZoë\nLee\tSam\nLund\tEmma")
    assert "not clear which column" in preview.text
    corrected = answer(office, preview, ["family", "given"])
    assert "Zoë Abbott" in corrected.text
    assert office.names == []
    answer(office, corrected)
    assert office.names == ["Zoë Abbott", "Sam Lee", "Emma Lund"]


def test_impossible_columns_can_still_be_corrected(office):
    stuck = answer(office, send(office, pasted=EXPORT), ["given", "given"], add=False)
    assert "Only one column can be" in stuck.text
    assert stuck.text.count('name="role"') == 2


def test_sending_the_form_twice_adds_nobody_twice(office):
    preview = send(office, pasted="Sam Lee\nSam Lee\nAda King")
    answer(office, preview)
    answer(office, preview)
    assert office.names == ["Sam Lee", "Sam Lee (2)", "Ada King"]
    assert "nothing to add" in send(office, pasted="king, ada\nlee, sam\nlee, sam").text
    assert office.enrol("Sam Lee", "Sam Lee", "Sam Lee") == 1
    assert office.names[-1] == "Sam Lee (3)"


def test_those_who_joined_by_name_become_the_rosters_entries_unless_it_is_unclear(office):
    season = office.season()
    joined = {name: Pupil(season) for name in ("zoe", "lee sam", "Emma", "Ida", "Jan", "Jan B")}
    for name, pupil in joined.items():
        pupil.join(name, is_namesake="on")
    office.enrol("Zoë Abbott", "Sam Lee", "Emma Lund", "Emma Stone", "Jan Berg")
    assert {typed: (p.player.student.name, p.player.student.on_roster) for typed, p in joined.items()} == {
        "zoe": ("Zoë Abbott", True),
        "lee sam": ("Sam Lee", True),
        **{typed: (typed, False) for typed in ("Emma", "Ida", "Jan", "Jan B")},
    }
    assert len(office.names) == 9


def test_a_shorter_list_removes_nobody_and_says_so(office):
    office.enrol("Ada King", "Ben Cole")
    preview = send(office, pasted="Ada King\nCem Aydın")
    assert "1 student on the roster is not in this list" in preview.text
    answer(office, preview)
    assert office.names == ["Ada King", "Ben Cole", "Cem Aydın"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        (dict, "Paste the names, or choose a file"),
        (lambda: upload(b""), "empty"),
        (lambda: upload(b"%PDF-1.7\n"), "PDF"),
        (lambda: upload(b"Ada King\n" * (MAX_BYTES // 6)), "larger than 2 MB"),
        (lambda: {"pasted": "Ada King\n" * (MAX_STUDENTS + 1)}, "more than 2,000"),
        (lambda: {"pasted": "Ada", **upload(b"Ben")}, "not both"),
        (lambda: {"table": "{}", "add": "full"}, "damaged"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_no_file(office, monkeypatch, fields, cause):
    monkeypatch.setattr(tempfile, "_mkstemp_inner", lambda *_: pytest.fail("a temporary file was made"))
    assert cause in send(office, **fields()).text
    assert office.names == []


def test_two_imports_together_stay_within_the_limit(office, monkeypatch):
    monkeypatch.setattr(importing, "MAX_STUDENTS", 2)
    office.enrol("Ada King", "Ben Cole")
    preview = send(office, pasted="Cem Aydın")
    assert "more than 2,000" in answer(office, preview).text
    assert len(office.names) == 2


class TestImportingAgain(TestCase):
    SPELLINGS = ("Sam Lee", "sam lee", "Lee Sam", "Sam", "Sam Lée", "Sam Lee (2)", "Sam " + "Lo" * 28, "Ida")

    @settings(max_examples=30, deadline=None, derandomize=True, database=None)
    @given(st.lists(st.sampled_from(SPELLINGS), min_size=1, max_size=8), st.randoms(use_true_random=False))
    def test_adds_nobody_and_namesakes_stay_apart(self, listed, random):
        office = Office()
        assert office.enrol(*listed) == len(listed)
        assert office.enrol(*random.sample(listed, len(listed))) == 0
        assert len({name.casefold() for name in office.names}) == len(listed)
        assert list(map(names.stem, office.names)) == list(map(names.stem, listed))


def test_unticked_rows_stay_out_even_of_the_longest_list(office):
    preview = send(office, pasted="Ada Ray\n" * (MAX_STUDENTS - 2) + "Nora Hale\nSam Lee")
    offered = preview.context["offered"]
    form = {"table": preview.context["table"].to_json(), "role": "full", "offered": offered}
    again = send(office, **form, keep=offered.split()[:-1])
    assert (again.text.count(" checked>"), "Add 1999 names" in again.text) == (MAX_STUDENTS - 1, True)
    send(office, **form, keep=["1", str(MAX_STUDENTS)], add="full")
    assert office.names == ["Ada Ray", "Sam Lee"]
