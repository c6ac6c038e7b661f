from hypothesis import given, settings
from hypothesis import strategies as st

from classrooms.common.assets import release
from classrooms.live.edits import edit
from tests.live.test_edits import fragments

PATCH = """async ([script, cases]) => {
    const { patched } = await import(script);
    return cases.map(([old, steps]) => patched(old, steps));
}"""


def test_the_page_reads_an_edit_as_the_server_means_it(device):
    page, script = device("/join/"), f"/static/{release()}/room/connection.js"

    @settings(derandomize=True, max_examples=30, deadline=None, database=None)
    @given(st.lists(st.tuples(fragments, fragments), min_size=5, max_size=5))
    def check(pairs):
        cases = [[old, edit(old, new)] for old, new in pairs]
        assert page.evaluate(PATCH, [script, cases]) == [new for _old, new in pairs]

    check()
