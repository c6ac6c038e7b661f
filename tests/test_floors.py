"""Templates and static files keep to the floors that import-linter holds the Python code to."""

import re
import tomllib
from importlib import import_module
from math import inf
from pathlib import Path

import pytest

pytestmark = pytest.mark.quick

ROOT = Path(__file__).parents[1]
CONTRACTS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]["contracts"]
[LAYERS] = (one["layers"] for one in CONTRACTS if one.get("containers") == ["classrooms"])
DEPTH = {feature: depth for depth, layer in enumerate(LAYERS) for feature in layer.split(" | ")}
LIBRARIES = {path.stem: path.parts[-3] for path in ROOT.glob("classrooms/*/templatetags/[!_]*.py")}
# A name may be put together, as in f"lessons/{name}.html". An address of the site ends otherwise.
FILE = re.compile(rf"""(?:["'](?:static/)?|\.\./)({"|".join(DEPTH)})/[^\s"'`]*\.(?:html|css|js)\b""")


def out_of_reach(feature, text):
    loaded = (name for names in re.findall(r"{% load (.*?) %}", text) for name in names.split())
    named = {*FILE.findall(text), *(LIBRARIES[name] for name in loaded if name in LIBRARIES)}
    return {other for other in named - {feature} if DEPTH[other] <= DEPTH[feature]}


@pytest.mark.parametrize("folder", ["classrooms", "templates", "static"])
def test_no_file_names_a_template_a_tag_library_or_a_static_file_from_above_or_beside_it(folder):
    found = {
        str(path.relative_to(ROOT)): others
        for feature in DEPTH
        for path in (ROOT / folder / feature).rglob("*")
        if path.suffix in (".py", ".html", ".css", ".js")
        and (others := out_of_reach(feature, path.read_text("utf-8")))
    }
    assert found == {}


def test_only_these_templates_use_a_tag_that_the_settings_give_from_a_higher_floor(settings):
    found = set()
    for module in settings.TEMPLATES[0]["OPTIONS"]["builtins"]:
        owner, library = module.split(".")[1], import_module(module).register
        for feature in (one for one in DEPTH if one != owner and DEPTH.get(owner, inf) <= DEPTH[one]):
            for path in (ROOT / "templates" / feature).rglob("*.html"):
                used = set(re.findall(r"(?:{%\s*|\|)(\w+)", path.read_text("utf-8")))
                found |= {(f"{feature}/{path.name}", tag) for tag in used & {*library.tags, *library.filters}}
    assert found == {
        ("accounts/account.html", "may_add_platform"),
        ("coursework/handed_back.html", "marks_sent"),
    }


def test_every_folder_of_templates_and_static_files_has_a_floor():
    folders = {path.name for name in ("templates", "static") for path in (ROOT / name).iterdir()}
    assert folders - DEPTH.keys() == {"art", "vendor"}


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('{% include "lessons/head.html" %}', {"lessons"}),
        ("{% static 'home_range/rescue/maps.css' %}", {"home_range"}),
        ("{% load l10n rescue %}", {"home_range"}),
        ('import { draw } from "../lessons/lesson.js";', {"lessons"}),
        ('fragment(f"lessons/{name}.html")', {"lessons"}),
        ('{% extends "room/live.html" %}{% load race %}{% include "race/sea.html" %}', set()),
        ("""{% url 'lessons' %} path("lessons/<slug:key>/")""", set()),
    ],
)
def test_each_way_of_naming_is_seen(text, named):
    assert out_of_reach("race", text) == named
