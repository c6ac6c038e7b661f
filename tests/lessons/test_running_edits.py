"""Changing a lesson that has been set, and trying one as a student."""

import pytest

from classrooms.coursework.evidence import evidence_of
from classrooms.lessons.document import Lesson, built_in
from classrooms.live import practice
from classrooms.models import Season
from classrooms.models.coursework import Mark
from tests.classroom import Desk, Pupil
from tests.coursework.work import mark, marking, write
from tests.lessons.classes import UNIT, assigned, go, in_lesson, step_of, work
from tests.lessons.editing import Tab

pytestmark = pytest.mark.django_db
CHOICES = [str(one) for one in UNIT["road"].step("road-check").choices]


def taught(desk):
    return Lesson.of(Season.objects.get(pk=desk.season.pk))


def test_students_get_nothing_until_the_class_is_updated_and_stay_at_their_step():
    desk, (ada,) = in_lesson(names=["Ada"])
    before = ada.marks["work"]
    tab = Tab.of(desk).show("road-wonder").type(prompt="Half a quest")
    new = tab.add("discuss", "road-wonder").id
    tab.do("up", beside="road-wonder")
    assert tab.update().url == tab.url
    assert "Half a quest" not in ada.text
    assert Tab.of(desk).lesson.step("road-wonder").prompt == "Half a quest"
    assert tab.type(prompt="First of all?").update().url == desk.path
    assert (step_of(desk), taught(desk).steps[0].id) == ("road-wonder", new)
    assert "Half a quest" in ada.text
    assert ada.marks["work"] != before


@pytest.mark.parametrize(
    "change",
    [
        lambda tab: tab.type(prompt="Why?"),
        lambda tab: tab.type(answered=[]),
        lambda tab: tab.type(text="Something else"),
        lambda tab: tab.delete("road-wonder"),
    ],
)
def test_a_step_that_has_answers_changes_only_when_the_teacher_has_agreed(change):
    desk, (ada,) = in_lesson(names=["Ada"])
    tab, before = change(Tab.of(desk).show("road-wonder")), taught(desk)
    write(ada, "road-wonder", notice="Many die.")
    assert "1 student has answered this step" in tab.update().text
    assert taught(desk) == before
    tab.update(agreed="road-wonder")
    assert taught(desk) != before
    assert "Many die." in marking(desk, "road-wonder")


def test_a_copy_has_none_of_the_answers_and_choices_that_were_chosen_from_stay():
    desk, (ada,) = in_lesson(names=["Ada"])
    go(desk, "road-check")
    write(ada, "road-check", choice=CHOICES[0])
    tab = Tab.of(desk).show("road-check").type(choices=["Other", *CHOICES[1:]])
    assert "these choices must stay" in tab.part("checks")
    assert tab.update(agreed="road-check").url == tab.url
    copy = tab.do("copy").id
    tab.show("road-check").type(choices=CHOICES).update()
    go(desk, copy)
    assert "Other" in work(ada, copy).text
    assert "data-verdict" not in work(ada, copy).text


def test_points_and_the_right_answer_reach_the_marks():
    desk, (ada,) = in_lesson(names=["Ada"])
    go(desk, "road-check")
    write(ada, "road-check", choice=CHOICES[0])
    write(ada, "road-write", claim="It harms them.")
    mark(desk, "road-write", ada, points="4")
    Tab.of(desk).show("road-check").type(counted="on", out_of=2).update(agreed="road-check")
    assert Mark.objects.get(prompt__key="road-check").points == 0
    Tab.of(desk).show("road-check").type(right=1).update(agreed="road-check")
    assert Mark.objects.get(prompt__key="road-check").points == 2

    tab = Tab.of(desk).show("road-write").type(out_of=3)
    tab.update(agreed="road-write")
    assert "more than 3 points" in desk.client.get(tab.url).text
    tab.update(discard="")
    desk.season.prompts.filter(key="road-write").update(most=8)
    assert Tab.of(desk).show("road-write").forms["words"]["out_of"] == ["8"]


def test_an_old_tab_neither_gives_out_nor_discards_what_it_has_not_seen():
    desk, _ = in_lesson(names=())
    old = Tab.of(desk).show("road-write").type(minutes=5)
    Tab.of(desk).show("road-write").type(prompt="Not ready")
    old.update()
    assert old.update(discard="").status_code == 409
    assert (taught(desk).step("road-write").minutes, old.step.prompt) == (9, "Not ready")


def test_other_classes_follow_but_keep_what_they_have_done_and_their_own_drafts():
    (first, (ada,)), (second, _), (third, _) = assigned("road", 1, 0, 0)
    write(ada, "road-wonder", notice="Many die.")
    Tab.of(third).show("road-write").type(minutes=20)
    tab = Tab.of(second).show("road-wonder").type(prompt="Why?")
    new = tab.add("discuss", "road-wonder", prompt="And then?").id
    tab.do("up", step="road-concept", beside="road-discuss").update()
    assert [taught(one).steps[0].prompt == "Why?" for one in (first, second, third)] == [False, True, True]
    assert len({tuple(step.id for step in taught(one).steps) for one in (first, second, third)}) == 1
    draft = Tab.of(third).lesson
    assert (draft.steps[1].id, draft.step("road-write").minutes) == (new, 20)


def test_editing_a_librarys_lesson_changes_none_that_has_been_set():
    tab = Tab.on_a_copy("road")
    desk = Desk(*tab.set_up())
    tab.show("road-wonder").type(prompt="Changed since?")
    assert "Changed since?" not in Pupil(desk.season, "Ada").text


def test_trying_it_runs_the_draft_among_computers_and_leaves_nothing_in_a_class():
    tab = Tab.on_a_copy("road").show("road-play").type("play", calls=4)
    tab.show("road-wonder").type(prompt="My own question?")
    client, classes = tab.client, tab.client.get("/teach/").text
    path = client.post(f"{tab.url}try/", {"whole": "", "step": "road-wonder"}).url
    page = client.get(path)
    assert "My own question?" in page.text
    assert page["X-Frame-Options"] == "SAMEORIGIN"

    def press(**sent):
        assert client.post(f"{path}rehearsal/", sent).status_code == 204
        return client.get(f"{path}view/").json()

    assert "rehearse-start" in press(seen="road-wonder", to="road-play")["parts"]["stepping"]
    assert press(start="on")["marks"]["phase"] == "place"
    assert "rehearse-start" in press(leg=1)["parts"]["stepping"]
    press(seen="road-play", to="road-chance")
    assert 'data-chart="chance"' in client.get(f"{path}steps/road-chance/").text
    assert client.get(f"{path}rehearsal/").url == f"{tab.url}?step=road-wonder"

    season = Season.objects.get()
    assert (season.classroom, season.assignment) == (None, None)
    assert client.get("/teach/").text.count("road") == classes.count("road")
    assert not practice.unfinished(season.players.get().browser)
    assert "/play/" not in client.post("/join/", {"code": season.code, "name": "Ada"}).get("Location", "")


@pytest.mark.parametrize("key", built_in())
def test_each_lesson_can_be_tried_to_its_end_and_gives_every_chart_that_the_editor_offers(key):
    tab = Tab.on_a_copy(key)
    lesson = tab.lesson
    if "calls" in lesson.settings:
        lesson = lesson.changed(settings={**lesson.settings, "calls": 8})
        tab.own.teacher.lessons.update(document=lesson.to_json())
    path, seen = tab.client.post(f"{tab.url}try/", {"whole": ""}).url, lesson.taught[0]
    for step in lesson.taught:
        assert tab.client.post(f"{path}rehearsal/", {"seen": seen.id, "to": step.id}).status_code == 204
        marks, seen = tab.client.get(f"{path}view/").json()["marks"], step
        assert marks["step"] == lesson.number(step)
        assert "work" not in marks or tab.client.get(marks["work"]).status_code == 200, step.id
    evidence = evidence_of(Season.objects.get())
    assert [name for name in lesson.set_up.charts if not evidence.chart(name)] == []


def test_a_student_of_a_class_cannot_steer_or_be_framed():
    _desk, (ada,) = in_lesson(names=["Ada"])
    assert (
        ada.client.post(f"{ada.path}rehearsal/", {"seen": "road-wonder", "to": "road-write"}).status_code
        == 409
    )
    assert ada.client.get(ada.path)["X-Frame-Options"] == "DENY"


def test_a_corrected_right_answer_is_announced_and_reaches_an_open_page():
    desk, (ada,) = in_lesson(names=["Ada"])
    go(desk, "road-check")
    write(ada, "road-check", choice=CHOICES[0])
    before, tab = ada.marks["work"], Tab.of(desk).show("road-check").type(right=1)
    assert "It marks the answers again." in tab.update().text
    tab.update(agreed="road-check")
    assert ada.marks["work"] != before


def test_the_class_reads_the_instruction_of_a_play_step_until_the_game_starts():
    desk, (ada, _ben) = in_lesson(names=["Ada", "Ben"])
    Tab.of(desk).show("road-play").type(prompt="Stay near <water>").update()
    go(desk, "road-play")
    assert ada.view()["parts"]["instruction"] == "Stay near &lt;water&gt;"
    desk.press("start")
    assert not ada.view()["parts"].get("instruction")


def test_our_title_is_in_each_readers_language_and_a_new_one_reaches_every_page():
    desk, _pupils = in_lesson(names=["Ada"])
    pages = [f"{desk.path}{page}" for page in ("projector/", "marks/")]

    def have(title):
        return [title in desk.client.get(page, headers={"Accept-Language": "nl"}).text for page in pages]

    assert (have("Wat doet een weg?"), have("What does a road do?")) == ([True, True], [False, False])
    Tab.of(desk).type(title="Our road").update()
    assert (have("Our road"), have("Wat doet een weg?")) == ([True, True], [False, False])
