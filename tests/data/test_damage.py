import gzip

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from classrooms.data.backup import archive
from tests.classroom import new_season
from tests.data.stored import everything

pytestmark = pytest.mark.django_db(transaction=True)
GZIP_HEADER = 10
"""Its date and system say nothing about the data, and no checksum covers them."""


@pytest.fixture
def file(tmp_path):
    new_season()
    call_command("backup", tmp_path / "site.turtles")
    return tmp_path / "site.turtles"


def assert_refused(file, cause):
    before = everything()
    with pytest.raises(CommandError, match=f"^nothing was restored: .*{cause}"):
        call_command("restore", file, replace=True)
    assert everything() == before


def rewrite(file, change=lambda lines: lines, **heading):
    """With a checksum that is right, as a faulty release or an editor might."""
    heading, lines = archive.verified(file).model_copy(update=heading), list(archive.contents(file))
    with file.open("wb") as written:
        archive.write(written, heading, change(lines))


def test_no_changed_byte_or_lost_end_goes_unnoticed(file):
    whole = file.read_bytes()

    @settings(max_examples=150, derandomize=True, deadline=None, database=None)
    @given(st.sampled_from([whole, gzip.decompress(whole).strip()]), st.data())
    def check(good, data):
        at = data.draw(st.integers(GZIP_HEADER, len(good) - 1))
        file.write_bytes(
            good[:at] + data.draw(st.sampled_from([b"", bytes([good[at] ^ 0xFF]) + good[at + 1 :]]))
        )
        with pytest.raises(archive.Unusable):
            archive.verified(file)

    check()


def test_a_file_that_is_no_whole_backup_is_refused_by_name(file, monkeypatch):
    whole = file.read_bytes()
    for content, cause in [
        (b"", "is empty"),
        (b"Ada,Lovelace\n", "not made by `turtles backup`"),
        (b"SQLite format 3\0", "is an SQLite database"),
        (b"PK\x03\x04", "is a zip file"),
        (whole[:-200], "its end is missing"),
        (whole + whole, "checksum"),
        (gzip.decompress(whole).replace(b"Year 8", b"Year 9"), "checksum"),
        (b'{"backup_of":"turtle-seasons","x":' + b"[" * 100_000, "a line can't be read"),
    ]:
        file.write_bytes(content)
        assert_refused(file, cause)
    assert_refused(file.parent, "can't be read")
    assert_refused(file.with_name("missing"), "can't be read")
    monkeypatch.setattr(archive, "LINE_BYTES", 2**20)
    file.write_bytes(gzip.compress(b'{"backup_of":"turtle-seasons"' + b" " * 2**21))
    assert_refused(file, "a line of over 1 MB")


def test_a_backup_from_a_newer_release_says_so(file):
    rewrite(file, migrations=["0001_initial", "9999_future"])
    assert_refused(file, "newer release.*9999_future")
    rewrite(file, format=archive.FORMAT + 1)
    assert_refused(file, "newer release.*format 2")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda lines: [line for line in lines if "Year 8" not in line], "don't fit"),
        (lambda lines: lines[1:], "it lacks"),
    ],
)
def test_rows_that_do_not_belong_together_are_refused(file, change, cause):
    rewrite(file, change)
    assert_refused(file, cause)


def test_a_backup_that_was_unpacked_on_the_way_holds_the_same(file):
    lines = list(archive.contents(file))
    file.write_bytes(b"\xef\xbb\xbf" + gzip.decompress(file.read_bytes()).replace(b"\n", b"\r\n"))
    assert archive.verified(file).format == archive.FORMAT
    assert list(archive.contents(file)) == lines
