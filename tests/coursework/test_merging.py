import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classrooms.coursework.merging import merged


@pytest.mark.parametrize(
    ("seen", "stored", "mine", "both"),
    [
        ("Roads", "Roads harm turtles", "Roads.", "Roads harm turtles."),
        ("Roads", "Roads harm turtles.", "Roads.", "Roads harm turtles."),
        ("Road", "Roads harm", "Road.", "Roads harm."),
        ("", "Cars", "Foxes", "Cars Foxes"),
        ("", "Cars.", "Foxes.", "Cars. Foxes."),
        ("", "Cars kill", "Cars kill turtles", "Cars kill turtles"),
        ("the cat", "the car", "the cap", "the car cap"),
        ("Roads hrm turtles", "Roads harm turtles", "Big Roads hrm turtles", "Big Roads harm turtles"),
        ("Roads harm turtles", "Roads harm turtles a lot", "", " a lot"),
        ("Roads harm turtles", "", "Roads kill turtles", "Roads kill turtles"),
        ("It's 3.5 here", "It's 3.5 here too", "So it's 3.5 here", "So it's 3.5 here too"),
        ("don't go", "won't go", "don't go far", "won't go far"),
        ("路", "路 很危险", "路。", "路 很危险。"),
    ],
)
def test_both_changes_are_kept(seen, stored, mine, both):
    assert merged(seen, stored, mine) == both


@st.composite
def edited(draw, words, letter):
    kept = [word for word in words if draw(st.integers(0, 4))]
    for number in range(draw(st.integers(0, 3))):
        kept.insert(draw(st.integers(0, len(kept))), f"{letter}{number}{draw(st.sampled_from(('', '.')))}")
    return " ".join(kept)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.data(), st.lists(st.sampled_from(("the", "road", "is", "bad,")), max_size=8))
def test_every_word_that_either_page_typed_is_there_once_and_in_its_order(data, words):
    stored, mine = data.draw(edited(words, "s")), data.draw(edited(words, "m"))
    both = merged(" ".join(words), stored, mine)
    for letter, text in (("s", stored), ("m", mine)):
        assert re.findall(rf"\b{letter}\d\b", both) == re.findall(rf"\b{letter}\d\b", text)
