"""A push as stencils and facts, of which a socket gets only the new."""

import json

import pytest
from django.template import Context, Template
from hypothesis import given, settings
from hypothesis import strategies as st

from bench.classroom.pushes import Parts
from classrooms.live.feed import Feed
from classrooms.live.picture import Picture
from classrooms.live.reading import scene_of
from classrooms.live.stencils import Stencil, hole, together
from tests.classroom import EVERYTHING
from tests.home_range import legs
from tests.live import workers

ROW = Stencil(f"<li id=row-{hole('a')} title='{{$&}}'>{hole('b')} {hole('a')}</li>")
STENCILS = [ROW, Stencil(f"{hole('b')}{hole('a')}"), Stencil("<hr>"), Stencil("")]
texts = st.sampled_from(["", "x", "0", "<b>", "é🐢", "$&", "null", "\0a\0", "'\"\\"])
drawings = st.recursive(
    texts,
    lambda inner: (
        st.lists(inner, max_size=3).map(together)
        | st.builds(
            lambda stencil, a, b: stencil.filled({"a": a, "b": b}),
            st.sampled_from(STENCILS),
            st.integers(0, 2),
            inner,
        )
    ),
    max_leaves=5,
)
showings = st.lists(st.dictionaries(st.sampled_from("pq"), drawings).map(Picture), min_size=2, max_size=6)


def shown(parts):
    return {name: html for name, html in parts.items() if html}


def pushes(*pictures):
    feed = Feed()
    return [json.loads(feed.push(revision, picture)) for revision, picture in enumerate(pictures)]


def assert_placed_as_polled(pictures):
    parts = Parts()
    for picture, push in zip(pictures, pushes(*pictures), strict=True):
        parts = parts.after(push)
        assert shown(parts) == shown(picture.message(0)["parts"])


@settings(derandomize=True, max_examples=100, deadline=None)
@given(showings)
def test_pushes_add_up_to_what_a_poll_gives(pictures):
    assert_placed_as_polled(pictures)


def test_a_stencil_is_sent_once_and_then_only_the_facts_that_change():
    rows = [ROW.filled({"a": number, "b": "Choosing"}) for number in range(30)]
    before = Picture(
        {"people": together(rows), "counter": "1 has moved", "notice": "Paused", "land": "<svg>"}
    )
    rows[20] = ROW.filled({"a": 20, "b": "Ready"})
    after = Picture({"people": together(rows), "counter": "2 have moved", "land": "<svg>"})
    first, second = pushes(before, after)
    assert list(first["stencils"]) == ["1"]
    assert second.keys() == {"revision", "now", "parts", "facts"}
    assert second["parts"] == {"counter": "2 have moved", "notice": ""}
    assert second["facts"] == {"people": {"21": [1, 20, "Ready"]}}


def test_a_fact_stays_text_and_one_without_a_hole_is_not_sent():
    row = ROW.filled({"a": 1, "b": "<Ada> & 'Ben'", "next_call": "mates"})
    assert "mates" not in Feed().push(1, Picture({"row": row}))
    assert "&lt;Ada&gt; &amp; &#x27;Ben&#x27; 1</li>" in str(row)
    assert Template("{{ row }}").render(Context({"row": row})) == str(row)


def test_new_cards_keep_their_order():
    cards = {name: ROW.filled({"a": 1, "b": name}) for name in ("card-z", "card-a", "card-m")}
    assert list(pushes(Picture(), Picture(cards))[1]["facts"]) == list(cards)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("sequence", "rules"),
    [({}, EVERYTHING), (legs.ROAD, {}), ({}, {"mode": "build", "events": ["drought"]})],
    ids=["everything", "two worlds", "build"],
)
def test_through_a_season_every_socket_shows_what_its_poll_would(sequence, rules):
    desk, pupils = legs.gathered(sequence, 3, {**rules, "calls": 12 if rules is EVERYTHING else 4})
    seen = [workers.pictures(scene_of(desk.season.pk))]
    desk.press("start")
    for _round in range(5):
        seen.append(workers.pictures(scene_of(desk.season.pk)))
        legs.play_round(desk, pupils)
    for pictures in zip(*seen, workers.pictures(scene_of(desk.season.pk)), strict=True):
        assert_placed_as_polled(pictures)
