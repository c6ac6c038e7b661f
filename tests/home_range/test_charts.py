import re

import pytest
from django.utils.translation import trans_real
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

from bench.review import played_season
from classrooms.common.charts import images
from classrooms.common.sharing import Shared
from classrooms.live import language
from tests.classroom import Desk, new_teacher
from tests.home_range.known import plain, review, table_after

pytestmark = pytest.mark.django_db
SETTLE = {"calls": 8, "lives": 2, "road": True, "foxes": 2, "events": ["wildfire", "new_road"]}
BUILD = {"mode": "build", "calls": 8, "lives": 1, "events": ["drought", "spring_rain"]}


def class_of(size, rules):
    return Desk(played_season(new_teacher().classrooms.create(name="8b"), rules, size))


@pytest.fixture
def drawn(monkeypatch):
    """The texts of each figure, which is never painted. Dutch is stood in for by capitals."""
    figures, translate = [], trans_real.DjangoTranslation.gettext

    def keep(canvas, file, **options):
        figures.append([text.get_text() for text in canvas.figure.findobj(Text) if text.get_visible()])

    def capitals(catalogue, message):
        if catalogue.language() != "nl":
            return translate(catalogue, message)
        return re.sub(r"%\(\w+\)\w|(.)", lambda found: found[0].upper() if found[1] else found[0], message)

    monkeypatch.setattr(FigureCanvasAgg, "print_figure", keep)
    monkeypatch.setattr(trans_real.DjangoTranslation, "gettext", capitals)
    monkeypatch.setattr(images, "_images", Shared(64))
    # It would keep the capitals for later tests, and has real Dutch from earlier ones.
    monkeypatch.setattr(language, "_translated", language._translated.__wrapped__)
    return figures


@pytest.mark.parametrize(("rules", "own"), [(SETTLE, "odds"), (BUILD, "mixing")])
def test_every_chart_has_a_table_and_an_image_in_the_viewers_language(rules, own, drawn):
    desk = class_of(6, rules)
    pages = "".join(review(desk, path).text for path in ("", "turtles/", "turtles/1/"))
    charts = re.findall(r'data-chart="(\w+)"(.*?)</section>', pages, re.S)
    assert {name for name, _markup in charts} >= {
        "survival",
        *["temperament"] * (rules is SETTLE),
        "causes",
        "eggs",
        "map",
        "calls",
        own,
    }
    assert all(table_after(markup, "As a table") for _name, markup in charts)

    links = {re.search(r'href="(\S+)&amp;download"', markup)[1] for _name, markup in charts}
    review(desk, "charts/survival.png?download")
    assert {"How many were still alive?", "Turtles still alive", "Call"} < set(drawn[-1])
    drawn.clear()
    for link in links:
        assert link.endswith("&amp;language=en")
        image = desk.client.get(f"{link.removesuffix('&amp;language=en')}&language=nl&download")
        assert image["Content-Disposition"].startswith("attachment")
    assert len(drawn) == len(links)
    words = " ".join(text for figure in drawn for text in figure)
    for name in desk.season.matches.get().seats.values_list("name", flat=True):
        words = words.replace(name, "")
    assert "TURTLES STILL ALIVE" in words
    assert "F = FOOD" in " ".join(words.split())
    assert re.findall(r"[a-z]{2,}", words) == []


def test_events_are_marked_on_the_curve(drawn):
    desk = class_of(6, SETTLE)
    marked = {
        row[1]: int(row[0]) for row in table_after(review(desk).text, 'data-chart="survival"') if row[1]
    }
    calls = desk.season.first_world.plan["event_calls"]
    assert marked == {"Wildfire": calls["wildfire"], "New road": calls["new_road"]}
    review(desk, "charts/survival.png")
    assert set(marked) < set(drawn[-1])


def test_home_ranges_are_ranked_and_mixing_is_set_against_survival():
    page = review(class_of(12, BUILD), "turtles/").text
    odds = [int(chance) for chance in re.findall(r"<strong>(\d+)%</strong>", page)]
    assert len(odds) == 12
    assert odds == sorted(odds, reverse=True)
    dots = table_after(page, 'data-chart="mixing"')
    lived = [
        int(n)
        for n in re.search(r"ranges (\d+) of \d+ survived, and in the rest (\d+)", plain(page)).groups()
    ]
    assert sum(lived) == [outcome for _mixed, _calls, outcome in dots].count("Survived")
