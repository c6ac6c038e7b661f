"""What school systems call their columns, and which row holds those headings."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import islice

from .limits import Grid
from .table import Role

# Titles above the headings take a few rows at most.
HEAD_ROWS = 40


def key(text: str) -> str:
    """Text without case, accents, spaces or punctuation, for comparing."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def keys(listing: str) -> tuple[str, ...]:
    return tuple(key(word) for word in listing.split(","))


# Beside a first name these mean the last name, and the other way round.
ANY_NAME = keys("name, names, naam, namen, nom, nombre, nome, navn, namn")
# Each list is in order of preference: a Roepnaam is what a student is called, Voornamen are on the passport.
HEADINGS = {
    Role.GIVEN: keys(
        "roepnaam, first name, given name, first, given, forename, fname, first names, given names, "
        "forenames, voornaam, rufname, vorname, prénom, nombres, fornavn, förnamn, imię, имя, "
        "primer nombre, nombre de pila, nombre 1, "
        "preferred first name, preferred given name, preferred name, legal first name, voornamen, nickname, "
        "some first name"
    ),
    Role.PREFIX: keys("tussenvoegsel, tussenvoegsels, voorvoegsel, voorvoegsels, tussenv, voorv, tv"),
    Role.FAMILY: keys(
        "achternaam, last name, family name, surname, last, family, lname, familienaam, nachname, "
        "familienname, nom de famille, apellidos, apellido, sobrenome, cognome, etternavn, efternamn, "
        "nazwisko, фамилия, preferred last name, preferred family name, legal last name, legal surname, "
        "primer apellido, apellido paterno, apellido 1, 1 apellido, paterno, cognoms, primer cognom, "
        "cognom 1, first surname, surname 1, last name 1, paternal surname, paternal last name, "
        "some last name"
    ),
    Role.SECOND_FAMILY: keys(
        "segundo apellido, apellido materno, apellido 2, 2 apellido, materno, segon cognom, cognom 2, "
        "second surname, surname 2, second last name, last name 2, second family name, family name 2, "
        "maternal surname, maternal last name, tweede achternaam, achternaam 2"
    ),
    Role.FULL: (
        *keys(
            "full name, student name, student names, pupil name, learner name, name of student, last first, "
            "first last, last name first name, first name last name, first name surname, surname first name, "
            "first and last name, volledige naam, naam leerling, leerlingnaam, nombre completo, "
            "nom complet, nom prénom, apellidos y nombre, apellidos y nombres, apellido y nombre, "
            "apellido y nombres, nombre y apellidos, nombre y apellido, nombres y apellidos, "
            "apellidos nombre, "
            "apellidos nombres, nombre apellidos, sortable name, display name, 姓名, 氏名, ФИО"
        ),
        *ANY_NAME,
        *keys("student, students, pupil, pupils, learner, leerling, leerlingen, cursist"),
        *keys("schüler, élève, alumno, alumna, alumno/a, alumnos, alumnado, estudiante, estudiantes"),
    ),
    Role.KIND: keys(
        "role, roles, role1, rol, rollen, rolle, user type, user role, enrollment type, role name, "
        "course role, tipo de usuario, is student, is teacher, is staff"
    ),
    Role.STATUS: keys(
        "status, enrollment status, enrolment status, enroll status, enrollment state, "
        "estado de matrícula, estado"
    ),
}
ID_HEADINGS = keys(
    "sourced id, id, sis user id, sis id, user id, id number, num, identifier, stamnummer, stamnr, "
    "leerlingnummer, leerlingnr, llnr, sis login id, login id, login, username, gebruikersnaam, "
    "student number, student no, student nr, pupil number, admission number, upn, user principal name, "
    "cédula, dni, nie, nia, curp, rut, matrícula, número de identificación"
)
EMAIL_HEADINGS = keys(
    "email, email address, emailadres, mail, correo, correo electrónico, dirección de correo"
)
OTHER_HEADINGS = keys(
    "section, class, period, grade, score, group, groups, notes, teacher, gender, date of birth, "
    "klas, stamklas, stamgroep, groep, geslacht, geboortedatum, klasse, classe, "
    "sección, grupo, curso, grado, sexo, género, fecha de nacimiento, observaciones"
)
SECRET = re.compile(
    "passw|passcode|passphrase|wachtwoord|kennwort|motdepasse|contrasena|senha|hasło|losenord|пароль|密码"
    "|secret|token|magicword|codeword|^(?:pw|pwd|pass|ww|pin|pincode|code|clave)$"
)
# Such a column is never offered as a name, whatever it holds.
PRIVATE = re.compile(
    f"{SECRET.pattern}|mail|correo|login|inlog|user|usuario|gebruiker|benutzer|account|(?:id|ids|code)$(?<!^kid)(?<!^kids)"
    "|^(?:key|keys|word|words|phrase|sleutel|woord|geheim|llave|palabra|frase|acceso|access|toegang)$"
)
ABOUT_THE_STUDENT = re.compile("^(?:students?|pupils?|learner|child|leerling)|(?:leerling|required)$")

# These add nothing to a heading, wherever they stand: "Stu Last Name", "Nombre del alumno".
FILLERS = keys(
    "student, students, stu, stud, std, pupil, learner, child, participant, attendee, member, person, s, "
    "leerling, alumno, alumna, estudiante, of, the, de, del, la, el, a, o, van, required, er, do, st, nd"
)
SOMEONE_ELSE = re.compile(
    "parent|guardian|mother|father|contact|emergency|teacher|tutor|staff|advis|counsel|instructor|sibling|"
    "mentor|docent|ouder|verzorger|madre|padre|profesor|middle|former|maiden|previous"
)
# Under a prefix that we don't know, a half of a name ranks below every other heading for it.
UNDER_A_PREFIX = {
    **dict.fromkeys(keys("first name, given name, forename, name first"), "somefirstname"),
    **dict.fromkeys(keys("last name, family name, surname, name last"), "somelastname"),
}

# Alone, any of these could be a name. A row of nothing else is headings.
EVERYDAY_HEADINGS = keys(
    "kid, kids, child, children, who, person, people, player, key, keys, word, words, phrase, access, "
    "kind, kinderen, wie, persoon, speler, sleutel, woord, geheim, toegang, "
    "niño, niña, niños, chico, chica, chicos, quién, persona, jugador, llave, palabra, frase, acceso"
)

ROLE_OF = {word: role for role, words in HEADINGS.items() for word in words}
KNOWN = {*ROLE_OF, *ID_HEADINGS, *EMAIL_HEADINGS, *OTHER_HEADINGS}


def heading_key(cell: str) -> str:
    """The key of a heading, in which "Student's first name (legal)" is the same as "First name"."""
    whole = key(cell)
    # PowerSchool puts the number of its table in front, as in "[01]Last_Name".
    bare = re.sub(r"\([^()]*\)|^\[\w+\]", "", cell)
    return next((word for word in _readings(whole, bare) if word in KNOWN), whole)


def _readings(whole: str, bare: str) -> Iterator[str]:
    yield from (whole, key(bare), ABOUT_THE_STUDENT.sub("", key(bare)))
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", bare))
    words = [word for word in map(key, re.findall(r"[^\W\d_]+|\d+", spaced)) if word not in FILLERS]
    yield "".join(words)
    if len(words) == 2:
        yield words[1] + words[0]
    if len(words) > 1 and not SOMEONE_ELSE.search(words[0]):
        yield UNDER_A_PREFIX.get("".join(words[1:]), "")


def is_heading(word: str) -> bool:
    return word in KNOWN or bool(SECRET.search(word))


def names_a_name(word: str) -> bool:
    return ROLE_OF.get(word) in (Role.FULL, Role.GIVEN, Role.FAMILY)


def _is_test_student(word: str, row: list[str]) -> bool:
    """“Student, Test” split at its comma, rather than the headings of a gradebook with a column “Test”."""
    filled = [key(cell) for cell in row if cell]
    has_data = any(cell[:1].isdigit() or "@" in cell for cell in row)
    return "test" in filled and word not in ANY_NAME and (len(filled) < 3 or has_data)


def find_headings(grid: Grid) -> int | None:
    """The number of the row whose headings name a name column."""
    head = {number: [*map(heading_key, row)] for number, row in islice(grid.items(), HEAD_ROWS)}
    last = next(reversed(grid), 0)
    ranks = {}
    for number, words in head.items():
        known = {word for word in words if is_heading(word)}
        if not any(map(names_a_name, known)):
            continue
        if len(known) == 1 and known & {*UNDER_A_PREFIX.values()}:
            continue
        if len(known) == 1:
            # One word is little to go on: it can be a surname, a role, or half of "Student, Test".
            (word,) = known
            repeats = sum(word in other for other in head.values())
            if word in ("first", "last", "given", "family") or _is_test_student(word, grid[number]):
                continue
            if repeats > max(1, len(head) / 2) or (number == last and len(grid) > 2):
                continue
        is_label = grid[number][0].endswith(":")
        ranks[number] = (len(known), not is_label, sum(map(bool, words)), -number)
    return max(ranks, key=ranks.__getitem__, default=None)
