import json
from base64 import b64encode
from html import unescape

import pytest
from django.core.management import CommandError, call_command
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from classrooms.common.refusals import Malformed
from classrooms.coursework.step_kinds import kinds_for
from classrooms.lessons.document import Lesson, built_in
from classrooms.lessons.library import files
from classrooms.models import Season
from classrooms.models.lessons import LessonPicture, OwnLesson
from tests.classroom import Desk, Pupil
from tests.coursework.work import marking, write
from tests.lessons.classes import go, listed, on_screen, work
from tests.lessons.library.shelves import ASKED, TICKET, Shelf, address_of, file_of, photo, with_a_picture
from tests.server import environment, turtles
from tests.site.junk import seeded

ROAD = built_in()["road"].to_json()
DUTCH = '{\r\n"format": 1, "title": "Één vijver",\r\n"steps": [%s]}\r\n' % json.dumps(ASKED)  # noqa: UP031


@pytest.fixture
def path(tmp_path):
    return tmp_path / "my lesson.json"


@pytest.mark.parametrize("key", built_in())
def test_what_show_prints_is_that_lesson_and_may_be_reworded_or_reordered(key, capsys):
    call_command("lesson", "show", key)
    printed = capsys.readouterr().out
    assert files.read(printed.encode()).lesson == built_in()[key]
    plain = json.loads(printed, object_hook=lambda part: part.get("built_in", part))
    lesson = files.read(json.dumps({**plain, "steps": plain["steps"][::-1]}).encode()).lesson
    assert [step.prompt for step in lesson.steps] == [str(one.prompt) for one in built_in()[key].steps[::-1]]


@pytest.mark.parametrize("kind", {**kinds_for("home_range"), **kinds_for("race")})
def test_a_step_of_any_kind_needs_only_an_id_and_a_prompt(kind):
    assert files.read(file_of({**ASKED, "kind": kind})).lesson.steps[0].kind == kind


def test_a_file_as_a_person_types_it_gets_the_rest_from_the_defaults():
    ids = ("Q 1", 2, "¿?", "x" * 31)
    steps = [{"id": id, "kind": "Discuss ", "prompt": "Why?"} for id in ids]
    lesson = files.read(file_of(*steps, format="1", settings={"road": True})).lesson
    assert [step.id for step in lesson.steps] == ["q-1", "2", "step-3", "step-4"]
    assert (lesson.game, lesson.level, lesson.problems()) == ("home_range", "younger", {})
    assert (lesson.settings["road"], lesson.settings["calls"], lesson.settings["foxes"]) == (True, 16, 0)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_notepads_files_are_read(encoding):
    assert files.read(DUTCH.encode(encoding)).lesson.title == "Één vijver"


BROKEN = {
    "line 1, column 1": b"",
    "line 3, column": DUTCH.encode()[:-9],
    "saved as UTF-8": DUTCH.encode("cp1252"),
    "it is no lesson": b"[" * 100_000,
    "no lesson": file_of(settings={"calls": float("nan")}),
    "“format” is missing": b'{"rows": ["F R"]}',
    "newer format (2)": b'{"format": 2, "parts": []}',
    "“format” can't be": file_of(format="one"),
    "no list of steps": b'{"format": 1, "title": "A", "steps": []}',
    "more than 50 steps": file_of(*({**ASKED, "id": f"s{n}"} for n in range(51))),
    "“title” is given twice": b'{"title": "A", ' + file_of()[1:],
    "needs a title": file_of(title=" "),
    "character that is no text": file_of(title="a\0"),
    "is no text": file_of(title="\ud83d"),
    "“seed” is unknown": file_of(seed="meadow"),
    "step 2: “prompt” is missing": file_of(ASKED, {"id": "b", "kind": "discuss"}),
    "step 1: “promt” is unknown": file_of({**ASKED, "promt": "?"}),
    "“prompt” is longer than 200": file_of({**ASKED, "prompt": "a" * 201}),
    "“quiz” is no kind of step": file_of({**ASKED, "kind": "quiz"}),
    "2 steps have the id “why”": file_of(ASKED, ASKED),
    "no choice 3": file_of({**TICKET, "right": 3}),
    "“chess” is no game": file_of(game="chess"),
    "calls": file_of(settings={"calls": 7}),
    "lives": file_of(sequence={"change": {"lives": 99}}),
    "generations": file_of(sequence={"generations": 999}),
    "play_seed": file_of(sequence={"play_seed": "secret"}),
    "“pond.jpg” is not in the file": file_of({**ASKED, "picture": "pond.jpg"}),
    "“own/aaaa": file_of({**ASKED, "picture": f"own/{'a' * 32}.jpg"}),
    "“art/none.svg” is not": file_of({**ASKED, "picture": "art/none.svg"}),
    "step 2: its picture": file_of(
        {**ASKED, "picture": "a"},
        {**TICKET, "picture": "b"},
        pictures={"a": b64encode(photo()).decode(), "b": b64encode(b"<svg/>").decode()},
    ),
    "larger than 20 MB": file_of().ljust(files.MOST_BYTES + 1),
}


@pytest.mark.django_db
@pytest.mark.parametrize("cause", BROKEN)
def test_a_bad_file_gets_the_same_sentence_from_the_command_and_the_site_and_changes_nothing(cause, path):
    path.write_bytes(BROKEN[cause])
    with pytest.raises(CommandError) as refusal:
        call_command("lesson", "check", path)
    said, answer = str(refusal.value).removeprefix(f"{path}: "), Shelf().send(BROKEN[cause])
    assert (cause in said, "\n" in said) == (True, False), said
    assert (answer.status_code, said in unescape(answer.text)) == (400, True)
    assert (OwnLesson.objects.count(), LessonPicture.objects.count()) == (0, 0)


def test_checking_needs_no_database_and_says_nothing_of_a_good_file(path, tmp_path):
    path.write_bytes(with_a_picture(TICKET))
    done = turtles("lesson", "check", path, env=environment(tmp_path))
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert not list(tmp_path.glob("*.sqlite*"))


def places(value, at=()):
    inside = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [at, *(place for key, one in inside for place in places(one, (*at, key)))]


ODD = [None, True, -1, 10**30, 1.5, "", "a", [], [[]], [None], {}, {"a": {}}, {"built_in": 1}]


@seeded(200)
@given(st.sampled_from(places(ROAD)[1:]), st.sampled_from(ODD))
def test_any_odd_value_gives_a_lesson_or_a_sentence(place, value):
    part = document = json.loads(json.dumps(ROAD))
    for key in place[:-1]:
        part = part[key]
    part[place[-1]] = value
    try:
        lesson = files.read(json.dumps(document).encode()).lesson
    except Malformed:
        return
    assert Lesson.model_validate(lesson.to_json()) == lesson


@pytest.mark.django_db
@pytest.mark.parametrize("words", [str, lambda text: {"built_in": text}], ids=["own", "made-up built-in"])
def test_all_words_stay_text(words):
    nasty = '<i x="%(a)s {0} {{ 7 }} %">'
    every = dict.fromkeys(("prompt", "text", "link_text", "say", "good", "misconception"), words(nasty))
    choices = [words(nasty), words(f"{nasty}!")]
    steps = [
        {**ASKED, **every, "link": f"https://example.org/{nasty}", "source": nasty, "rubric": choices},
        {**TICKET, **every, "choices": choices, "replies": choices},
        {**ASKED, "id": "idea", "kind": "concept", "term": words(nasty), "points": choices},
        {**ASKED, "id": "end", "kind": "write", "starters": [words(nasty)] * 3, "frames": choices},
    ]
    steps[0] |= {"picture": "art/lessons/road.svg", "picture_shows": words(nasty)}
    mine = Shelf()
    own = mine.imported(file_of(*steps, **dict.fromkeys(("title", "idea", "word_bank"), words(nasty))))
    desk = Desk(mine.taught(own))
    ada, paths = Pupil(desk.season, "Ada"), (f"/teach/library/{own.pk}/set/", "/teach/lessons/", desk.path)
    pages = [mine.get(own).text, mine.get(own, "paper/").text, *(mine.client.get(at).text for at in paths)]
    write(ada, "why", reflection="Because")
    write(ada, "exit", choice=nasty)
    for step in steps:
        go(desk, id := step["id"])
        pages += [ada.text, work(ada, id).text, on_screen(desk), on_screen(desk, "projector/")]
        pages += [listed(desk, id), marking(desk, id)]
    assert [page for page in pages if "<i x=" in page] == []
    assert all(nasty in unescape(page) for page in pages[:6])


@pytest.mark.django_db
def test_a_file_keeps_our_words_translated_and_its_pictures_and_holds_nothing_of_a_class():
    mine, other = Shelf(), Shelf()
    pictured = json.loads(with_a_picture())
    own = mine.imported(json.dumps({**pictured, **ROAD, "steps": pictured["steps"] + ROAD["steps"]}).encode())
    write(Pupil(season := mine.taught(own), "Quillon"), "why", reflection="Zugzwang")
    answer = mine.get(own, "file/")
    assert answer["Content-Disposition"] == 'attachment; filename="what-does-a-road-do.json"'
    secrets = ("Quillon", "Zugzwang", season.seed, season.play_seed, season.code, mine.teacher.username)
    assert [one for one in (*secrets, own.pictures.get().name) if one in answer.text] == []

    theirs = other.imported(answer.content)
    assert {**theirs.document, "steps": theirs.document["steps"][1:]} == ROAD
    with translation.override("nl"):
        assert str(Lesson.model_validate(theirs.document).title) == "Wat doet een weg?"
    assert [other.client.get(address_of(one)).status_code for one in (theirs, own)] == [200, 404]


@pytest.mark.django_db(transaction=True)
def test_a_demo_takes_a_file_with_its_pictures_and_says_why_one_cant_be_taught(path, capsys):
    path.write_bytes(with_a_picture(TICKET))
    call_command("demo", "--lesson", str(path), "--bots", "2")
    ada = Pupil(Season.objects.get(code=json.loads(capsys.readouterr().out)["code"]), "Ada")
    assert "Why here?" in ada.text
    assert ada.client.get(address_of(OwnLesson.objects.get())).status_code == 200
    path.write_bytes(file_of({**TICKET, "right": 0}))
    for given_path, said in ((path, "'exit' can't be taught yet. Mark the right"), ("raod", "one of build")):
        with pytest.raises(CommandError, match=said):
            call_command("demo", "--lesson", str(given_path))
    assert Season.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_a_demo_takes_every_built_in_lesson_by_its_key_and_as_a_file(path, capsys):
    for key, lesson in built_in().items():
        path.write_text(files.as_text(lesson.to_json()), "utf-8")
        for named in (key, str(path)):
            call_command("demo", "--lesson", named, "--bots", "2", "--seed", "meadow")
            season = Season.objects.get(code=json.loads(capsys.readouterr().out)["code"])
            assert (Lesson.of(season), Pupil(season, "Ada").marks["step"]) == (lesson, 1)


@pytest.mark.parametrize("language", ["nl", "es"])
def test_a_refusal_does_not_end_in_english(language):
    def why(content, language):
        with translation.override(language), pytest.raises(Malformed) as refusal:
            files.read(content)
        return str(refusal.value).split(": ", 1)[-1]

    short = {
        cause: content for cause, content in BROKEN.items() if "picture" not in cause and "MB" not in cause
    }
    assert [cause for cause, one in short.items() if why(one, language) == why(one, "en")] == []
    for key in ("calls", "lives", "generations", "play_seed"):
        assert key in why(BROKEN[key], language)
