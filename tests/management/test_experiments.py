import io
import json

import pytest
from django.core.management import CommandError, call_command

from classrooms.models import Season


def printed(*arguments):
    call_command(*arguments, stdout=(output := io.StringIO()))
    return [json.loads(line) for line in output.getvalue().splitlines()]


def test_fair_test_prints_a_line_for_each_class():
    one, two = printed("fair-test", "--seed", "s", "--seasons", "2", "--turtles", "4", "--change", "{}")
    assert list(one) == ["halves", "measure", "control", "changed", "p"]
    assert [played["halves"][1]["changed"]["seed"] for played in (one, two)] == ["s-1", "s-2"]


@pytest.mark.parametrize(
    ("more", "labels"), [([], ["control"]), (["--change", '{"foxes": 1}'], ["control", "changed"])]
)
def test_generations_prints_each_population(more, labels):
    [played] = printed(
        "generations", "--seed", "s", "--turtles", "4", "--generations", "2", "--bot", "mixed", *more
    )
    assert list(played["populations"]) == labels
    first, second = played["populations"]["control"]["seasons"]
    assert {turtle["parent"] for turtle in second["turtles"]} <= {turtle["id"] for turtle in first["turtles"]}


@pytest.mark.parametrize("command", ["fair-test", "generations"])
def test_one_turtle_is_enough_to_print_something(command):
    assert len(printed(command, "--seed", "s", "--turtles", "1", "--change", '{"lives": 1}')) == 1


@pytest.mark.parametrize("command", ["fair-test", "generations", "demo"])
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ('{"calls": 8}', "both worlds share"),
        ("[]", "must be an object"),
        ("{", "not JSON"),
        ('{"x": 1}', "unknown"),
    ],
)
def test_a_bad_change_is_refused_by_name(command, change, cause):
    with pytest.raises(CommandError, match=f"--change.*{cause}"):
        printed(command, "--seed", "s", "--change", change)


@pytest.mark.django_db(transaction=True)
def test_demo_sets_up_both_kinds():
    printed("demo", "--bots", "2", "--change", '{"road": true}')
    printed("demo", "--generations", "3")
    assert [season.worlds.count() for season in Season.objects.all()] == [3, 4]
    with pytest.raises(CommandError, match="changes nothing"):
        printed("demo", "--change", "{}")


def test_each_ready_made_test_runs_as_it_is_listed():
    [listed] = printed("fair-test", "--list")
    assert len({test["key"] for test in listed}) >= 5
    for test in listed:
        given = "--settings", json.dumps(test["settings"]), "--change", json.dumps(test["change"])
        [played] = printed("fair-test", "--seed", "s", "--turtles", "2", *given)
        assert played["halves"][0]["changed"]["settings"] == test["settings"] | test["change"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "required: --seed, --change"),
        (["--seed", "s"], "required: --change"),
        (["--list", "--seed", "s"], "--list"),
    ],
)
def test_fair_test_either_lists_or_plays(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        printed("fair-test", *arguments)
