import json

from hypothesis import given, settings

from classrooms.common.assets import release
from tests.live.test_feed import pushes, showings, shown

PLACE = """async ([script, pushes]) => {
    const feed = new (await import(script)).Feed();
    return JSON.parse(pushes).map((push) => (feed.take(push), feed.picture.parts));
}"""


def test_the_page_places_facts_as_the_server_means_them(device):
    page, script = device("/join/"), f"/static/{release()}/room/connection.js"

    @settings(derandomize=True, max_examples=60, deadline=None, database=None)
    @given(showings)
    def check(pictures):
        placed = page.evaluate(PLACE, [script, json.dumps(pushes(*pictures))])
        assert list(map(shown, placed)) == [shown(picture.message(0)["parts"]) for picture in pictures]

    check()
