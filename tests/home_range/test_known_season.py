"""Page, export and record agree on a season whose results were worked out by hand."""

import io
import json
import re
from pathlib import Path

import pytest
from django.test import Client
from openpyxl import load_workbook

from classrooms.accounts import substitutes
from classrooms.home_range.review.exports import DETAILS, FOR_CHARTS, MOVE, RESULT, RULED, WHO
from classrooms.home_range.review.report import Report
from tests.home_range.known import known_season, plain, review, rows_of, table_after, totals

pytestmark = [pytest.mark.django_db, pytest.mark.runs_on("postgresql"), pytest.mark.quick]
# Outcome, cause, calls survived, eggs, tiles used and automatic moves.
EXPECTED = {
    "Zoë": ("survived", "", 4, 4, 4, 0),
    "=Ben": ("died", "trapped", 1, 0, 1, 0),
    "#Cem <b>": ("left", "", 2, 4, 2, 0),
    "Dee": ("survived", "", 4, 4, 4, 4),
    "Eva": ("survived", "", 4, 4, 5, 0),
    "Fay": ("died", "trapped", 0, 0, 1, 0),
}
COLUMNS = ("outcome", "cause", "calls_survived", "eggs", "tiles_used", "automatic_moves")
WORDS = {"survived": "Survived", "died": "Died", "left": "No verdict", "trapped": "Trapped", "": ""}


@pytest.fixture
def desk():
    return known_season()[0]


def test_the_page_the_files_and_the_record_agree(desk):
    assert totals(review(desk).text) == {"turtles": 6, "survived": 3, "died": 2, "left": 1, "eggs": 16}
    page = table_after(review(desk, "turtles/?names=real").text, 'id="counted"')
    assert {row[0]: (*row[1:3], *map(int, (*row[3:6], row[-2]))) for row in page} == {
        name: (WORDS[outcome], "Removed, counts to call 2" if outcome == "left" else WORDS[cause], *rest)
        for name, (outcome, cause, *rest) in EXPECTED.items()
    }

    turtles = rows_of(review(desk, "downloads/turtles.csv").content)
    assert {row["student"].removeprefix("'"): tuple(map(row.get, COLUMNS)) for row in turtles} == {
        name: tuple(map(str, figures)) for name, figures in EXPECTED.items()
    }

    book = load_workbook(io.BytesIO(review(desk, "downloads/workbook.xlsx").content))
    head, *rows = book["turtles"].values
    sheet = [dict(zip(head, row, strict=True)) for row in rows]
    found = {row["student"]: tuple("" if row[key] is None else row[key] for key in COLUMNS) for row in sheet}
    assert found == EXPECTED
    assert book.sheetnames == ["turtles", "moves", "answers", "settings"]

    text = review(desk, "downloads/record.json").text
    rounds = json.loads(text)["rounds"]
    ends = rounds[-1]["turtles"]
    assert [(ends[f"t{row['turtle']}"]["end"], ends[f"t{row['turtle']}"]["eggs"]) for row in sheet] == [
        (cause or outcome, eggs) for outcome, cause, _calls, eggs, *_rest in EXPECTED.values()
    ]
    assert not re.search("Zo|Ben|Cem|Dee|Eva|Fay", text)

    moves = rows_of(review(desk, "downloads/moves.csv").content)
    assert sorted((f"t{m['turtle']}", int(m["call"]), m["move"], m["to"]) for m in moves) == sorted(
        (move["turtle"], call, move["kind"], move["to"])
        for call, round in enumerate(rounds, 1)
        for move in round["moves"]
    )


def test_the_charts_tell_the_same_story(desk):
    page = review(desk).text + review(desk, "turtles/").text
    # Call, at risk, died, censored, still alive. Cem leaves, and the curve stays where it was.
    assert [[row[0], *row[2:6]] for row in table_after(page, 'data-chart="survival"')] == [
        ["1", "6", "1", "0", "83%"],
        ["2", "5", "1", "1", "67%"],
        ["3", "3", "0", "0", "67%"],
        ["4", "3", "0", "0", "67%"],
    ]
    assert table_after(page, 'data-chart="causes"') == [
        ["Survived", "3"],
        ["Trapped", "2"],
        ["No verdict", "1"],
    ]
    assert table_after(page, 'data-chart="eggs"') == [["0", "2"], ["4", "4"]]
    squares = {row[0]: row[2:] for row in table_after(page, 'data-chart="map"')}
    assert (squares["a1"], squares["b2"], squares["c2"]) == (
        ["1", "1", "1"],
        ["1", "4", "0"],
        ["1", "3", "1"],
    )
    assert Report(desk.season).charts()["temperament"]().columns[1:] == [
        "Shy (2)",
        "Aggressive (2)",
        "Bold (2)",
    ]

    frames = [plain(review(desk, f"replay/frame/?call={call}").text) for call in range(5)]
    assert [int(re.search(r"(\d) turtles are in play", frame)[1]) for frame in frames] == [6, 5, 4, 3, 3]
    assert "Trapped: 1 turtle died." in frames[2]
    for call in ("5", "-1", "x", ""):
        assert desk.client.get(f"{desk.path}review/replay/frame/?call={call}").status_code == 400

    odds = {row[0]: row[2:] for row in table_after(review(desk, "turtles/").text, 'data-chart="odds"')}
    assert sum(int(chosen) for _chance, chosen in odds.values()) == 6
    starts = table_after(review(desk, "turtles/").text, "data-sortable")
    assert all(chance == odds[square][0] for _name, square, chance, _end in starts)


def test_real_names_show_only_when_asked_for_and_stay_text(desk):
    for path in ("", "turtles/", "replay/frame/?call=2", "turtles/1/", "answers/"):
        assert not re.search("Zoë|=Ben|#Cem", review(desk, path).text), path
    named = review(desk, "turtles/?names=real").text
    assert "#Cem &lt;b&gt;" in named
    assert f'href="{desk.path}review/compare/?names=real"' in named
    assert "Zoë" in desk.client.get(f"{desk.path}results/").text
    assert "Zoë" not in desk.client.get(f"{desk.path}results/?projector").text
    assert "Zoë" not in review(desk, "downloads/turtles.csv?names=none").content.decode()


def test_a_substitute_gets_the_opening_with_its_graph(desk):
    substitute = Client()
    substitute.get(f"/substitute/{substitutes.issue(desk.season, desk.season.classroom.teachers.get(), 1)}/")
    opening = substitute.get(f"{desk.path}results/").text
    assert totals(opening) == totals(review(desk).text)
    graph = substitute.get(re.search(r'<img src="([^"]+)"', opening)[1])
    assert graph.content == review(desk, "charts/survival.png").content
    assert substitute.get(f"{desk.path}results/?image=odds").status_code == 404


def test_the_files_open_safely_in_excel_and_codap(desk):
    for name, columns in (
        ("turtles", (*WHO, *RESULT, *DETAILS, *RULED, *FOR_CHARTS)),
        ("moves", (*WHO, *MOVE, "counted")),
    ):
        content = review(desk, f"downloads/{name}.csv").content
        head, *lines = content.decode().splitlines()
        assert head == "\ufeff" + ",".join(columns)
        assert all(line[0].isdigit() for line in lines)
        assert {"Zoë", "'=Ben", "#Cem <b>"} < {row["student"] for row in rows_of(content)}
    book = load_workbook(io.BytesIO(review(desk, "downloads/workbook.xlsx").content))
    assert {cell.data_type for sheet in book for row in sheet for cell in row} == {"s", "n"}
    assert desk.client.get(f"{desk.path}review/downloads/other.csv").status_code == 404


def test_the_manual_names_every_column():
    manual = (Path(__file__).parents[2] / "docs/formats.md").read_text(encoding="utf-8")
    assert [column for column in (*WHO, *RESULT, *DETAILS, *MOVE) if f"`{column}`" not in manual] == []
