import random
import struct
import zlib
from datetime import timedelta
from io import BytesIO

import pillow_heif
import pytest
from django.template.loader import render_to_string
from django.test import Client
from django.utils import timezone
from PIL import ExifTags, Image, ImageCms

from classrooms.common import web_links
from classrooms.common.refusals import Malformed
from classrooms.data import housekeeping
from classrooms.data.privacy import deleting
from classrooms.lessons import pacing
from classrooms.lessons.document import Lesson
from classrooms.lessons.library import pictures, shelf, shrinking
from classrooms.models import Player
from classrooms.models.lessons import LessonPicture
from tests.classroom import Desk, Pupil, new_season
from tests.lessons.classes import on_screen
from tests.lessons.library.shelves import ASKED, Shelf, address_of, file_of, photo, saved, with_a_picture

pytestmark = pytest.mark.django_db
RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)


def kept(content):
    return Image.open(BytesIO(shrinking.shrunk(content)))


def near(colour):
    return pytest.approx(colour, abs=12)


@pytest.mark.parametrize("kind", ["JPEG", "MPO", "HEIF", "AVIF", "WEBP", "PNG"])
def test_a_phone_that_was_held_upright_gives_an_upright_picture_that_tells_nothing_else(kind):
    pillow_heif.register_heif_opener()
    sensor, exif = Image.new("RGB", (160, 120), BLUE), Image.Exif()
    sensor.paste(RED, (0, 0, 80, 120))
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Model] = 6, "Secret phone"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSMapDatum: "Secret home"}
    more = {"save_all": True, "append_images": [sensor.convert("L")]} if kind == "MPO" else {}
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    given = saved(sensor, kind, exif=exif.tobytes(), comment=b"Secret words", icc_profile=profile, **more)
    assert (Image.open(BytesIO(given)).format, b"Secret" in given) == (kind, True)

    picture = kept(given + b"Secret tail" * (kind == "JPEG"))
    assert (picture.format, picture.size) == ("JPEG", (120, 160))
    assert (picture.getpixel((60, 20)), picture.getpixel((60, 140))) == (near(RED), near(BLUE))
    assert [marker for marker, _content in picture.applist] == ["APP0"]
    assert b"Secret" not in shrinking.shrunk(given)


def test_a_large_and_grainy_photo_is_taken_and_comes_out_small():
    grain = Image.frombytes("RGB", (1000, 750), random.Random(1).randbytes(2_250_000))
    given = saved(grain.resize((4032, 3024), Image.Resampling.NEAREST), quality=95)
    assert len(given) > 8 * 2**20
    shelf = Shelf()
    shown = shelf.client.get(shelf.upload(given).json()["address"])
    assert (shown["Content-Type"], len(shown.content) <= 150 * 2**10) == ("image/jpeg", True)
    assert "private" in shown["Cache-Control"]
    assert Image.open(BytesIO(shown.content)).width > 600


@pytest.mark.parametrize(
    ("given", "colour"),
    [
        (saved(Image.new("RGBA", (9, 9), (0, 0, 0, 0)), "PNG"), WHITE),
        (saved(Image.new("LA", (9, 9), (0, 0)), "PNG"), WHITE),
        (saved(Image.new("P", (9, 9)), "GIF", transparency=0), WHITE),
        (saved(Image.new("I;16", (9, 9), 32896), "PNG"), (128, 128, 128)),
        (saved(Image.new("CMYK", (9, 9), (0, 255, 255, 0))), RED),
        (saved(Image.new("RGB", (9, 9), RED), icc_profile=b"broken"), RED),
        (saved(Image.new("1", (3000, 1), 1), "PNG"), WHITE),
    ],
    ids=["clear", "clear grey", "clear GIF", "deep grey", "for print", "bad profile", "a sliver"],
)
def test_a_diagram_keeps_its_look(given, colour):
    assert kept(given).getpixel((0, 0)) == near(colour)


def png_that_claims(width, height):
    given = saved(Image.new("1", (1, 1)), "PNG")
    head = b"IHDR" + struct.pack(">II", width, height) + given[24:29]
    return given[:12] + head + struct.pack(">I", zlib.crc32(head)) + given[33:]


@pytest.mark.parametrize(
    ("given", "said"),
    [
        (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "no picture that we take"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "no picture that we take"),
        (saved(Image.linear_gradient("L"))[:-900], "damaged"),
        (png_that_claims(5001, 5000), "too many pixels"),
        (png_that_claims(10_000, 10_000), "too many pixels"),
        (png_that_claims(60_000, 60_000), "too many pixels"),
        (b"", "no picture"),
    ],
    ids=["SVG", "EPS", "cut off", "25 million", "100 million", "billions", "empty"],
)
def test_what_is_no_picture_is_refused_by_its_cause(given, said):
    answer = Shelf().upload(given)
    assert (answer.status_code, said in answer.text, LessonPicture.objects.count()) == (400, True, 0)


def test_the_field_warns_at_the_size_that_the_server_refuses():
    with pytest.raises(Malformed) as refusal:
        shrinking.shrunk(photo().ljust(shrinking.MOST_BYTES + 1))
    field = render_to_string("lessons/library/picture_field.html")
    assert f'data-most-bytes="{shrinking.MOST_BYTES}" data-too-large="{refusal.value}"' in field


def test_a_teachers_pictures_have_a_limit_which_deleting_a_lesson_frees(monkeypatch):
    mine, theirs = Shelf(), Shelf()
    own = mine.imported(with_a_picture())
    theirs.imported(with_a_picture({**ASKED, "id": "more"}))
    monkeypatch.setattr(pictures, "MOST_BYTES_IN_ALL", pictures.bytes_of(mine.teacher) + 99)
    for refused in (mine.upload(photo()), mine.send(with_a_picture())):
        assert (refused.status_code, "Your pictures fill" in refused.text) == (409, True)
    assert "no room" in mine.press(own, "share", username=theirs.teacher.username).text
    assert (mine.teacher.lessons.count(), theirs.teacher.lessons.count()) == (1, 1)
    mine.press(own, "delete")
    assert mine.upload(photo()).status_code == 200


def test_a_picture_is_on_each_screen_and_on_paper_for_those_of_its_lesson_alone():
    mine = Shelf()
    own = mine.imported(with_a_picture())
    desk, address = Desk(mine.taught(own)), address_of(own)
    ada, ben = Pupil(desk.season, "Ada"), Pupil(desk.season, "Ben")
    papers = mine.get(own, "paper/").text, desk.client.get(f"{desk.path}worksheet/").text
    for page in (ada.text, on_screen(desk), on_screen(desk, "projector/"), *papers):
        assert f'<img src="{address}" alt="A green pond">' in page
    assert f"{desk.path}worksheet/" in desk.client.get(f"{desk.path}paper/").text

    Player.objects.filter(pk=ben.player.pk).update(removed=True)
    next_door = Pupil(new_season(classroom=desk.season.classroom), "Cem")
    asking = (ada.client, desk.client, ben.client, next_door.client, Shelf().client, Client())
    assert [client.get(address).status_code for client in asking] == [200, 200, 404, 404, 404, 404]


def days_pass():
    LessonPicture.objects.update(touched_at=timezone.now() - timedelta(days=2))
    housekeeping.sweep()


def test_a_picture_lasts_as_long_as_a_lesson_or_a_season_has_it_and_no_longer():
    mine = Shelf()
    own = mine.imported(with_a_picture())
    ada = Pupil(season := mine.taught(own), "Ada")
    assert mine.press(own, "delete").status_code == 302
    days_pass()
    assert ada.client.get(address_of(own)).status_code == 200
    deleting.delete_season(season.classroom, season)
    days_pass()
    assert not LessonPicture.objects.exists()


def test_one_that_is_added_or_taken_off_is_spared_for_a_while():
    mine = Shelf()
    own = mine.imported(with_a_picture())
    season = mine.taught(own)
    days_pass()
    shelf.save(own, {**own.document, "steps": [ASKED]}, own.revision)
    late = {**ASKED, "picture": mine.upload(photo("red")).json()["picture"]}
    pacing.change(season.pk, Lesson.model_validate({**own.document, "steps": [late]}))
    mine.upload(photo("blue"))
    housekeeping.sweep()
    assert LessonPicture.objects.count() == 3
    days_pass()
    assert [f"own/{one.name}.jpg" for one in LessonPicture.objects.all()] == [late["picture"]]


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" HTTP://Example.org/a b?c=1 ", "http://example.org/a%20b?c=1"),
        ("www.example.org/turtles", "https://www.example.org/turtles"),
        ("example.org:8080", "https://example.org:8080/"),
        ("http://intranet/pond", "http://intranet/pond"),
        *((bad, None) for bad in ("javascript:alert(1)", "java\nscript:a.b", "data:text/html,a", "/teach/")),
        *((bad, None) for bad in ("ftp://example.org", "https://school.org@example.org", "https://", "htt")),
    ],
)
def test_a_link_is_a_web_address_or_nothing(typed, address):
    link = web_links.read(typed)
    assert (link and link.address) == address


def test_a_link_shows_where_it_leads_and_a_bad_one_is_a_problem_that_no_page_follows():
    mine = Shelf()
    good = mine.imported(file_of({**ASKED, "link": "example.org/pond", "link_text": "Watch <this>"}))
    shown = Pupil(mine.taught(good), "Ada").text
    assert '<a href="https://example.org/pond" target="_blank" rel="noopener noreferrer">' in shown
    assert ("Watch &lt;this&gt;" in shown, ">example.org<" in shown) == (True, True)
    assert ">https://example.org/pond<" in mine.get(good, "paper/").text

    bad = mine.imported(file_of({**ASKED, "link": "javascript:alert(1)"}))
    assert "The link must be a web address" in mine.get(bad).text
    assert "javascript:" not in Pupil(mine.taught(bad), "Ada").text + mine.get(bad, "paper/").text
