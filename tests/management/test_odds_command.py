import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.server import environment, turtles

FOUR = '{"rows": ["F R", "B M"]}'
ROAD = '{"rows": ["FR BM"], "road_after_column": 1}'


@pytest.fixture
def odds(tmp_path):
    def run(content, *arguments):
        file, printed = tmp_path / "land.json", StringIO()
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        call_command("odds", str(file), *arguments, stdout=printed)
        return json.loads(printed.getvalue())

    return run


def test_it_prints_only_json_and_needs_no_database(tmp_path):
    (tmp_path / "land.json").write_text(FOUR)
    done = turtles(
        "odds", str(tmp_path / "land.json"), "--calls", "4", "--lives", "2", env=environment(tmp_path)
    )
    assert json.loads(done.stdout) == pytest.approx(
        dict.fromkeys(["a1", "b1", "a2", "b2"], 7 / 12), abs=1e-15
    )
    assert not list(tmp_path.glob("*.sqlite3"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_it_reads_what_windows_saves(odds, encoding):
    assert set(odds(f"{FOUR}\r\n".encode(encoding), "--calls", "4", "--lives", "1").values()) == {1 / 4}


def test_it_lists_the_squares_that_a_turtle_can_stand_on(odds):
    assert list(odds('{"rows": ["F # .", "- FM B"]}')) == ["a1", "a2", "b2", "c2"]


def test_the_crossing_chance_counts(odds):
    assert [odds(ROAD, "--crossing-chance", chance)["a1"] for chance in ("0", "100")] == [0, 1]


@pytest.mark.parametrize(
    ("content", "arguments", "cause"),
    [
        ("", [], "is not JSON"),
        (b"\xff\xfe\xfd", [], "is not JSON"),
        pytest.param("[" * 50_000, [], "is not JSON", id="deep"),
        pytest.param(" " * 100_001, [], "too large", id="large"),
        ("[]", [], 'an object with "rows"'),
        ('{"rows": ["F"], "rows": ["R"]}', [], "'rows' is given more than once"),
        ('{"rows": ["F R", "B"]}', [], "row 2 has 1"),
        ('{"rows": ["F X"]}', [], "unknown square 'X'"),
        ('{"rows": ["F F F F F F F F F F F"]}', [], "1 to 10 columns"),
        ('{"rows": ["F R"], "road_after_column": 2}', [], "road_after_column"),
        ('{"rows": ["F R"], "culverts": [["a1", "b1"]]}', [], "across a road"),
        (FOUR, ["--calls", "6"], "multiple of 4"),
        (FOUR, ["--lives", "0"], "from 1 to 5"),
        (FOUR, ["--crossing-chance", "0.5"], "from 0 to 100"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(odds, content, arguments, cause):
    with pytest.raises(CommandError, match=cause) as refusal:
        odds(content, *arguments)
    assert "\n" not in str(refusal.value)


def test_it_allows_for_searching_if_asked(odds):
    asked = '{"rows": ["F - RB MF"]}', "--calls", "4"
    assert (odds(*asked)["a1"], odds(*asked, "--searching")["a1"]) == (0, pytest.approx(22 / 24))
