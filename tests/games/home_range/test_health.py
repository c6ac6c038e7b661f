import pytest

from games.home_range.turtle import End
from tests.games.home_range.boards import after, landscape, season, turtle

pytestmark = pytest.mark.quick

# A die that a test has not loaded raises, so each test also shows that no other die is thrown.


@pytest.mark.parametrize(("faces", "roll", "caught"), [(1, 1, 1), (1, 2, 0), (3, 3, 1), (3, 4, 0)])
def test_a_new_tile_risks_a_parasite(faces, roll, caught):
    dice = {"parasite": [roll]}
    state = season(landscape("F B"), "BB", turtle("a1"), dice=dice, parasites=True, parasite_faces=faces)
    assert after(state, "step:b1").parasites == caught


def test_staying_and_returning_are_free_and_the_start_counts_as_visited():
    state = season(landscape("F B"), "FBFB", turtle("a1"), dice={"parasite": [1]}, parasites=True)
    assert after(state, "stay:a1", "step:b1", "step:a1", "step:b1").parasites == 1


@pytest.mark.parametrize("move", ["culvert:b1", "cross:b1"])
def test_culverts_and_crossings_risk_parasites_too(move):
    land = landscape("F B", road_after_column=1, culverts=[["a1", "b1"]])
    state = season(land, "BB", turtle("a1"), dice={"parasite": [1], "crossing": [True]}, parasites=True)
    assert after(state, move).parasites == 1


def test_at_the_parasite_limit_a_turtle_dies_before_it_mates():
    state = season(landscape("F M"), "MM", turtle("a1", parasites=2), dice={"parasite": [1]}, parasites=True)
    lost = after(state, "step:b1")
    assert (lost.end, lost.eggs) == (End.PARASITES, 0)


@pytest.mark.parametrize(("injured", "eggs"), [(False, 8), (True, 4)])
def test_each_answered_mates_call_brings_a_clutch(injured, eggs):
    state = season(landscape("F M"), "MMF", turtle("a1", injured=injured))
    assert after(state, "step:b1", "stay:b1").eggs == eggs


def test_neither_waiting_nor_another_call_on_a_mates_tile_brings_eggs():
    assert after(season(landscape("F"), "MM", turtle("a1")), "wait:a1").eggs == 0
    assert after(season(landscape("FM"), "FF", turtle("a1")), "stay:a1").eggs == 0


def test_eggs_count_even_if_the_turtle_dies_later():
    lost = after(season(landscape("M"), "MFF", turtle("a1", lives=1)), "stay:a1", "wait:a1")
    assert (lost.end, lost.eggs) == (End.TRAPPED, 4)


@pytest.mark.parametrize(("roll", "sick", "eggs"), [(2, True, 0), (3, False, 4)])
def test_a_new_mate_risks_a_sickness_that_stops_laying(roll, sick, eggs):
    mated = after(
        season(landscape("M"), "MM", turtle("a1"), dice={"disease": [roll]}, disease=True), "stay:a1"
    )
    assert (mated.sick, mated.eggs) == (sick, eggs)


def test_only_a_mate_on_a_new_tile_is_new():
    state = season(landscape("M M"), "MMMM", turtle("a1"), dice={"disease": [6, 1]}, disease=True)
    mated = after(state, "stay:a1", "stay:a1", "step:b1")
    assert (mated.sick, mated.eggs) == (True, 8)


def test_a_sick_turtle_does_not_roll_and_its_mate_is_not_new_afterwards():
    state = season(landscape("M R"), "MRMF", turtle("a1", rests_needed=1), disease=True)
    assert after(state, "stay:a1", "step:b1", "step:a1").eggs == 4


def test_two_rests_cure_in_a_row_or_not_and_waiting_counts():
    state = season(landscape("R F B"), "MFBF", turtle("a1", rests_needed=2))
    assert after(state, "wait:a1", "step:b1").sick
    assert not after(state, "wait:a1", "step:b1", "step:c1").sick


def test_the_round_of_falling_sick_is_no_rest():
    state = season(landscape("MB"), "MM", turtle("a1"), dice={"disease": [1]}, disease=True)
    assert after(state, "stay:a1").rests_needed == 2


def test_mating_comes_before_the_rest_that_cures():
    cured = after(season(landscape("MB"), "MM", turtle("a1", rests_needed=1)), "stay:a1")
    assert (cured.sick, cured.eggs) == (False, 0)
