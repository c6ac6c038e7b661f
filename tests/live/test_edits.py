"""A push as changes to the picture before it."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from classrooms.live.edits import edit, patched
from classrooms.live.picture import PLAIN_CHARACTERS, Picture

PIECES = [
    "<",
    "",
    "x",
    "<use href=#turtle x=1 />",
    "<use href=#badger x=2 />",
    "</svg>",
    "é🐢",
    '<p class="long">',
    "<button id=cross-h1 data-chance=50></button>",
    "<button id=cross-a8 data-chance=25></button>",
    "/",
    "7 ",
    "٣",
    "$&",
]
fragments = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(fragments, fragments)
def test_an_edit_turns_the_old_fragment_into_the_new(old, new):
    assert patched(old, json.loads(json.dumps(edit(old, new)))) == new


def test_a_row_of_like_buttons_is_spelled_out_once():
    buttons = "".join(f'<button data-move="cross:{at}" data-chance=50></button>' for at in ("h1", "a8", "c3"))
    assert edit("<p>", buttons) == [buttons[: len(buttons) // 3], [3, "a8 50"], [3, "c3 50"]]


def test_a_long_fragment_goes_as_a_short_edit_and_a_short_one_goes_whole():
    rows = [f"<li id=row-{number}>Student {number}</li>" for number in range(PLAIN_CHARACTERS // 10)]
    before = Picture({"people": "".join(rows), "counter": "1 has moved", "notice": "Paused", "land": "<svg>"})
    rows[200] = "<li>Ready</li>"
    after = Picture({"people": "".join(rows), "counter": "2 have moved", "land": "<svg>"})
    message = json.loads(text := after.text(2, before))
    assert message["parts"] == {"counter": "2 have moved", "notice": ""}
    assert patched(before.parts["people"], message["edits"]["people"]) == after.parts["people"]
    assert len(text) < 250
    assert after.message(2)["parts"] == after.parts


def test_new_fragments_keep_their_order_whether_or_not_they_go_as_edits():
    long = "".join(f"<li id=row-{number}>A row of the list</li>" for number in range(PLAIN_CHARACTERS // 10))
    message = Picture({"first": long, "second": "<p>Short</p>"}).message(2, Picture({}))
    assert list(message["parts"].items()) == [("first", ""), ("second", "<p>Short</p>")]
    assert patched("", message["edits"]["first"]) == long
