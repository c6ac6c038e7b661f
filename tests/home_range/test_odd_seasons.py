"""Empty, lonely, deadly and unfinished seasons read sensibly, and only the class is counted."""

import pytest

from classrooms.coursework import seasons
from classrooms.live import seating
from classrooms.race import RACE
from tests.classroom import Desk, Pupil, new_season
from tests.home_range.known import (
    ROWS,
    SCRIPTS,
    drawn_season,
    known_season,
    plain,
    play_alone,
    review,
    rows_of,
    table_after,
    totals,
)

pytestmark = pytest.mark.django_db
PAGES = ["", "turtles/", "compare/", "answers/", "downloads/"]
FILES = ["turtles.csv", "moves.csv", "answers.csv", "workbook.xlsx"]


def read_everything(desk):
    """The words of each page, once every page and file has answered."""
    for name in FILES:
        review(desk, f"downloads/{name}")
    assert desk.client.get(f"{desk.path}results/").status_code == 200
    return {path: plain(review(desk, path).text) for path in PAGES}


def test_a_season_that_nobody_joined():
    desk = Desk(new_season())
    assert "The review opens when this season is over." in read_everything(desk)[""]
    desk.press("end")
    pages = read_everything(desk)
    assert all("No student has finished this season." in pages[path] for path in PAGES[:2])
    assert rows_of(review(desk, "downloads/turtles.csv").content) == []
    assert desk.client.get(f"{desk.path}review/charts/survival.png").status_code == 404


def test_a_season_that_ended_before_its_first_call():
    desk, pupils = known_season(rounds=0, scripts={"Zoë": "b2"})
    desk.press("end")
    assert "None of these turtles answered a call" in read_everything(desk)[""]
    assert "nothing to look back on" in pupils["Zoë"].client.get(f"/play/{desk.season.code}/debrief/").text


def test_one_student():
    desk, _pupils = known_season(scripts={"Zoë": SCRIPTS["Zoë"]})
    assert "1 turtle set out 1 survived 0 died 4 eggs laid" in read_everything(desk)[""]
    assert table_after(review(desk).text, 'data-chart="survival"')[-1][5:7] == ["100%", "21% to 100%"]


def test_all_dead():
    desk, _pupils = known_season(scripts={name: SCRIPTS[name] for name in ("=Ben", "Fay")})
    pages = read_everything(desk)
    assert "0 survived 2 died" in pages[""]
    assert "No turtle made it this time." in pages[""]
    assert [row[5] for row in table_after(review(desk).text, 'data-chart="survival"')] == ["50%", "0%"]
    assert review(desk, "charts/survival.png").content.startswith(b"\x89PNG")


def test_ended_early_is_censored_and_not_dead():
    desk, _pupils = known_season(rounds=2)
    desk.press("end")
    pages, summary = read_everything(desk), review(desk).text
    assert totals(summary) == {"turtles": 6, "stopped": 4, "died": 2, "eggs": 16}
    assert "The season was ended early." in pages[""]
    assert table_after(summary, 'data-chart="survival"')[-1][2:6] == ["5", "1", "4", "67%"]
    assert "No verdict" in pages["compare/"]
    assert "best play would save" not in pages["turtles/"]


def test_bots_latecomers_hatchlings_and_the_teacher_stay_out():
    desk, pupils = known_season(rounds=-1, scripts={"Zoë": "", "Fay": ""})
    season, zoe, fay = desk.season, pupils["Zoë"], pupils["Fay"]
    seating.add_computers(season.pk, 3)
    Pupil(season, "Teacher", desk.client)
    zoe.send("settle:b2")
    fay.send("settle:c2")
    desk.next_call()
    desk.next_call()
    fay.press("hatch")
    for newcomer in (fay, Pupil(season, "Late")):
        assert newcomer.send("settle:b2").status_code == 200
    desk.finish()

    assert totals(review(desk).text)["turtles"] == 2
    assert table_after(review(desk).text, 'data-chart="survival"')[0][2:4] == ["2", "1"]
    assert len(table_after(review(desk, "turtles/").text, 'id="uncounted"')) == 3
    bots = review(desk, "?group=computers").text
    assert totals(bots)["turtles"] == 3
    assert "These are bots, not students." in bots
    rows = rows_of(review(desk, "downloads/turtles.csv").content)
    assert {(row["role"], row["group"]) for row in rows} == {
        ("student", "class"),
        ("computer", "computers"),
        *((role, "uncounted") for role in ("teacher", "hatchling", "late")),
    }
    for row in rows:
        assert "data-verdict" in review(desk, f"turtles/{row['turtle']}/").text


def test_an_absentee_who_catches_up_is_kept_apart():
    desk, _pupils = known_season()
    play_alone(desk.season, "Gus", SCRIPTS["Zoë"], catches_up="on")
    assert totals(review(desk).text)["turtles"] == 6
    assert totals(review(desk, "?group=caught_up").text) == {
        "turtles": 1,
        "survived": 1,
        "died": 0,
        "eggs": 4,
    }


def test_at_their_own_pace_first_tries_count_and_the_unfinished_are_named():
    season = drawn_season(ROWS, "FMRB", {"lives": 1}, pace="own", more_tries=True)
    desk, fay = Desk(season), play_alone(season, "Fay", SCRIPTS["Fay"])
    fay.press("again")
    for move in f"settle:{SCRIPTS['Zoë']}".split():
        fay.send(move)
    play_alone(season, "Zoë", SCRIPTS["Zoë"])
    play_alone(season, "Eva", "c1 step:b1")
    assert "1 student has not finished" in read_everything(desk)[""]
    assert totals(review(desk).text) == {"turtles": 2, "survived": 1, "died": 1, "eggs": 4}

    desk.press("end")
    assert "has not finished" not in read_everything(desk)[""]
    curve = table_after(review(desk).text, 'data-chart="survival"')
    assert [row[2:5] for row in curve[:2]] == [["3", "1", "1"], ["1", "0", "0"]]
    assert len(review(desk, "downloads/solo-records.jsonl").content.splitlines()) == 4


def test_a_race_has_its_own_review_and_none_of_these_pages():
    home = known_season(scripts={"Zoë": SCRIPTS["Zoë"]})[0].season
    race = seasons.create(home.classroom, RACE, {}, "race", "race", table_size=4)
    desk, pupil = Desk(race), Pupil(race, "Ada")
    Pupil(race, "Ben")
    desk.press("start")
    desk.press("end")
    assert desk.client.get(f"{desk.path}review/", follow=True).resolver_match.url_name == "race-review"
    others = [
        "turtles/1/",
        "turtles/1/map.png",
        "replay/frame/?call=0",
        "charts/map.png",
        "downloads/moves.csv",
    ]
    for path in {*PAGES, *others, "lab/", "../results/"} - {"", "answers/"}:
        assert desk.client.get(f"{desk.path}review/{path}".replace("review/../", "")).status_code == 404, path
    for path in ("debrief/", "debrief/map.png", "lab/"):
        assert pupil.client.get(pupil.path + path).status_code == 404, path
    compared = desk.client.get(
        f"/teach/classes/{race.classroom_id}/compare/?with={race.code}&with={home.code}"
    )
    assert compared.context["chosen"] == [home]


def test_a_rehearsals_review_opens_with_its_computer_turtles():
    desk = Desk(new_season())
    seating.add_computers(desk.season.pk, 3)
    desk.press("start")
    desk.finish()
    assert totals(review(desk).text)["turtles"] == 3
    assert "?group=class" in review(desk).text
