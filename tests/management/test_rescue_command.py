import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.server import environment, turtles

MENDED = {
    "landscape": {"rows": ["FR BM"], "road_after_column": 1},
    "budget": 3,
    "settings": {"calls": 4, "lives": 1, "crossing_chance": 0},
    "culverts": [["a1", "b1"]],
}


def rescue(*arguments):
    call_command("rescue", *arguments, stdout=(printed := StringIO()))
    return json.loads(printed.getvalue())


@pytest.fixture
def score(tmp_path):
    def run(proposal, encoding="utf-8"):
        text = proposal if isinstance(proposal, str) else json.dumps(proposal)
        (tmp_path / "proposal.json").write_text(text, encoding)
        return rescue("score", str(tmp_path / "proposal.json"))

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_it_scores_before_and_after(score, encoding):
    assert score(MENDED, encoding) == {"before": 0, "after": 2, "odds": {"a1": 1, "b1": 1}}


def test_a_suggestion_is_a_proposal_under_the_lessons_settings_and_needs_no_database(score, tmp_path):
    asked = "rescue", "suggest", "--seed", "meadow", "--budget", "3", "--settings", '{"calls": 8}'
    strong = json.loads(turtles(*asked, env=environment(tmp_path)).stdout)
    assert [strong["settings"][key] for key in ("calls", "lives", "crossing_chance")] == [8, 2, 25]
    assert len(strong["culverts"]) + len(strong["plantings"]) == strong["budget"] == 3
    found = score(strong)
    assert found["after"] > found["before"]
    assert len(found["odds"]) == 72
    assert not list(tmp_path.glob("*.sqlite3"))


@pytest.mark.parametrize(
    ("proposal", "cause"),
    [
        ({**MENDED, "plantings": {"a1": "F"}}, "a1 is already Food"),
        ({**MENDED, "planting": {}}, "no key 'planting'"),
        ({**MENDED, "budget": "3"}, "budget must be a whole number from 3 to 12"),
        ({**MENDED, "settings": {"calls": 5}}, "calls must be a multiple of 4"),
        (json.dumps(MENDED)[:-1] + ', "plantings": {"a1": "B", "a1": "M"}}', "'a1' is given more than once"),
        ("[]", "a proposal is an object"),
    ],
)
def test_bad_input_is_named(score, proposal, cause):
    with pytest.raises(CommandError, match=cause):
        score(proposal)


@pytest.mark.parametrize(("settings", "cause"), [('{"road": false}', "a road"), ('{"foxes": 1}', "foxes")])
def test_it_suggests_only_what_it_can_score(settings, cause):
    with pytest.raises(CommandError, match=cause):
        rescue("suggest", "--seed", "meadow", "--settings", settings)
