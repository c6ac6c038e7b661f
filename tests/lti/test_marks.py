"""What reaches the platform's gradebook, and what the page says when it doesn't."""

from datetime import timedelta

import pytest
from django.conf import settings
from django.db.models import F
from django.utils import timezone

from classrooms.common.refusals import Refused
from classrooms.data.privacy import deleting, term
from classrooms.lti import sending
from classrooms.lti.wire import keys, services
from classrooms.models import Student, Teacher
from classrooms.models.lti import Platform, Sending
from classrooms.roster import corrections, disputes
from tests.classroom import Pupil, new_season
from tests.coursework import work
from tests.lti.people import send

pytestmark = pytest.mark.runs_on("sqlite", "postgresql")


@pytest.fixture
def marked(biology):
    """Ada and Ben have points that are not returned yet."""
    biology.ada, biology.ben = biology.pupil("id-ada"), biology.pupil("id-ben")
    biology.mark(biology.ada, points=2.5, comment="Good <reasons>.")
    biology.mark(biology.ben, points=0)
    return biology


BOTH = {"id-ada": (2.5, 4), "id-ben": (0, 4)}


def scores_posted(teaching):
    return sum(call.endswith("/scores") for call in teaching.school.calls)


def test_only_what_was_returned_is_sent_and_it_follows_each_change(marked):
    marked.pupil("id-cem")
    send()
    assert not marked.course.scores
    marked.hand_back()
    cells = marked.course.scores[marked.link]
    assert (marked.points, set(cells), cells["id-ada"]["comment"]) == (BOTH, set(BOTH), "Good <reasons>.")
    assert cells["id-ada"]["https://canvas.instructure.com/lti/submission"] == {"new_submission": False}
    assert marked.school.calls.count(f"POST /token {services.SCORE}") == 1
    assert "has the points of 2 students" in marked.status
    marked.mark(marked.ada, points=4)
    marked.mark(marked.ben, points="")
    marked.desk.press("lock", on="on")
    send()
    assert scores_posted(marked) == 2
    marked.hand_back()
    assert marked.points == {"id-ada": (4, 4)}
    marked.hand_back(on="")
    assert (marked.points, "comment" in cells["id-ada"]) == ({}, False)


def test_a_partial_mark_a_leavers_and_a_strangers_are_not_sent_and_the_page_says_why(marked):
    stray = Pupil(marked.season, "Dee Stray")
    work.set_points(marked.desk, marked.keys[1], most=6)
    cem = marked.pupil("id-cem")
    for pupil in (stray, cem):
        marked.mark(pupil, points=1)
    for pupil in (stray, cem, marked.ada):
        marked.mark(pupil, 1, points=5)
    del marked.course.people["id-cem"]
    marked.read_list()
    marked.hand_back()
    assert (marked.points, scores_posted(marked)) == ({"id-ada": (7.5, 10)}, 1)
    status = marked.status
    for said in ("Ben Visser. They lack points", "Dee Stray. They are not on", "Cem Yilmaz. They have left"):
        assert said in status
    marked.course.enrol("id-cem", "Cem Yilmaz")
    marked.read_list()
    send()
    assert marked.points["id-cem"] == (6, 10)


@pytest.mark.parametrize("claim", ["name_was_used", "is_namesake"])
def test_a_classmate_who_types_a_name_takes_no_mark_out_of_the_gradebook(marked, claim):
    marked.hand_back()
    Pupil(marked.season).join("Ada Okoye", **{claim: "on"})
    send()
    assert len(disputes.in_season(marked.season.pk)) == 1
    assert (marked.points, scores_posted(marked), "Not sent" in marked.status) == (BOTH, 2, False)
    marked.hand_back(on="")
    assert marked.points == {}


def test_a_mark_for_a_typed_name_is_withdrawn_when_the_student_signs_in_and_disowns_it(biology):
    biology.mark(Pupil(biology.season, "Ada Okoye"), points=0)
    biology.hand_back()
    assert biology.points == {"id-ada": (0, 4)}
    biology.launch("id-ada").press(name_was_used="on")
    send()
    assert biology.points == {}


def test_a_dispute_holds_a_mark_back_and_a_correction_moves_it(marked):
    rival = Pupil(marked.season)
    rival.join("Ada Okoye", name_was_used="on")
    marked.hand_back()
    assert (set(marked.points), "Ada Okoye. Their name is in dispute" in marked.status) == ({"id-ben"}, True)
    disputes.settle(rival.player, disputes.Ruling.IS_NOT)
    corrections.split(marked.student("id-ben"), marked.ben.player, marked.student("id-cem"))
    send()
    assert marked.points == {"id-ada": (2.5, 4), "id-cem": (0, 4)}


def test_one_refusal_holds_up_nobody_else_and_is_retried_ever_later(marked):
    ada = marked.course.people.pop("id-ada")
    marked.hand_back()
    assert set(marked.points) == {"id-ben"}
    assert "Ada Okoye. The school's system refused. (422 User not found in course" in marked.status
    waits, cell = [], Sending.objects.filter(member__user_id="id-ada")
    for _try in range(3):
        send()
        waits.append(cell.get().due_at - timezone.now())
        send(waited=True)
    assert scores_posted(marked) == 5
    assert waits[0] <= sending.FIRST_WAIT < waits[1] <= 2 * sending.FIRST_WAIT < waits[2]
    cell.update(tries=sending.MOST_TRIES - 1)
    send(waited=True)
    assert (cell.get().due_at, "stopped trying" in marked.status) == (None, True)
    marked.course.people["id-ada"] = ada
    marked.desk.press("send-marks")
    send()
    assert marked.points == BOTH


@pytest.mark.parametrize(
    ("answer", "rest"),
    [((429, {}, {"Retry-After": "600"}), 600), ((403, "403 Forbidden (Rate Limit Exceeded)"), 1)],
)
def test_a_busy_platform_is_left_alone(marked, answer, rest):
    marked.school.faults.append(("scores", answer))
    before = timezone.now()
    marked.hand_back()
    assert Platform.objects.get().busy_until >= before + timedelta(seconds=rest)
    assert "Ada Okoye, Ben Visser. The school's system is busy" in marked.status
    send()
    assert scores_posted(marked) == 1
    send(waited=True)
    assert marked.points == BOTH


@pytest.mark.parametrize("call", ["token", "scores"])
def test_a_gateway_without_a_platform_behind_it_is_no_refusal(marked, call):
    marked.school.faults.append((call, (502, "<h1>Bad Gateway</h1>")))
    marked.hand_back()
    assert "Ada Okoye, Ben Visser. The school's system did not answer. (502" in marked.status


def test_a_mark_that_always_times_out_holds_up_the_others_only_once(marked):
    marked.school.faults.append(("scores", (504, "")))
    marked.hand_back()
    Sending.objects.update(due_at=F("due_at") - 2 * sending.FIRST_WAIT)
    marked.school.faults += [("scores", lambda usual: usual()), ("scores", (504, ""))]
    send()
    assert set(marked.points) == {"id-ben"}


def test_the_term_does_not_end_while_marks_are_on_their_way(marked):
    marked.school.faults.append(("scores", (503, "")))
    marked.desk.client.post(f"{marked.desk.path}marks/return/", {"on": "on"})
    for _before_and_after_the_first_try in range(2):
        with pytest.raises(Refused, match="have not reached"):
            term.end(Teacher.objects.get(), [marked.room])
        send()
    send(waited=True)
    term.end(Teacher.objects.get(), [marked.room])
    assert (marked.points, Student.objects.count()) == (BOTH, 0)


def test_a_mark_whose_answer_was_lost_is_still_withdrawn(marked):
    marked.school.faults.append(("scores", lambda usual: usual() and None))
    marked.hand_back()
    assert set(marked.points) == {"id-ada"}
    marked.hand_back(on="")
    assert (marked.points, set(marked.course.scores[marked.link])) == ({}, {"id-ada"})


def test_one_worker_sends_at_a_time_and_another_carries_on_after_its_death(marked, monkeypatch):
    real, inside = services.send, []

    def dying(*arguments):
        inside.append(arguments)
        sending.carry_on()
        raise KeyboardInterrupt

    monkeypatch.setattr(services, "send", dying)
    with pytest.raises(KeyboardInterrupt):
        marked.hand_back()
    monkeypatch.setattr(services, "send", real)
    sending.carry_on()
    assert (len(inside), marked.points) == (1, {})
    send()
    assert marked.points == BOTH


def test_a_change_during_sending_ends_right(marked, monkeypatch):
    real = services.send

    def overtaken(*arguments):
        monkeypatch.setattr(services, "send", real)
        marked.desk.client.post(f"{marked.desk.path}marks/return/")
        real(*arguments)

    monkeypatch.setattr(services, "send", overtaken)
    marked.hand_back()
    send()
    assert (marked.points, set(marked.course.scores[marked.link])) == ({}, {"id-ada"})


def test_a_link_that_nobody_opened_has_its_column_found_on_a_later_page(biology):
    biology.course.columns = {"essay": {"label": "Essay"}, **biology.course.columns}
    biology.mark(Pupil(biology.season, "Ada Okoye"), points=3)
    biology.hand_back()
    assert biology.points == {"id-ada": (3, 4)}


def test_a_link_without_a_column_gets_one_once_it_is_known_to_exist(biology):
    biology.course.columns.clear()
    biology.mark(Pupil(biology.season, "Ada Okoye"), points=3)
    biology.hand_back()
    assert ("has no column" in biology.status, biology.course.columns) == (True, {})
    biology.launch("id-teacher")
    send()
    assert biology.course.points("made-0") == {"id-ada": (3, 4)}


def test_picking_again_for_a_link_takes_the_old_marks_out_of_its_column(marked):
    marked.hand_back()
    link, other = marked.link, new_season(classroom=marked.room)
    marked.pick(marked.come_to_pick(), f"season-{other.code}")
    marked.course.links[link], marked.link = marked.course.links.pop(marked.link), link
    assert marked.launch("id-ada").goes_to == f"/play/{other.code}/"
    send()
    assert marked.points == {}


@pytest.mark.parametrize("how", ["season", "class", "unlink"])
def test_deleting_or_unlinking_here_leaves_the_schools_gradebook_alone(marked, how):
    marked.hand_back()
    if how == "season":
        deleting.delete_season(marked.room, marked.season)
    elif how == "class":
        deleting.delete_class(marked.room)
    else:
        marked.change(unlink="")
    send()
    assert (marked.points, Sending.objects.count()) == (BOTH, 0)


def test_on_another_machine_marks_wait_until_the_platform_has_the_new_key(marked):
    """A backup holds no private key, so a restored copy can't write to a gradebook by itself."""
    old = keys.own_set()
    (settings.DATA_DIR / "lti-key").unlink()
    assert keys.own_set() != old
    marked.hand_back()
    assert (marked.points, "does not let this site in" in marked.status) == ({}, True)
    marked.school.registration.set_tool_key_set(keys.own_set())
    send(waited=True)
    marked.course.scores.clear()
    marked.desk.press("send-marks", all="on")
    send()
    assert marked.points == BOTH


def test_a_sent_mark_stays_while_questions_that_came_to_count_are_marked(marked):
    marked.hand_back()
    for key in marked.keys[1:3]:
        work.set_points(marked.desk, key, most=4)
    send()
    marked.mark(marked.ada, 1, points=1, comment="Later")
    marked.hand_back()
    assert (marked.points, scores_posted(marked)) == (BOTH, 2)
    assert "They lack points for a question that counts. An older mark" in marked.status
    marked.mark(marked.ada, 2, points=3)
    marked.mark(marked.ben, points="")
    marked.hand_back()
    assert marked.points == {"id-ada": (6.5, 12)}
