"""The words by which an export shows that a row is no student of the class."""

import re

from .cells import is_sentence
from .headings import key, keys, names_a_name
from .table import Skip
from .titles import is_title

# These match a whole name only, so that Ada Page, Max and Kenji Date stay students.
SUMMARIES = keys(
    "points, points possible, max points, maximum points, out of, date, due date, manual posting, muted, "
    "read only, total, totals, grand total, subtotal, count, sum, average, class average, overall average, "
    "group average, median, mean, highest, lowest, "
    "maximum, minimum, punten, datum, totaal, aantal, gemiddelde, weging, "
    "klasgemiddelde, mogelijke punten"
)
TEST_STUDENTS = keys(
    "test student, student test, test user, demo student, sample student, preview user, test leerling, "
    "leerling test, test cursist, cursist test, preview student, student preview, student view, "
    "student demo, demo user, test account, demo leerling, estudiante de prueba, alumno de prueba, "
    "usuario de prueba"
)
# Blackboard adds this to a teacher's last name and login, and Brightspace sorts its own to the bottom.
PREVIEW_ACCOUNT = re.compile(r"_preview_?user\b|\bzz_?(?:demo|student|test)", re.I)
SECTIONS = keys("boys, girls, teacher, teachers, absent, class, actions, jongens, meisjes, docent, docenten")
COUNT = re.compile(
    r"^(?:(?:grand )?total|totaal|aantal|count|average|gemiddelde?|number of)\b.*(?:\d|students|leerlingen)"
    r"|^(?:\d+ )(?:students|pupils|leerlingen|rows|records)\b",
    re.I,
)
TITLE = re.compile(
    r":(?:\s|$)|^#+ |^```|['’]s class\b|\b20\d\d[-–/](?:20)?\d\d\b"
    r"|\b(?:roster|class ?list|(?:student|name)s? list|(?:list|end) of|(?:leerlingen|klassen|namen)lijst)\b"
    r"|\b(?:confidential|passwords?|wachtwoord|biology|biologie|ecology|science|homeroom)\b|\w group$"
    r"|^(?:generated|printed|exported|created|downloaded|afgedrukt)\b"
    r"|\b(?:period|periode|class|klas|grade|year|group|groep|table|section|block|room|page|pagina) \w?\d"
    r"|\d(?:st|nd|rd|th) (?:period|grade|hour|block)\b|^(?:group|groep|team|class) \w$",
    re.I,
)
# A meeting or a team knows who runs it, but not who is a student.
GUESTS = keys("attendee, presenter, participant, member, deelnemer, presentator, lid, asistente, moderador")
STUDENTS = GUESTS + keys(
    "student, student enrollment, pupil, learner, child, leerling, cursist, schüler, schülerin, élève, "
    "estudiante, alumno, alumna, alumnado"
)
STAFF = keys(
    "teacher, aide, administrator, parent, guardian, staff, docent, mentor, ouder, admin, instructor, "
    "faculty, "
    "employee, ta, teaching assistant, assistant, editing teacher, non-editing teacher, co-teacher, "
    "designer, "
    "observer, relative, proctor, principal, counselor, contact, organizer, organiser, co-organizer, owner, "
    "docenten, leraar, leraren, leerkracht, medewerker, verzorger, beheerder, organisator, eigenaar, "
    "profesor, profesora, profesores, profesorado, docente, maestro, maestra, padre, madre, tutor, tutora, "
    "apoderado, acudiente, personal, administrador, organizador, lehrer, lehrerin, eltern, enseignant"
)
LEFT = keys(
    "tobedeleted, deleted, inactive, withdrawn, dropped, suspended, transferred, transferred out, graduated, "
    "left, not current, uitgeschreven, inactief, baja, inactivo, retirado, retirada"
)


def label_in(name: str) -> Skip | None:
    """Why this text is a label and not a name, if it is one."""
    if name.startswith("="):
        return None
    word = key(name)
    if word in TEST_STUDENTS or PREVIEW_ACCOUNT.search(name):
        return Skip.TEST_STUDENT
    if word in SUMMARIES or COUNT.search(name):
        return Skip.SUMMARY
    if names_a_name(word):
        return Skip.HEADING
    if word in SECTIONS or TITLE.search(name) or is_title(name) or is_sentence(name):
        return Skip.TITLE
    return None


def is_caption(row: list[str]) -> bool:
    """Whether the row is like PowerSchool's "Teacher Name:", followed by its value."""
    return row[0].endswith(":") and row[0][0].isalpha()


def is_student_role(roles: str) -> bool:
    return _is_among(roles, STUDENTS)


def is_staff_role(roles: str) -> bool:
    return _is_among(roles, STAFF)


def _is_among(roles: str, known: tuple[str, ...]) -> bool:
    words = [key(role) for role in re.split("[,;/(]", roles)]
    return any(word in known or word.removesuffix("s") in known for word in words)
