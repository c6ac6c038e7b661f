"""The reduced table: what it shows, what it never holds, and how the teacher corrects it."""

import json
from pathlib import Path

import pytest

from classrooms.roster.reading import MAX_BYTES, Role, RosterError, Table, load_table, read_roster

SAMPLES = Path(__file__).parent / "samples"


@pytest.mark.parametrize("sample", sorted(path.name for path in SAMPLES.glob("*.*s*")))
def test_a_table_survives_a_form_field(sample):
    table = load_table((SAMPLES / sample).read_bytes())
    assert Table.from_json(table.to_json()) == table


def test_columns_show_their_heading_sample_and_role():
    table = load_table((SAMPLES / "somtoday.csv").read_bytes())
    assert [(c.position, c.heading, c.sample, c.role) for c in table.columns] == [
        (2, "Achternaam", "Vries", Role.FAMILY),
        (3, "Voorvoegsel", "de", Role.PREFIX),
        (4, "Voornamen", "Daniël Johannes", Role.IGNORE),
        (5, "Roepnaam", "Daniël", Role.GIVEN),
    ]


def test_the_sample_is_a_student_and_not_the_points_row():
    assert load_table((SAMPLES / "canvas.csv").read_bytes()).columns[0].sample == "Abbott, Zoë"


def test_nothing_private_from_oneroster_is_kept():
    kept = load_table((SAMPLES / "oneroster.csv").read_bytes()).to_json()
    assert "Abbott" in kept
    for private in ("Sunflower", "Marigold", "@", "usr-", "S-10", "login", "org-1"):
        assert private not in kept


@pytest.mark.parametrize(
    "text",
    [
        "Name,Password\nAda Ray,Sunflower",
        "Name,Username\nAda Ray,Sunflower",
        "Name,Magic word\nAda Ray,Sunflower",
        "Roepnaam;Wachtwoord\nAda;Sunflower",
        "Kind;Initial password\nAda Ray;Sunflower",
        "Wi-Fi password: Sunflower\nName\nAda Ray",
        "Name\nAda Ray\nThe password is Sunflower",
        "Name\nAda Ray\nPassword: Sunflower",
        "Name\nAda Ray,Sunflower7\nBo Ray,Sunflower8",
        "Name,Password\nAda Ray,x\nsunflower@example.org,x",
        "Name\nAda Ray\nBo Ray,Sunflower7\nCy Ray, sunflower\nLund, Emma",
        "Ada,Ray,Sunflower\nBo,Lund,Buttercup",
        "Ada Ray,sunflower\nBo Ray,buttercup",
        "Ada Ray, sunflower\nBo Ray, buttercup",
        "Ada Ray,Sunflower\nBo Ray,Buttercup",
        "Ada,Ray,Sunflower7\nBo,Ray,Buttercup8",
        "Ada Ray ada@example.org Sunflower\nBo Ray bo@example.org Buttercup",
    ],
)
def test_passwords_and_addresses_are_never_kept(text):
    kept = load_table(text).to_json().lower()
    assert "ada" in kept
    assert "sunflower" not in kept
    assert "@" not in kept


def test_the_teacher_corrects_a_guess():
    table = load_table("Abbott\tZoë\nNúñez\tJosé")
    assert "not clear which column" in table.notices[0]
    corrected = Table.from_json(table.to_json()).with_roles(["family", "given"])
    assert read_roster(corrected).names == ("Zoë Abbott", "José Núñez")
    assert corrected.notices == []


def test_under_unknown_headings_the_teacher_chooses():
    table = load_table("Etunimi;Sukunimi;Numero\nAino;Koski;71\nEero;Laine;72")
    with pytest.raises(RosterError, match="No column is marked"):
        read_roster(table)
    assert read_roster(table.with_roles(["given", "family"])).names == ("Aino Koski", "Eero Laine")


def test_a_role_column_that_means_something_else_can_be_ignored():
    table = load_table("Name,Role\nAda Ray,Recorder\nBo Ray,Timekeeper")
    with pytest.raises(RosterError, match="role is not student"):
        read_roster(table)
    assert read_roster(table.with_roles(["full", "ignore"])).names == ("Ada Ray", "Bo Ray")


@pytest.mark.parametrize(
    ("roles", "cause"),
    [
        (["given"], "one role"),
        (["given", "password"], "one role"),
        (["given", "given"], "Only one column can be “First name”"),
        (["full", "family"], "either"),
        (["ignore", "prefix"], "No column is marked"),
    ],
)
def test_roles_that_make_no_name_are_refused(roles, cause):
    with pytest.raises(RosterError, match=cause):
        read_roster(load_table("First,Last\nAda,Ray").with_roles(roles))


def edited(*cells):
    table = json.loads(load_table("Name\nAda Ray").to_json())
    table["rows"].append({"number": 3, "cells": cells})
    return json.dumps(table)


@pytest.mark.parametrize(
    "text",
    ["", "null", "{}", "[" * 5000, "\ud800", " " * (MAX_BYTES + 1), edited(), edited(7), edited("A" * 500)],
    ids=range(9),
)
def test_a_damaged_table_is_refused(text):
    with pytest.raises(RosterError, match="damaged"):
        Table.from_json(text)


def test_an_edited_table_still_gives_only_tidy_names():
    assert read_roster(Table.from_json(edited(" Zoe\u0308\0\n Abbott"))).names == ("Ada Ray", "Zoë Abbott")
    assert read_roster(Table.from_json(edited("A" * 61))).names == ("Ada Ray",)
