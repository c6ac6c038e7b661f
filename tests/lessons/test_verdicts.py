"""What stands under a chart when a result is backwards, unclear or empty. The results are written by hand."""

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from classrooms.common.charts import drawing
from classrooms.coursework.steps import Scope
from classrooms.home_range.lessons.evidence import Evidence, Sample
from classrooms.home_range.review.rows import Row
from games.home_range.turtle import End
from tests.lessons.classes import NAMES, UNIT, go, in_lesson, play, work
from tests.roster.school import words

pytestmark = pytest.mark.django_db
SHY, BOLD = 2, 8
LIVED = Row(end=End.SURVIVED, judged=True, calls=4, last_call=4, moves=4, eggs=4, boldness=5)
DIED = LIVED._replace(end=End.PREDATOR)


def of(key, rows):
    season = in_lesson(key, ())[0].season
    # The shuffles are seeded by it.
    plan = season.worlds.first().plan
    season.worlds.filter(leg=1, label="control").update(plan={**plan, "play_seed": "fixed"})
    return Evidence(season, Sample(Scope.CLASS, tuple(row._replace(turtle=n) for n, row in enumerate(rows))))


def said(evidence, chart):
    verdict = evidence.verdict(chart)
    kinds = "backwards", "unclear", "too few", "Nobody laid", "No turtle", "more than chance", "be chance"
    return [kind for kind in kinds if kind in verdict.text], verdict.needs_more


def crossed(trapped):
    """For each student, how often they were trapped without the road and with it."""
    return [
        LIVED._replace(turtle_name=str(n), world=world, leg=1 + (n + side) % 2, times_trapped=own[side])
        for n, own in enumerate(trapped)
        for side, world in enumerate(("control", "changed"))
    ]


@pytest.mark.parametrize(
    ("trapped", "gap", "chance"),
    [
        ([(0, 2)] * 12, ([], False), (["more than chance"], False)),
        ([(2, 0)] * 12, (["backwards"], True), (["backwards", "more than chance"], True)),
        ([(0, 2), (0, 2), (2, 1), (2, 1)] * 3, (["unclear"], True), (["be chance"], True)),
        ([(0, 2)] * 6, (["too few"], True), (["too few"], True)),
    ],
)
def test_a_fair_test(trapped, gap, chance):
    evidence = of("road", crossed(trapped))
    assert (said(evidence, "gap"), said(evidence, "chance")) == (gap, chance)
    count = evidence.chart("chance").rows[2][1]
    assert (f"in {count} of them" in evidence.verdict("chance").text) is (len(trapped) > 6)


@pytest.mark.parametrize(
    ("shy", "bold", "expected"),
    [
        ([0, 0, 0, 1, 0], [2, 3, 2, 3, 2], ([], False)),
        ([2, 3, 2, 3, 2], [0, 0, 0, 1, 0], (["backwards"], True)),
        ([0, 2, 0, 1, 0], [0, 3, 0, 1, 0], (["unclear"], True)),
        ([0, 0], [2, 2], (["too few"], True)),
        ([0] * 5, [0] * 5, (["No turtle"], True)),
    ],
)
def test_predators(shy, bold, expected):
    lost = [(SHY, lives) for lives in shy] + [(BOLD, lives) for lives in bold]
    rows = [LIVED._replace(boldness=own, lives_lost_to_predators=lives) for own, lives in lost]
    assert said(of("predators", rows), "attacks") == expected


@pytest.mark.parametrize(
    ("better", "rest", "expected"),
    [(9, 1, ([], False)), (1, 9, (["backwards"], True)), (6, 5, (["unclear"], True))],
)
def test_home_ranges(better, rest, expected):
    ranges = [(3.0, n < better) for n in range(10)] + [(2.0, n < rest) for n in range(10)]
    rows = [(LIVED if lived else DIED)._replace(mixing=mixed) for mixed, lived in ranges]
    assert said(of("build", rows), "mixing") == expected


@pytest.mark.parametrize(
    ("hunted", "laid", "expected"),
    [
        (3, True, ([], False)),
        (7, True, (["backwards"], True)),
        (5, True, (["unclear"], True)),
        (3, False, (["Nobody laid"], True)),
    ],
)
def test_generations(hunted, laid, expected):
    parents = [LIVED._replace(young=1), LIVED._replace(world="changed", young=1, population_laid=laid)]
    young = [Row(leg=2, boldness=5, parent=0), Row(leg=2, world="changed", boldness=hunted, parent=1)]
    assert said(of("generations", parents + young), "boldness") == expected


def test_when_none_survived_the_axis_still_runs_from_none_to_all(monkeypatch):
    evidence, limits = of("predators", [DIED._replace(boldness=SHY), DIED._replace(boldness=BOLD)]), []
    monkeypatch.setattr(
        FigureCanvasAgg,
        "print_figure",
        lambda canvas, *_, **__: limits.extend(canvas.figure.axes[0].get_ylim()),
    )
    drawing.image(shape := evidence.chart("survived").shape, "", "")
    assert limits == [0, 1.1]
    assert [name for name, _share in shape.bars] == ["Shy (0 of 1)", "Bold (0 of 1)"]
    assert said(evidence, "survived") == (["No turtle"], True)


def test_students_and_the_projector_get_the_verdict_and_the_offer():
    desk, pupils = in_lesson()
    play(desk, pupils)
    go(desk, "road-chance")
    for page in (work(pupils[0], "road-chance"), desk.client.get(f"{desk.path}steps/road-chance/")):
        assert "too few students to shuffle" in words(page)
        assert "Look at 20 computer classes." in words(page)


def test_a_change_that_moves_no_odds_says_so():
    desk, pupils = in_lesson(names=NAMES[:2], calls=4, lives=3)
    play(desk, pupils)
    step = next(one for one in UNIT["road"].steps if one.shows == ("gains",))
    go(desk, step.id)
    assert "leaves every tile" in work(pupils[0], step.id).text
    assert work(pupils[0], step.id, "?image=gains").status_code == 200
