import pytest

from tests.classroom import Desk, new_season


@pytest.mark.django_db
def test_a_season_that_is_deleted_while_its_results_are_drawn_says_so():
    desk = Desk(new_season())
    desk.season.worlds.all().delete()
    answer = desk.client.get(f"{desk.path}results/")
    assert (answer.status_code, "no longer exists" in answer.text) == (404, True)
