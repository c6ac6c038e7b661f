"""Only UTF-8 can be known for certain, so any other file comes with a warning."""

from pathlib import Path

import pytest
from django.core.management import call_command

from classrooms.roster.reading import load_table, read_roster
from classrooms.roster.reading.encoding import decode
from tests.classes.school import Office
from tests.classes.test_import import answer, send, upload

SAMPLES = Path(__file__).parent / "samples"
LIST = "Zoë Abbott\nJosé Núñez\nSean O’Neil\n"
WARNING = "check the accents in the names. If any are wrong, save it as CSV UTF-8"


@pytest.mark.parametrize(
    "text", [LIST, "Søren Sæther\nBo Ng", "Renée Lefèvre", "Jürgen Gößmann\r\nÅsa Ray\r\n"]
)
def test_a_short_windows_list_is_read_rightly(text):
    assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize("given", [LIST, LIST.encode(), LIST.encode("utf-8-sig"), b"Ada Ray\nBo Ray\n"])
def test_utf_8_and_pasted_text_raise_no_doubt(given):
    assert load_table(given).doubt_about_accents == ""


@pytest.mark.django_db
@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "mac-roman"])
def test_the_preview_of_another_encoding_warns_also_after_a_change_of_columns(encoding):
    office = Office()
    preview = send(office, **upload(LIST.encode(encoding)))
    assert WARNING in preview.text
    assert WARNING in answer(office, preview, roles=["given"], add=False).text


def test_the_command_warns_beside_the_names(capsys):
    call_command("roster", sample := SAMPLES / "excel-windows-1252.csv")
    printed = capsys.readouterr()
    assert WARNING in printed.err
    assert tuple(printed.out.splitlines()) == read_roster(load_table(sample.read_bytes())).names
