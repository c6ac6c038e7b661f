import pytest

from bench.district.queries import to_close_a_round

pytestmark = pytest.mark.runs_on("sqlite", "postgresql")


@pytest.mark.django_db
def test_closing_a_round_takes_as_many_queries_for_300_students_as_for_30():
    assert 0 < to_close_a_round(300) == to_close_a_round(30)
