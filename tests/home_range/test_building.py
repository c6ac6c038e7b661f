import pytest

from games.home_range.design import to_draft
from tests.classroom import Desk, Pupil, assert_replays, new_season, state_of

pytestmark = [pytest.mark.django_db, pytest.mark.runs_on("postgresql"), pytest.mark.quick]


def draft(picture):
    return "".join(row.ljust(10, ".") for row in picture.split()).ljust(80, ".")


GOOD = draft("FRBMF BMFRB FRBMR BMFRM")


def building(names="Ada Ben", **details):
    desk = Desk(new_season({"mode": "build", "lives": 5, "calls": 4}, **details))
    pupils = [Pupil(desk.season, name) for name in names.split()]
    desk.press("start")
    return desk, *pupils


@pytest.mark.parametrize(
    ("picture", "words"),
    [
        ("FRBMF BMFRB FRBMR BMFR..M", "tile on g4 touches no other"),
        ("FRBMF BMFRB FRBMR", "Still to lay: 5"),
        ("FFFFFF", "five tiles of each"),
        ("XYZ", "could not be read"),
    ],
)
def test_an_illegal_layout_says_what_is_wrong(picture, words):
    _, ada, _ = building()
    assert words in ada.send("settle:a1", draft=draft(picture)).text


def test_a_draft_is_kept_but_is_no_choice_and_is_completed_when_placing_closes():
    desk, ada, ben = building()
    ada.send("", draft=draft("FRB"))
    ben.send("settle:b2", draft=GOOD)
    assert (ada.marks["draft"], ada.marks["phase"]) == (draft("FRB"), "place")
    assert "#tF" in desk.view()["parts"]["gallery"]
    assert "#tF" not in desk.view("projector/")["parts"]["gallery"]
    desk.next_call()
    home = state_of(desk.season).turtles[1].design
    assert (to_draft(home)[:3], len(home.tiles)) == ("FRB", 20)
    assert desk.view("projector/")["parts"]["gallery"].count("#me") == 2
    assert_replays(desk.season)


def test_a_latecomers_draft_outlives_the_call():
    desk, _ = building("Ada")
    desk.next_call()
    late = Pupil(desk.season, "Lee")
    late.send("", draft=draft("FRB"))
    desk.next_call()
    assert late.marks["draft"] == draft("FRB")
    late.send("settle:b2", draft=GOOD)
    assert late.marks["at"] == "b2"
    assert "Lee" in desk.view()["parts"]["awaited"]


def test_a_student_finds_their_last_design_in_the_next_season_on_any_device():
    desk, ada = building("Ada")
    ada.send("settle:b2", draft=GOOD)
    _, again, other = building("ada Ben", classroom=desk.season.classroom)
    assert again.client.get(f"{again.path}last-design/").json() == {"draft": GOOD}
    assert other.client.get(f"{other.path}last-design/").json() == {"draft": ""}
