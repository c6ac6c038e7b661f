"""The privacy page is held to what is stored: a new column or cookie fails here until the page has it."""

import re

import pytest
from django.conf import settings
from django.test import Client

from classrooms.models.lti import Platform
from tests.accounts.browsers import sign_in
from tests.classroom import Pupil
from tests.data.stored import our_models
from tests.roster.school import Office, words

pytestmark = pytest.mark.django_db

ABOUT_PEOPLE = {
    "Student": {
        "name on_roster": "your teacher's class list",
        "added_at": "when you were added",
        "key spare_keys": "Your key",
        "listed_as": "a scrambled form of the old one",
        "word_bank": "gives you a word bank",
    },
    "Merge": {"name on_roster added_at keys players earlier": "the other one's name and key"},
    "Device": {
        "browser started excused by_key approved knows_key": "held your turtle and how they came by it",
        "shared": "whether a partner has had it too",
        "typed": "the name that was typed there scrambled",
    },
    "Player": {
        "name is_teacher": "The name that you joined with",
        "browser": "scrambled form of your browser's cookie",
        "key": "The key on your screen",
        "proof doubt": "whether another child claims your name",
        "waits paired_after": "Who your partners are, from which move, and who has the keyboard",
        "is_host": "who began the game",
        "extra_time removed": "get extra time or were removed",
        "late": "homework was late",
        "step": "the step that you have reached",
        "furthest_step": "the step that you have reached",
        "seen_at": "When you were last connected",
    },
    "Claim": {"browser as_partner": "asks to take your turtle over"},
    "Seat": {
        "number name role": "your turtle's name",
        "joined_round missed": "the calls that you missed",
        "moved_on": "your table",
        "abandoned": "Which devices have held your turtle",
        "left_out": "taken out of the figures",
    },
    "Move": {"round seat move sequence": "Your moves", "draft": "the home range that you built"},
    "Answer": {
        "value revision first_wording last_wording late": "Your prediction and your written answers",
        "starred hidden shown": "starred or hid an answer, or put a copy of it on the projector",
    },
    "Draft": {"projects": "your team's map"},
    "FieldTest": {"number key projects expects_better reason score odds": "each field test with its guess"},
    "Mark": {"points comment revision read returned returned_again": "Your teacher's points and comments"},
    "Teacher": {
        "username password": "Your username, a hash of your password",
        "administrator sample time_zone": "your time zone, whether you are an administrator",
        "created_at last_login": "when you made your account and last signed in",
        "keeps_days keeps_since": "choice of expiry",
    },
    "Link": {"purpose digest expires_at note": "are stored scrambled, with your note"},
    "PasswordAttempt": {"account browser address known at": "the browser and the network address"},
    "TermExport": {"made_at state percent job worker heard_at problem": "The export, with its names"},
    "Member": {"user_id": "the id that the school's system has", "left in_doubt placed": "left the course"},
    "Course": {
        "context_id title members_url columns_url scopes read_at": "title, links and addresses",
        "deleted_students": "a scrambled form of your id",
    },
    "Sending": {"wanted sent due_at tries problem detail": "whether your mark has arrived"},
    "PlatformAccount": {"user_id": "The id that signs you in"},
    "Launch": {"nonce ticket browser frame message reply expires_at": "Each opening is remembered"},
    "TermExportPart": {"content": "The export, with its names"},
}
OTHER_TABLES = {
    "Classroom Classroom_teachers Assignment Season World Preset": "your classes, seasons, presets",
    "Prompt DefaultQuestions": "presets, questions",
    "Match Snapshot Entry Result": "log and record hold turtle numbers, never names",
    "OwnLesson LessonPicture LessonPicture_lessons LessonPicture_seasons": "own lessons with their pictures",
    "LessonDraft": "own lessons with their pictures",
    "Comment": "the comments that you keep",
    "Trial": "What-if experiments",
    "KeptEvidence": "A copy of the results behind each chart",
    "Platform Course_guests Section Activity Opening": "title, links and addresses",
    "SignUp": "",
}


def test_it_names_every_table_and_every_column_about_a_person():
    Platform.objects.create()
    page, models = words(Client().get("/privacy/")), {model.__name__: model for model in our_models()}
    assert set(models) == {*ABOUT_PEOPLE, *" ".join(OTHER_TABLES).split()}
    for name, told in ABOUT_PEOPLE.items():
        columns = {f.name for f in models[name]._meta.fields if not (f.primary_key or f.is_relation)}
        assert columns == set(" ".join(told).split()), name
    phrases = [phrase for told in (*ABOUT_PEOPLE.values(), OTHER_TABLES) for phrase in told.values()]
    assert [phrase for phrase in phrases if phrase not in page] == []


def test_it_names_every_cookie_and_every_script_that_stores_something():
    office, browser = Office(), Client()
    Pupil(office.season(), "Ada", browser)
    sign_in(office.teacher.username, client=browser)
    browser.post("/language/", {"language": "en"})
    browser.post("/teach/data/expiry/", {"days": 30})
    listed = {name.rstrip("…") for name in re.findall("<code>(.*?)</code>", browser.get("/privacy/").text)}
    cookies = {re.sub("[0-9a-f]{12}$", "", name) for name in browser.cookies}
    assert listed == {*cookies, "check", "read:", "rescue-draft:", "rescue-guess:", "turtle_zone", "unsaved:"}
    storing = re.compile(r"(?:local|session)Storage|indexedDB|caches\.|document\.cookie\s*=")
    scripts = (settings.ASSETS / "static").rglob("*.js")
    assert {js.name for js in scripts if storing.search(js.read_text("utf-8"))} == {
        "answers.js",
        "cards.js",
        "check.js",
        "designer.js",
        "draft.js",
        "times.js",
    }
