"""Only UTF-8 can be known for certain, so any other file comes with a warning."""

from itertools import permutations
from pathlib import Path

import pytest
from django.core.management import call_command

from classrooms.roster.reading import RosterError, load_table, read_roster
from classrooms.roster.reading.encoding import text_and_encoding
from tests.roster.school import Office
from tests.roster.test_import import answer, send, upload

SAMPLES = Path(__file__).parent / "samples"
LIST = "Zoë Abbott\nJosé Núñez\nSean O’Neil\n"
WARNING = "check the accents in the names. If any are wrong, save it as CSV UTF-8"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_list_of_one_or_two_names_is_read_rightly(encoding):
    given = ["José", "Zoë", "ZOË", "ÍÑIGO", "Bo", "Åsa Ng", "Noé Peña", "Sean O’Neil"]
    for names in (*permutations(given, 1), *permutations(given, 2)):
        for end in ("", "\r\n"):
            assert read_roster(load_table(("\r\n".join(names) + end).encode(encoding))).names == names


@pytest.mark.parametrize("family", ["差酷锋慌差", "Иванова", "Nguyễn", "علی", "𠮷田"])
@pytest.mark.parametrize("before", [0, 2, 1500])
def test_valid_utf_8_is_utf_8(family, before):
    rows = f"Bo,Ray,{'x' * 200}\n" * before
    table = load_table(f"First name,Last name,Notes\n{rows}Ada,{family},".encode())
    assert (read_roster(table).names[-1], table.not_utf8) == (f"Ada {family}", False)


def test_the_ctrl_z_of_old_programs_changes_nothing():
    assert read_roster(load_table("Zoë Ray\r\n\x1a".encode("cp1252"))).names == ("Zoë Ray",)


def test_a_file_that_ends_within_a_letter_is_refused():
    with pytest.raises(RosterError, match="encoding can't be read"):
        load_table("Zoë\nJosé".encode()[:-1])


@pytest.mark.parametrize(
    "text", [LIST, "Søren Sæther\nBo Ng", "Renée Lefèvre", "Jürgen Gößmann\r\nÅsa Ray\r\n"]
)
def test_a_short_windows_list_is_read_rightly(text):
    assert text_and_encoding(text.encode("cp1252")) == (text, "cp1252")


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
