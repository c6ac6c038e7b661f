"""Trials with the population model: running them, their words, keeping them and attaching one."""

import csv
import html
import io
import re
from itertools import pairwise, product

import pytest
from django.test import Client

from classrooms.lessons.document import Lesson, built_in
from classrooms.race.lessons.results import graph
from classrooms.race.lessons.trials import BASELINE, MOST_TRIALS, Run, Trend, read
from games.race.population import TABLE, Population
from tests.coursework.work import marking, write
from tests.lessons.classes import go, listed, on_screen, pick, work
from tests.race.sea_lesson import LESSON, in_lesson, run, trials_in
from tests.roster.school import words

pytestmark = pytest.mark.django_db


def test_the_two_controls_give_the_papers_result():
    nests = run(eggs="100", large_juveniles="68", guess="stops")
    nets = run(trials_in(nests), eggs="67", large_juveniles="77", guess="stops")
    assert [trial.run.growth for trial in read(trials_in(nets))] == [0.9651, 1.0025]
    assert "the population shrinks." in words(nests)
    assert "not what you guessed" in words(nests)
    assert "the population grows." in words(nets)
    assert "Your guess was right" in words(nets)
    assert "1980s, with no plastic in it. (Crouse, Crowder & Caswell 1987)" in words(nets)
    assert "1.0025" not in words(nets)
    assert "1.0025, against 0.9452" in words(run(older=True, large_juveniles=" ,77 "))


def test_growth_lines_and_words_agree_from_0_to_1():
    alone = ({stage: n / 50} for stage in TABLE for n in range(51))
    edges = (dict(zip(TABLE, one, strict=True)) for one in product((0, 1), repeat=7))
    around_level = ({"large_juveniles": n / 10_000} for n in range(7640, 7680))
    trends = set()
    for survival in (*alone, *edges, *around_level):
        one = Run(Population.changed(survival).survival)
        trends.add(one.trend)
        shown = float(one.factor)
        assert one.trend == (Trend.SHRINKS if shown < 1 else Trend.GROWS if shown > 1 else Trend.LEVEL)
        drawn = graph([BASELINE, one])
        heights = [-float(point.split(",")[1]) for point in drawn["lines"][1].split()]
        assert all(float(drawn["levels"][-1][0]) <= -y <= float(drawn["levels"][0][0]) for y in heights)
        if not one.meanwhile and one.trend is not Trend.LEVEL:
            way = 1 if one.trend is Trend.GROWS else -1
            # Less than a pixel may go the other way.
            assert min(way * (b - a) for a, b in pairwise(heights)) > -1
            assert way * (one.totals[-1] - 1000) > 0
    assert trends == set(Trend)


def test_a_line_that_goes_against_its_trend_says_so():
    assert "The line rises for some years" in run(eggs="100").text
    assert "976, against 60 with no change. The line falls" in words(run(large_juveniles="77"))
    assert "not yet back at its start" in run(large_juveniles="77").text
    assert "The line" not in run(eggs="50").text + run(large_juveniles="100").text


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        *(
            ({"eggs": bad}, "Eggs and hatchlings: survival is a number from 0 to 1.")
            for bad in ("1.00001", "-0.1", "77", "", "nan", "٠")
        ),
        ({"adults": "0.5"}, "no stage “adults”"),
        ({"eggs": "0.6747"}, "Change a survival first."),
        ({"eggs": "1", "guess": ""}, "Choose your guess first."),
        ({"eggs": "1", "trials": '[{"survival":[2,0,0,0,0,0,0],"guess":"stops"}]'}, "can't be read"),
    ],
)
def test_bad_input_is_refused_in_one_line(sent, cause):
    refusal = run(older=True, **sent)
    assert (refusal.status_code, cause in refusal.text, "\n" in refusal.text) == (400, True, False)


def test_a_trial_that_is_run_again_keeps_its_guess_and_a_full_table_can_be_saved():
    first = trials_in(run(eggs="100", guess="stops"))
    assert trials_in(run(first, eggs="100", guess="shrinks")) == first
    full = ""
    for number in range(MOST_TRIALS):
        full = trials_in(run(full, older=True, **dict.fromkeys(TABLE, f"0.{number:02}11")))
    assert "Remove one first" in run(full, eggs="100").text
    _desk, [ada] = in_lesson(1)
    assert write(ada, "sea-try", trials=full).status_code == 200
    assert write(ada, "sea-try", trials="[1]").status_code == 400


def test_the_download_has_each_year_of_each_trial_beside_the_unchanged_population():
    page = run(older=True, eggs="1")
    file = Client().get(html.unescape(re.search(r'href="([^"]+)" download', page.text)[1]))
    rows = list(csv.DictReader(io.StringIO(file.content.decode("utf-8-sig"))))
    ends = [
        (row["trial"], row["growth"], round(float(row["turtles"]))) for row in rows if row["year"] == "50"
    ]
    assert [len(rows), *(end[:2] for end in ends)] == [102, ("0", "0.9452"), ("1", "0.9651")]
    assert f"after 50 years: {ends[1][2]}, against {ends[0][2]} " in words(page)


def test_trials_reach_the_teacher_and_a_partner_attaches_one_that_is_seen_in_marking():
    desk, [ada] = in_lesson(1)
    ada.add_partner("Zed")
    go(desk, "sea-try")
    both = trials_in(run(trials_in(run(eggs="100")), large_juveniles="77"))
    write(ada, "sea-try", trials=both, finding="Nets")
    assert trials_in(work(ada, "sea-try")) == both
    assert "Eggs and hatchlings 1 0 Large juveniles 1 1" in " ".join(
        re.sub("<[^>]+>", " ", listed(desk, "sea-try")).split()
    )
    pick(desk, "sea-try", ada, "show")
    assert "Large juveniles 77%" in on_screen(desk, "projector/")
    go(desk, "sea-write")
    ada.pass_to("Zed")
    offered = html.unescape(re.search(r'data-attach="([^"]+)"', work(ada, "sea-write").text)[1])
    assert write(ada, "sea-write", claim="Nets", trials=offered).status_code == 200
    paper = marking(desk, "sea-write")
    assert "Large juveniles 77%" in paper
    assert "Eggs and hatchlings 100%" not in paper
    assert "Growth factor: 1.0025" in desk.client.get(f"{desk.path}races/downloads/answers.csv").text


def test_it_works_in_a_lesson_of_the_other_game_with_no_play():
    steps = [step for step in LESSON.to_json()["steps"] if step["kind"] in ("try_it", "write")]
    lesson = Lesson.model_validate({**built_in()["predators"].to_json(), "level": "older", "steps": steps})
    assert lesson.problems() == {}
    desk, [ada] = in_lesson(1, lesson)
    assert work(ada, "sea-try").text.count("data-stage=") == 7
    go(desk, "sea-write")
    assert "no trials yet" in work(ada, "sea-write").text


def test_a_boom_is_said_to_be_the_models_and_a_recovery_is_not():
    assert "endless food and room" in run(eggs="100", large_juveniles="100").text
    assert "endless food and room" not in run(large_juveniles="80").text


def test_trials_alone_are_not_counted_as_writing():
    desk, (ada, ben) = in_lesson(2)
    go(desk, "sea-try")
    for pupil, text in ((ada, ""), (ben, "Nets matter.")):
        assert write(pupil, "sea-try", trials=trials_in(run(eggs="100")), finding=text).status_code == 200
    assert desk.view()["parts"]["counter"] == "1 of 2 have written"
