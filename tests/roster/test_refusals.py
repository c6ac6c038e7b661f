"""What is no roster gets a message that names the cause, and never becomes students."""

import random
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classrooms.roster.reading import MAX_BYTES, Role, RosterError, Table, load_table, read_roster

SAMPLES = [path.read_bytes() for path in sorted((Path(__file__).parent / "samples").rglob("[a-z]*.*"))]
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=100)


def names(upload):
    return read_roster(load_table(upload)).names


@pytest.mark.parametrize(
    ("upload", "cause"),
    [
        (b"", "empty"),
        (" \n,,\n", "empty"),
        ("First name,Last name\n", "no students below"),
        (b"%PDF-1.7\nAda Ray\n", "PDF"),
        (b"\x89PNG\r\n\x1a\n", "image"),
        (b"\xff\xd8\xff\xe0", "image"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", r"\.xls"),
        (b"\x7fELF\2\1\1", "not a text file"),
        (b"<html>\n<td>Ada Ray</td>", "HTML"),
        (b'[\n{"name": "Ada Ray"}]', "JSON"),
        (b"{\\rtf1 Ada Ray}", "rich text"),
        ("Анна Иванова".encode("cp1251"), "encoding"),
        ("1,2,3\n4.5,6,7e3", "No column holds names"),
        ("S001\nS002\nS003", "No column holds names"),
        ("a@example.org\nb@example.org", "No column holds names"),
        ("ID,Score\n1,7\n2,8", "No column holds names"),
        ("Score\n7\n8", "No column holds names"),
        ("Name\n71\n72", "Row 2.*not look like a name"),
        ("Bird,Count\nRobin,3\nWren,5", "No column is marked"),
        (
            "Dear parents,\nWe will visit the pond on Friday.\nPlease bring boots and a coat.",
            "No column holds",
        ),
        ('Name\n"Ada Ray\nBo Ray', "Row 2 opens a quotation mark"),
        ('Teacher Name:,"Ray, Ada"', "No students were found"),
        ("Name Password\nAda Sunflower", "without a separator"),
        ("Name,Password\nAda Ray,x\nFirst name,Last name\nBo,Ray", "Row 3 starts a second table"),
        ("sourcedId,name,type\n1,North School,school", r"users\.csv"),
    ],
)
def test_the_message_names_the_cause(upload, cause):
    with pytest.raises(RosterError, match=cause):
        names(upload)


def test_two_thousand_students_are_the_limit():
    assert len(names("Ada Ray\n" * 2000)) == 2000
    for count in (2001, 200_000):
        with pytest.raises(RosterError, match="more than 2,000 students"):
            names("Ada Ray\n" * count)


def test_staff_do_not_count_towards_the_limit():
    assert names("Name,Role\nAda Ray,student\n" + "Bo Ray,parent\n" * 2001) == ("Ada Ray",)


def test_two_megabytes_are_the_limit():
    assert names(b"Ada Ray\n".ljust(MAX_BYTES)) == ("Ada Ray",)
    for upload in (b"Ada Ray\n".ljust(MAX_BYTES + 1), "ë" * (MAX_BYTES // 2 + 1)):
        with pytest.raises(RosterError, match="larger than 2 MB"):
            names(upload)


def test_random_bytes_are_never_students():
    dice = random.Random(7)
    for _ in range(300):
        with pytest.raises(RosterError):
            names(dice.choice([b"", b"\xff\xfe", b"PK\3\4"]) + dice.randbytes(dice.randint(200, 2000)))


def check_names_or_our_error(upload, roles=None):
    try:
        table = load_table(upload)
    except RosterError:
        return
    assert Table.from_json(table.to_json()) == table
    try:
        roster = read_roster(table.with_roles(roles[: len(table.columns)]) if roles else table)
    except RosterError:
        return
    assert len(roster.names) + len(roster.skipped) == len(table.rows)
    for name in roster.names:
        assert 0 < len(name) <= 60
        assert name == unicodedata.normalize("NFC", " ".join(name.split()))


WORDS = ["Name", "First", "Last", "Role", "ID", "Student", "Password", "Ada", "Ray", "van", "Jr.", "a@b.c"]
PIECES = st.sampled_from([*WORDS, *',,;\t\n\n\r"  =#1.-(\u0308\u200b', "sep=", "71234"]) | st.characters()


@seeded
@given(st.lists(PIECES, max_size=40).map("".join), st.none() | st.permutations(Role.values))
def test_junk_text_gives_names_or_our_error(text, roles):
    check_names_or_our_error(text, roles)


@seeded
@given(st.sampled_from(SAMPLES), st.integers(0, 6000), st.integers(0, 20), st.binary(max_size=6))
def test_a_damaged_file_gives_names_or_our_error(sample, place, cut, junk):
    place %= len(sample)
    check_names_or_our_error(sample[:place] + junk + sample[place + cut :])
