import pytest
from django.test import Client
from django.utils.html import escape
from hypothesis import given, settings
from hypothesis import strategies as st

from classrooms.common import codes, names
from classrooms.models import Claim, Player, Seat, Student
from tests.classroom import Desk, Pupil, class_in_play, new_season

pytestmark = [pytest.mark.django_db, pytest.mark.runs_on("postgresql")]
ODD_NAMES = ["Zoë O'Neil", "🐢 Kai 👩‍🔬", "李小龙", "محمد", "<b>Bo</b>", "=1+1", "#1", '"><script>x</script>']


def test_joining_twice_or_typing_the_code_again_gives_the_same_turtle():
    ada = Pupil(new_season(), "Ada")
    assert ada.join(" ADA ").url == ada.path
    assert (Player.objects.count(), Seat.objects.count(), Student.objects.count()) == (1, 1, 1)


def test_codes_have_no_vowel_and_no_two_look_alikes():
    assert not set(codes.ALPHABET) & set("AEIOUY")
    for family in ("O0QD", "I1L", "S5", "Z2", "B8", "G6", "UV"):
        assert len(set(family) & set(codes.ALPHABET)) <= 1
    assert codes.normalised(codes.ALPHABET) == codes.ALPHABET


@pytest.mark.parametrize("typed", ["kd5-2m8", " KD5 2M8 ", "ko5–2m8", "K0S ZMB", "ＫＤ５２Ｍ８"])
def test_a_code_works_however_it_is_typed(typed):
    season = new_season()
    season.code = "KD52M8"
    season.save()
    assert Pupil(season).join("Ada", code=typed).url == "/play/KD52M8/"
    assert 'value="KD52M8"' in Client().get(f"/join/{typed}/").text


def test_a_wrong_code_keeps_the_name_that_was_typed():
    page = Pupil(new_season()).join("Ada", code="XXXXXXX").text
    assert "No season has that code" in page
    assert 'value="Ada"' in page


@pytest.mark.parametrize("name", ["", "   ", "\u200b\u202e", "x" * 61])
def test_a_name_that_is_empty_or_too_long_is_explained(name):
    assert "errorlist" in Pupil(new_season()).join(name).text
    assert not Player.objects.exists()


def test_35_students_join_from_one_address_though_a_third_mistype_first():
    season = new_season()
    for number in range(35):
        pupil = Pupil(season)
        for _ in range(3 * (number % 3 == 0)):
            assert "No season has that code" in pupil.join("Anyone", code="WRONG").text
        assert pupil.join(f"Student {number}").url == pupil.path
    assert len({seat.name for seat in Seat.objects.all()}) == 35


def test_a_browser_that_guesses_codes_is_stopped_and_its_neighbours_are_not():
    season = new_season()
    guesser = Pupil(season)
    assert 429 in {guesser.join("Eve", code=f"WRONG{number}").status_code for number in range(45)}
    Pupil(season, "Ada")


def test_a_takeover_waits_for_the_teacher_who_may_refuse_it():
    desk, sam = class_in_play("Sam")
    other = Pupil(desk.season)
    assert "Is this you?" in other.join("sam").text
    assert other.join("sam", claims="on").url.endswith("/wait/")
    assert other.client.get(other.path).status_code == 302
    desk.press(f"claims/{Claim.objects.get().pk}")
    assert "did not move it" in other.client.get(f"/join/{desk.season.code}/wait/").text
    sam.move()


def test_a_namesake_gets_a_seat_of_their_own_also_when_the_answer_is_sent_twice():
    season = new_season()
    Pupil(season, "Sam")
    other = Pupil(season)
    for _ in range(2):
        assert other.join("Sam", is_namesake="on").url == other.path
    assert [player.real_name for player in Player.objects.all()] == ["Sam", "Sam (2)"]
    assert Student.objects.count() == 2


def test_another_name_on_the_same_device_asks_first():
    ada = Pupil(new_season(), "Ada")
    assert "Who is playing?" in ada.join("Ben").text
    ada.join("Ben", replaces=ada.player.pk)
    assert (ada.player.name, Player.objects.count()) == ("Ben", 2)


def test_a_locked_season_takes_nobody_new_but_lets_its_own_students_back():
    desk, ada = class_in_play("Ada")
    desk.press("lock", on="on")
    assert "locked" in Pupil(desk.season).join("Ben").text
    assert ada.join("Ada").url == ada.path
    assert Pupil(desk.season).join("Ada", claims="on").url.endswith("/wait/")
    desk.press("lock")
    Pupil(desk.season, "Ben")


def test_odd_names_stay_text_on_every_page_and_off_the_projector():
    desk = Desk(new_season({"calls": 4}))
    pupils = [Pupil(desk.season, name) for name in ODD_NAMES]
    desk.press("start")
    pages = [desk.client.get(desk.path).text]
    projector = desk.client.get(f"{desk.path}projector/").text
    desk.finish()
    pages.append(desk.client.get(f"{desk.path}results/").text)
    for name, pupil in zip(ODD_NAMES, pupils, strict=True):
        assert pupil.player.name == name
        own = [pupil.client.get(path).text for path in (pupil.path, f"/join/{desk.season.code}/")]
        dialog = desk.client.get(f"{desk.path}people/{pupil.player.pk}/").text
        for page in [*pages, *own, dialog, Pupil(desk.season).join(name).text]:
            assert f">{escape(name)}<" in page
            assert "<b>Bo" not in page
            assert "<script>x" not in page
        assert f">{escape(name)}<" not in projector


@settings(max_examples=200, derandomize=True, database=None)
@given(st.text(st.characters(), max_size=20))
def test_a_cleaned_name_can_be_stored_and_has_no_stray_space(typed):
    name = names.cleaned(typed)
    assert "\0" not in name.encode().decode()
    assert name == " ".join(name.split())
