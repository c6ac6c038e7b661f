"""A number that can't be used is answered with the ones that can."""

import pytest

from classrooms.home_range.forms.settings import PracticeForm
from classrooms.room.forms import TablesForm
from games.home_range.settings import RANGES, Settings


@pytest.mark.parametrize("typed", ["10", "0", "44", "8.5", "ten", ""])
def test_calls_that_are_no_multiple_of_four_in_range(typed):
    form = PracticeForm({**Settings().to_json(), "calls": typed})
    assert form.errors == {"calls": ["Choose a multiple of 4, from 4 to 40."]}


@pytest.mark.parametrize("key", [key for key in RANGES if key != "calls"])
def test_every_other_setting_names_its_range(key):
    allowed = RANGES[key]
    form = PracticeForm({**Settings().to_json(), key: allowed.stop})
    assert form.errors == {key: [f"Choose a whole number from {allowed[0]} to {allowed[-1]}."]}


def test_a_races_settings_name_theirs():
    assert TablesForm({"table_size": 7, "call_seconds": "x"}).errors == {
        "table_size": ["Choose a whole number from 2 to 6."],
        "call_seconds": ["Choose a whole number from 5 to 600."],
    }
