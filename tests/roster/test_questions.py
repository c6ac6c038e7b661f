"""Titles and unknown headings never become students, and where it can't be known, the teacher is asked."""

import pytest
from django.core.management import CommandError, call_command

from classrooms.roster.reading import RosterError, Skip, Table, load_table, read_roster
from classrooms.roster.reading.loading import table_of
from tests.roster.school import Office, everything_stored
from tests.roster.test_import import answer, send

CLASS = ("Zoë Abbott", "José Núñez", "Sean O'Neil")
LIST = "\n".join(CLASS)


def read(text):
    roster = read_roster(Table.from_json(load_table(text).to_json()))
    return roster.names, {row.number: row.why for row in roster.skipped}


@pytest.mark.parametrize(
    "title",
    [
        *["Period Three", "Third Period", "Room Twelve", "Room Twenty-One", "YEAR EIGHT", "Seventh Grade"],
        *["Block Four B", "Life Sciences", "Honors Bio", "Derde uur", "Klas Twee", "Lokaal Twaalf"],
        *["Havo Vier", "Brugklas Blauw", "Biología Azul", "Tercer Periodo", "Salón Doce", "Segundo Grado"],
        *["Primero de ESO", "Ciencias Naturales", "Equipo Rojo", "Cuarto Año B"],
    ],
)
def test_a_title_is_skipped(title):
    assert read(f"{title}\n{LIST}") == (CLASS, {1: Skip.TITLE})
    assert read(f"{CLASS[0]}\n{title}\n{CLASS[1]}") == (CLASS[:2], {2: Skip.TITLE})
    assert read(f"{title}\nZoë\tAbbott\nJosé\tNúñez") == (CLASS[:2], {1: Skip.TITLE})


@pytest.mark.parametrize(
    "line",
    [
        *[
            "Blue Herons",
            "The Otters",
            "Pond Trip",
            "Team Kestrel",
            "Mrs Ada Ray",
            "WILD THINGS",
            "Wild Things\n",
        ],
        *["Juf Anouk", "De Egels", "Klas Blauw", "Los Halcones", "Clase Azul", "Tercero B", "Profe Ruiz"],
        *["Azul Medina", "Tyrell House", "Segundo Sala", "Tien Pham"],
    ],
)
def test_a_line_that_could_be_either_is_a_student_only_if_the_teacher_says_so(line):
    assert read(f"{line}\n{LIST}") == (CLASS, {1: Skip.UNSURE})
    assert read(f"Period Three\n{line}\n{LIST}")[0] == CLASS
    assert read(f"{LIST}\n\n{line}\n{LIST}") == (CLASS * 2, {5: Skip.UNSURE})
    assert read_roster(load_table(f"{line}\n{LIST}").with_students([1])).names == (line.strip(), *CLASS)


@pytest.mark.parametrize(
    "name", ["Rosa Sala", "Amber Block", "Tyrell Green", "Daan de Groen", "Yaretzi Blanco", "Oluwaseun Ade"]
)
def test_a_student_at_the_top_raises_no_question(name):
    assert read(f"{name}\n{LIST}") == ((name, *CLASS), {})


def test_one_word_above_two_columns_and_a_chats_fence_are_no_students():
    pairs = LIST.replace(" ", ",")
    assert read(f"Otters,\n{pairs}") == (CLASS, {1: Skip.UNSURE})
    assert read(f"```csv\n{pairs}\n```")[0] == CLASS


def test_a_name_among_the_others_or_under_a_heading_raises_no_question():
    for text in ("Zoë Abbott\nAzul Medina\nTyrell House", "Name\nAzul Medina\nTyrell House", "Azul Medina"):
        assert read(text)[1] == {}
    assert read("Oluwaseun Ade\n\nYaretzi Blanco\n\nTyrell Green")[1] == {}


@pytest.mark.parametrize("headings", ["Kid,Key", "KID,KEY", "Who,Word", "Kind,Sleutel", "Niño,Llave"])
def test_under_everyday_headings_a_password_is_dropped_and_the_teacher_chooses(headings):
    table = load_table(f"{headings}\nZoë,Tiger\nJosé,Otter")
    assert "Tiger" not in table.to_json()
    with pytest.raises(RosterError, match="No column is marked"):
        read_roster(table)
    assert read_roster(table.with_roles(["given"])).names == ("Zoë", "José")


@pytest.mark.parametrize("above", ["", "Period Three\n", "Blue Herons\n\n", "Class:,8b\n"])
@pytest.mark.parametrize("headings", ["Kid,Animal", "Nipper,Open Sesame", "Lapsi,Salasana", "孩子,口令"])
@pytest.mark.parametrize("rows", ["Zoë,Tiger", "Zoë,Blue Tiger\nJosé,Red Otter", "Zoë,Tiger\nBo,Elk\nAl,Ox"])
def test_under_any_other_headings_no_column_is_a_name_until_the_teacher_chooses(above, headings, rows):
    table = load_table(f"{above}{headings}\n{rows}")
    assert "Tiger" not in [column.sample for column in table.columns]
    with pytest.raises(RosterError, match="No column is marked"):
        read_roster(table)
    chosen = table.with_roles(["given", "ignore"][: len(table.columns)])
    assert read_roster(chosen).names == tuple(row.split(",")[0] for row in rows.splitlines())


def test_unknown_headings_above_whole_names_and_codes_are_no_student():
    assert read("Young Person,Open Sesame\nZoë Abbott,tiger7\nJosé Núñez,otter8") == (
        CLASS[:2],
        {1: Skip.UNSURE},
    )


def test_a_school_file_is_searched_for_known_students_without_questions():
    grid = {1: ["Yaretzi", "Blanco"], 2: ["Zoë", "Abbott"]}
    assert read_roster(table_of(grid)).names == ("Yaretzi Blanco", "Zoë Abbott")


def test_the_command_says_how_to_answer(tmp_path, capsys):
    (file := tmp_path / "class.csv").write_text("Yaretzi,Blanco\nBo,Ray\n")
    with pytest.raises(CommandError, match="--columns a role for each of “Yaretzi”, “Blanco”"):
        call_command("roster", file)
    call_command("roster", file, "--columns", "given,family")
    printed = capsys.readouterr()
    assert (printed.out, "add --keep 1" in printed.err) == ("Bo Ray\n", True)
    call_command("roster", file, "--columns", "given,family", "--keep", "1")
    assert capsys.readouterr() == ("Yaretzi Blanco\nBo Ray\n", "")


@pytest.mark.django_db
def test_the_preview_adds_a_doubtful_line_only_once_it_is_ticked():
    office = Office()
    preview = send(office, pasted="Azul Medina\nBo Ray")
    assert "Tick if this is a student" in preview.text
    answer(office, preview)
    assert office.names == ["Bo Ray"]
    send(
        office, table=preview.context["table"].to_json(), role="full", add="full", offered="1 2", keep=[1, 2]
    )
    assert sorted(office.names) == ["Azul Medina", "Bo Ray"]


@pytest.mark.django_db
@pytest.mark.parametrize("headings", ["Kid,Key", "Kid,Animal"])
def test_pressing_on_stores_no_password(headings):
    office = Office()
    preview = send(office, pasted=f"{headings}\nZoë,Tiger")
    assert "Zoë Tiger" not in preview.text
    assert answer(office, preview).status_code == 200
    assert "Tiger" not in everything_stored()
