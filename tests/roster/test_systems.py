"""Exports and copied pages in the other shapes that each system gives."""

import pytest

from classrooms.roster.reading import Skip, load_table, read_roster

BOTH = ("Zoë Abbott", "Sanne van der Berg")
HASH = "5f" * 20
EXPORTS = {
    "Canvas in Dutch": (
        "Cursist;ID;SIS-gebruikers-ID;SIS-inlog-ID;Sectie;Toets (1)\n    Mogelijke punten;;;;;10,00\n"
        "Abbott, Zoë;1;s1;z;2HB;7,5\nBerg, Sanne van der;2;s2;s;2HB;\nTestcursist;9;;abc1;2HB;",
        {2: Skip.SUMMARY, 5: Skip.TEST_STUDENT},
    ),
    "Canvas in a language that we don't know": (
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (1)\n    Puntos posibles,,,,,10\n"
        '"Abbott, Zoë",1,s1,z,Bio,\n"van der Berg, Sanne",2,s2,s,Bio,\n'
        f'"Prueba, Estudiante de",9,,{HASH},Bio,',
        {2: Skip.SUMMARY, 5: Skip.TEST_STUDENT},
    ),
    "Canvas's page of people": (
        "Name\tLogin ID\tSection\tRole\nZoë Abbott (She/Her)\tz\tBio\tStudent\n"
        "Sanne van der Berg pending\ts\tBio\tStudent\nOla Lund\to\tBio\tObserver",
        {4: Skip.NOT_A_STUDENT},
    ),
    "Google Classroom in a language that we don't know": (
        "Apellidos,Nombre,Dirección de correo electrónico,Lab\nFecha,,,14-sep-2026\nPuntos,,,10\n"
        "Abbott,Zoë,z@example.org,7\nvan der Berg,Sanne,s@example.org,",
        {2: Skip.SUMMARY, 3: Skip.SUMMARY},
    ),
    "Google Classroom's sheet of grades": (
        "Biology 7,,,14-Sep\nPond Trip,,,Lab 1\nOPEN CLASSROOM,,,100\n\nClass average,,,88%\n"
        "Abbott,Zoë,z@example.org,90\nvan der Berg,Sanne,s@example.org,86",
        dict.fromkeys((1, 2, 3, 5), Skip.TITLE),
    ),
    "Google Classroom's page of people": (
        "Students\nActions\nZoë Abbott\nSanne van der Berg\n(invited)",
        {2: Skip.TITLE, 5: Skip.NOT_A_NAME},
    ),
    "Moodle with colons": (
        '"First name":"Last name":"ID number":"Email address":"Quiz: Habitats (Real)"\n'
        'Zoë:Abbott::z@example.org:8.00\nSanne:"van der Berg"::s@example.org:-',
        {},
    ),
    "Moodle's page of participants": (
        "First name / Last name\tEmail address\tRoles\tStatus\nZAZoë Abbott\tz@example.org\tStudent\tActive\n"
        "SVSanne van der Berg\ts@example.org\tStudent\tActive\nOLOla Lund\to@example.org\tTeacher\tActive",
        {4: Skip.NOT_A_STUDENT},
    ),
    "Moodle's file of users": (
        "username,password,firstname,lastname,course1,role1\nz,Marigold,Zoë,Abbott,bio,student\n"
        "s,Foxglove,Sanne,van der Berg,bio,student\no,Snowdrop,Ola,Lund,bio,editingteacher",
        {4: Skip.NOT_A_STUDENT},
    ),
    "PowerSchool's quick export": (
        "[01]Last_Name\t[01]First_Name\t[01]Enroll_Status\r"
        "Abbott\tZoë\t0\rvan der Berg\tSanne\t-1\rLund\tOla\t2",
        {4: Skip.LEFT},
    ),
    "Somtoday without a Roepnaam": (
        "Leerlingnummer;Voornamen;Roepnaam;Voorvoegsel(s);Achternaam\n"
        "1;Zoë Mae;Zoë;;Abbott\n2;Sanne;;van der;Berg",
        {},
    ),
    "Magister's list of marks": (
        "Nr\tStamnr\tNaam\tSO1\n\t\tWeging\t1\n1\t114301\tAbbott, Z.M. (Zoë)\t7,5\n"
        "2\t114302\tBerg, S. (Sanne) van der\t6\n\t\tGemiddelde\t6,8",
        {2: Skip.SUMMARY, 5: Skip.SUMMARY},
    ),
}


@pytest.mark.parametrize("system", EXPORTS)
def test_it_gives_the_students_and_nothing_else(system):
    text, skips = EXPORTS[system]
    roster = read_roster(load_table(text.encode()))
    assert roster.names == BOTH
    assert {row.number: row.why for row in roster.skipped} == skips


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Last name,First name,Email,Lab\nLund,Ola,,7\nRay,Ada,a@example.org,8", "Ola Lund"),
        ("Last name,First name,Email,Lab\nSuharti,,s@example.org,7\nRay,Ada,a@example.org,8", "Suharti"),
        ("Name,ID,Lab\nOla Lund,,7\nAda Ray,2,8", "Ola Lund"),
        ("AJAda Ray\nAda Ray", "AJAda Ray"),
        ("Ada Pending\nAda Ray", "Ada Pending"),
        ("Ada (Addy) Lund\nAda Ray", "Ada (Addy) Lund"),
    ],
)
def test_a_student_who_only_resembles_such_a_habit_stays(text, first):
    assert read_roster(load_table(text)).names == (first, "Ada Ray")
