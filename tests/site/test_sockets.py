"""Who may open each socket of the real server, and what becomes of junk and floods on one."""

import json
from contextlib import ExitStack, suppress

from hypothesis import given
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed

from classrooms.live.consumer import REFUSED
from classrooms.management.commands.serve import SOCKET_MESSAGE_BYTES
from classrooms.models import Move
from classrooms.site.guards.gate import TOO_TALKATIVE, Allowances
from tests.classroom import Pupil, class_in_play, new_season
from tests.site.junk import NASTY, seeded
from tests.site.routes import EVERYONE, LET_IN, RULES, socket_names
from tests.site.school import School, leaks, stored
from tests.site.sockets import answer_to, first_word, open_socket, until_closed

TOO_BIG = 1009
VALUES = st.sampled_from([text[:200] for text in NASTY]) | st.sampled_from(
    [None, True, -1, 1.5, float("inf"), float("nan"), 2**63, 10**900, [], [1], {"a": {}}, "\ud800", "x" * 201]
)
BROKEN = ["{", "{}", '{"seat"}', "{" * 4000, '{"a":' * 800, '{"a":' + "[" * 4000, '{"\\ud800": 1}', "{}{}"]


def test_each_socket_lets_in_whom_its_rule_names_and_only_from_this_site(server):
    school, origins = School(), [server.url, "http://elsewhere.test", "null", f"{server.url}.elsewhere.test"]
    for name in socket_names():
        path, let_in = "/" + name.replace("CODE", school.things["season"]), LET_IN[RULES[name][0]]
        tries = [(visitor, origins[0]) for visitor in EVERYONE]
        tries += [(max(let_in or EVERYONE), origin) for origin in origins[1:]]
        with ExitStack() as stack:
            opened = [
                stack.enter_context(open_socket(server, path, school.visitors[visitor], origin=origin))
                for visitor, origin in tries
            ]
            for (visitor, origin), word in zip(tries, map(first_word, opened), strict=True):
                assert (word != REFUSED) == (visitor in let_in and origin == server.url), (
                    name,
                    visitor,
                    origin,
                )
                assert not leaks("stranger" if "projector" in name else visitor, str(word)), (name, visitor)


def test_junk_in_a_move_is_refused_stores_nothing_and_leaves_the_socket_working(server):
    school = School()
    for name in ("season", "lobby", "race", "race_lobby"):
        client, code = school.visitors["student"], school.things[name]
        marks = client.get(f"/play/{code}/view/").json()["marks"]
        usual = {"seat": marks["seat"], "round": marks.get("round", 0), "sequence": 1, "move": "junk"}
        with open_socket(server, f"/ws/student/{code}/", client) as opened:
            assert "parts" in first_word(opened)
            before = stored()
            for unanswered in ("", "[]", "\0", b"{}", b"\xff"):
                opened.send(unanswered)
            assert [answer_to(opened, text)["saved"] for text in BROKEN] == [None] * len(BROKEN)
            feed_junk(opened, usual)
            assert stored() == before


def feed_junk(opened, usual):
    @seeded(40)
    @given(st.dictionaries(st.sampled_from([*usual, "draft"]), VALUES, min_size=1, max_size=2))
    def feed(junk):
        # Without a move, any draft would be a page's unfinished work.
        if str(junk.get("move", "junk")).strip():
            assert answer_to(opened, json.dumps({**usual, **junk}))["saved"] is None

    feed()


def test_only_a_turtles_own_socket_moves_it(server):
    desk, ada, ben = class_in_play("Ada Ben")
    move = json.dumps({"seat": ada.marks["seat"], "round": 1, "sequence": 1, "move": ada.choices()[0]})
    for who, client in [("student", ben.client), ("dashboard", desk.client), ("projector", desk.client)]:
        with open_socket(server, f"/ws/{who}/{desk.season.code}/", client) as opened:
            assert answer_to(opened, move) == {"answer": 1, "saved": None}
    assert not Move.objects.filter(round=1).exists()
    with open_socket(server, f"/ws/student/{desk.season.code}/", ada.client) as opened:
        assert answer_to(opened, move)["saved"]
    assert Move.objects.get(round=1).seat == ada.marks["seat"]


def test_a_message_too_large_or_one_too_many_closes_its_socket(server):
    ada = Pupil(new_season(), "Ada")
    path, most = f"/ws/student/{ada.season.code}/", Allowances().socket_messages_a_minute
    with open_socket(server, path, ada.client) as opened:
        assert answer_to(opened, "{".ljust(SOCKET_MESSAGE_BYTES))["saved"] is None
        opened.send("{".ljust(SOCKET_MESSAGE_BYTES + 1))
        assert until_closed(opened)[1] == TOO_BIG
    with open_socket(server, path, ada.client) as opened:
        # Twice the limit, as the minute may turn meanwhile.
        with suppress(ConnectionClosed):
            for _ in range(2 * most + 1):
                opened.send("0")
        assert until_closed(opened)[1] == TOO_TALKATIVE
