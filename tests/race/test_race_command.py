"""`turtles race`, as its page in the docs shows it."""

import io
import json
import re
import shlex
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

PAGE = (Path(__file__).parents[2] / "docs/formats.md").read_text(encoding="utf-8")


def answer(arguments):
    printed = io.StringIO()
    call_command("race", *shlex.split(arguments), stdout=printed)
    return json.loads(printed.getvalue())


def test_the_examples_in_the_docs_hold():
    (odds, chances), (throw, result), (model, _) = re.findall(r"^\$ turtles race (.*)\n(.*)", PAGE, re.M)
    assert answer(odds) == pytest.approx(json.loads(chances), abs=1e-12)
    assert answer(throw) == json.loads(result)
    assert f"here {answer(model)['growth']:.4f}, and {answer('population')['growth']:.4f} unchanged" in PAGE
    assert all(f"`{stage}`" in PAGE for stage in answer(model)["stages"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("odds --players 13", "--players"),
        ("throw 63 1 1", "SQUARE"),
        ("throw 0 7 1", "DIE"),
        ("""population --survival '{"eggs": 1.5}'""", "eggs must be a number from 0 to 1"),
        ("population --survival eggs", "not JSON"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        answer(arguments)
