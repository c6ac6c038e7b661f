"""The class's charts mark each student's own turtles, over one image."""

import io
import re

import pytest
from PIL import Image

from classrooms.common.charts import drawing, images
from classrooms.common.sharing import Shared
from classrooms.coursework.evidence import evidence_of
from classrooms.home_range.lessons import mine
from tests.lessons.classes import NAMES, UNIT, go, in_lesson, play, work

pytestmark = pytest.mark.django_db


def writing(key):
    desk, pupils = in_lesson(key, NAMES)
    play(desk, pupils)
    go(desk, f"{key}-write")
    return desk, pupils


def seats_of(pupil):
    return set(pupil.player.team_seats.values_list("number", flat=True))


@pytest.mark.parametrize("key", ["build", "road", "predators"])
def test_every_chart_of_turtles_has_a_place_for_mine(key):
    desk, pupils = writing(key)
    evidence = evidence_of(desk.season)
    for name in {name for step in UNIT[key].steps for name in step.shows} - {"chance"}:
        chart, each = evidence.chart(name), [mine.in_chart(evidence, name, seats_of(one)) for one in pupils]
        # Build's map is of one student's range.
        assert sum(map(bool, each)) == (1 if (key, name) == ("build", "map") else len(pupils)), name
        places = (chart.shape.spots() if chart.board else images.drawn(chart.shape).spots).by_key
        assert {own.spot for found in each for own in found} <= set(places), name
    assert all("Mine:" in work(one, f"{key}-write").text for one in pupils)


def test_the_family_tree_is_drawn_once_and_each_ring_lies_on_a_turtle_of_ones_own(monkeypatch):
    desk, pupils = writing("generations")
    drawn, draw = [], drawing.image
    monkeypatch.setattr(images, "_images", Shared(8))
    monkeypatch.setattr(drawing, "image", lambda *given: drawn.append(given) or draw(*given))
    rows, centres = {row.turtle: row for row in evidence_of(desk.season).turtles}, set()
    png = Image.open(io.BytesIO(work(pupils[0], "generations-write", "?image=tree").content)).convert("RGB")
    for pupil in pupils:
        rings = work(pupil, "generations-write", "?image=tree&mine").text
        assert f'viewBox="0 0 {png.width} {png.height}"' in rings
        found = list(dict.fromkeys(re.findall(r'cx="([\d.]+)" cy="([\d.]+)"', rings)))
        own = [rows[seat] for seat in sorted(seats_of(pupil))]
        assert len(found) == len(own) > 1
        for (x, y), row in zip(found, own, strict=True):
            # Beside its figure: a turtle with young has its population's colour, and any other is white.
            fill = {"control": (143, 180, 214), "changed": (240, 168, 104)}[row.world]
            assert png.getpixel((float(x) - 14, float(y))) == (fill if row.young else (255, 255, 255))
        centres |= set(found)
    assert len(centres) == sum(len(seats_of(one)) for one in pupils)
    assert len(drawn) == 1

    evidence = evidence_of(desk.season)
    last = max(row.leg for row in rows.values())
    living = {row.founder for row in rows.values() if row.leg == last}
    for seat in (seat for seat, row in rows.items() if row.leg == 1):
        [told] = mine.in_chart(evidence, "tree", [seat])
        assert ("its line goes on" in told.words) is (seat in living)
        [bold] = mine.in_chart(evidence, "boldness", [seat])
        assert bold.spot in images.drawn(evidence.chart("boldness").shape).spots.by_key
