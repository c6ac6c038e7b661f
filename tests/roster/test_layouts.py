"""Each kind of layout in its usual spellings: parts of names, roles, preview accounts and sections."""

from pathlib import Path

import pytest

from classrooms.roster.reading import Role, Skip, Table, load_table, read_roster

LAYOUTS = Path(__file__).parent / "samples/layouts"
BOTH = ("Mira Quill", "Tomas Verbeek")


def names(upload):
    return read_roster(load_table(upload)).names


@pytest.mark.parametrize("sample", sorted(path.name for path in LAYOUTS.glob("*.csv")))
def test_each_systems_file_gives_its_students(sample):
    table = load_table((LAYOUTS / sample).read_bytes())
    expected = (LAYOUTS / sample).with_suffix(".expected").read_text(encoding="utf-8").splitlines()
    assert list(read_roster(Table.from_json(table.to_json())).names) == expected
    assert not table.guessed
    assert table.may_hold_adults == sample.startswith(("oneroster", "teams"))


@pytest.mark.parametrize(
    "headings",
    [
        "Primer apellido;Segundo apellido;Nombre",
        "APELLIDO PATERNO;APELLIDO MATERNO;NOMBRE(S)",
        "Apellido1;Apellido2;Nombre",
        "apellido_1;apellido_2;nombres",
        "1er Apellido;2do Apellido;Primer nombre",
        "1º apellido;2º apellido;Nombre del alumno/a",
        "Paterno;Materno;Nombres",
        "Apellido;Apellido;Nombre",
        "Primer cognom;Segon cognom;Nom",
        "Last name;Second last name;First name",
        "Surname 1;Surname 2;Given name",
    ],
)
def test_two_family_names_are_both_kept(headings):
    text = f"{headings}\nFerrán;Olmo;Lucía\nMartín;;Martina\nRuiz;Ruiz;Lucía"
    assert names(text) == ("Lucía Ferrán Olmo", "Martina Martín", "Lucía Ruiz Ruiz")


@pytest.mark.parametrize(
    "heading", ["Alumno/a", "Apellidos y nombres", "Nombre del estudiante", "Apellidos, Nombre", "ALUMNADO"]
)
def test_spanish_headings_of_a_whole_name(heading):
    assert names(f"Nº;{heading};Grupo\n1;Ferrán Olmo, Lucía;A") == ("Lucía Ferrán Olmo",)


@pytest.mark.parametrize(
    "headings",
    [
        "Stu Last Name;Stu First Name",
        "name_last;name_first",
        "Name, Last;Name, First",
        "student.lastName;student.firstName",
        "STUDENTS.LAST_NAME;STUDENTS.FIRST_NAME",
        "StudentNameLast;StudentNameFirst",
        "Last name of pupil;First name of pupil",
        "User Last Name;User First Name",
        "sis_last_name;sis_first_name",
        "Apellidos del alumno;Nombre del alumno",
    ],
)
def test_a_prefix_or_another_order_changes_no_heading(headings):
    rows = "Quill;Dana;Quill;Mira\nVerbeek;Piet;Verbeek;Tomas"
    assert names(f"Parent Last Name;Parent First Name;{headings}\n{rows}") == BOTH


def test_a_plain_heading_wins_over_one_with_an_unknown_prefix():
    assert names("Coach first name,First name,Last name\nNora,Mira,Quill\nNora,,Verbeek") == (
        BOTH[0],
        "Verbeek",
    )


@pytest.mark.parametrize(
    ("heading", "student", "adult"),
    [
        ("Type", "Student", "Teacher"),
        ("Account category", "Students", "Parents"),
        ("Functie", "Leerling", "Medewerker"),
        ("Perfil", "Alumno/a", "Profesor/a"),
        ("Name of group", "Pupil", "Staff"),
        ("", "student", "guardian"),
        ("Is teacher", "No", "Yes"),
        ("is_student", "TRUE", "FALSE"),
    ],
)
def test_adults_are_skipped_under_any_heading(heading, student, adult):
    adults = f"Nora Hale;{adult}\n" * 150
    table = load_table(f"Name;{heading}\n{adults}Mira Quill;{student}\nTomas Verbeek;{student}")
    assert read_roster(table).names == BOTH
    assert {row.why for row in read_roster(table).skipped} == {Skip.NOT_A_STUDENT}
    assert table.notices == []


def test_a_column_about_each_students_contact_skips_nobody():
    assert names("Name,Contact is\nMira Quill,Parent\nTomas Verbeek,Guardian") == BOTH


def test_roles_in_a_group_task_are_queried():
    assert load_table("Name,Role\nAda Ray,Presenter\nBo Ray,Recorder\nCy Ray,Timekeeper").guessed


@pytest.mark.parametrize(
    "row",
    [
        "Hale_PreviewUser,Nora,nh",
        "Hale,Nora,nh_previewuser",
        "ZZStudent,ZZDemo,d",
        "Student,Demo,d",
        "View,Student,d",
    ],
)
def test_a_preview_account_is_skipped(row):
    roster = read_roster(load_table(f"Last Name,First Name,Username\nQuill,Mira,m\n{row}\nVerbeek,Tomas,t"))
    assert (roster.names, [row.why for row in roster.skipped]) == (BOTH, [Skip.TEST_STUDENT])


@pytest.mark.parametrize(
    "text",
    [
        "Name,Password\nMira Quill,x\nPassword,Name\nSunflower,Tomas Verbeek",
        "Pond group\nName,ID\nMira Quill,1\n\nForest Walkers\nName,ID\nTomas Verbeek,2",
        "Name,Grade\nMira Quill,7\n\nLate Arrivals\nName,ID,Email\nMira Quill,1,\nTomas Verbeek,2,",
        "Teachers\nName,Email,ID\nNora Hale,n@example.org,9\n\nStudents\nName,ID\nMira Quill,1\n"
        "Tomas Verbeek,2",
        "Name,ID\nMira Quill,1\nTomas Verbeek,2\n\nParents and guardians\nFirst name,Last name\nDana,Quill",
        "Students\nMira Quill\nTomas Verbeek\nTeachers\nNora Hale",
        "1. Deelnemers\nNaam,Rol\nMira Quill,Deelnemer\nTomas Verbeek,Presentator\n2. Peilingen\n"
        "Vraag,Keuze\nBest Turtle,Box",
        "Name,Role\nNora Hale,Teacher\nMira Quill,Student\nName,Joined\nNora Hale,9:00\nTomas Verbeek,9:01",
    ],
)
def test_a_report_of_several_sections_gives_each_student_once(text):
    assert names(text) == BOTH
    assert "Sunflower" not in load_table(text).to_json()


def test_namesakes_in_different_sections_stay_apart_if_their_ids_differ():
    assert len(names("Name,ID\nEmma Lund,1\nID,Name,Grade\n2,Emma Lund,7")) == 2


@pytest.mark.parametrize(
    "headings",
    [
        "sourcedId,username,givenName,familyName,password,activeDirectoryMatchId",
        "id,userPrincipalName,givenName,surname,mail,department",
        "Email Address [Required],Org Unit Path [Required],First Name [Required],Last Name "
        "[Required],Password",
    ],
)
def test_a_list_of_all_users_is_read_with_a_warning(headings):
    table = load_table(f"{headings}\nu1,m,Mira,Quill,,\nu2,t,Tomas,Verbeek,,")
    assert read_roster(table).names == BOTH
    assert ["may hold teachers and parents" in notice for notice in table.notices] == [True]


def test_every_column_that_could_be_a_name_is_offered():
    table = load_table(
        "Name;Lehen abizena;Bigarren abizena;Gender;Login\nAne;Olano;Zubiri;Girl;Aol\nJon;Arana;Goiko;Boy;Jar"
    )
    assert [column.role for column in table.columns] == [Role.FULL, Role.IGNORE, Role.IGNORE]
    assert table.guessed
    chosen = table.with_roles(["given", "family", "second_family"])
    assert read_roster(chosen).names == ("Ane Olano Zubiri", "Jon Arana Goiko")
    assert len(load_table("First name;Last name;Deitura\nAne;Olano;Zubiri").columns) == 3
