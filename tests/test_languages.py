"""Every string is marked, every marked string is translated, and the compiled file is up to date."""

import gettext
import io
import os
import re
import shutil
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import pytest
from django.conf import settings
from django.template.base import Lexer, TokenType
from django.test import Client
from django.utils import translation
from matplotlib.font_manager import FontProperties, findfont, get_font

from classrooms.common import numbers
from classrooms.home_range.screens.words import HABITATS
from classrooms.live.seating import SEASON_SIZE
from classrooms.live.turtle_names import NAMES, language_of, unused_name
from tests.conftest import lacking

ROOT = Path(__file__).parents[1]
LANGUAGES = [code for code, _ in settings.LANGUAGES]
CATALOGUES = [ROOT / f"classrooms/locale/{code}/LC_MESSAGES/django.po" for code in LANGUAGES[1:]]
each_catalogue = pytest.mark.parametrize("catalogue", CATALOGUES, ids=LANGUAGES[1:])
UNTRANSLATED = {"Turtle", "Seasons"}


def run(*command, **options):
    if not shutil.which("msgfmt"):
        lacking("gettext")
    done = subprocess.run(command, capture_output=True, **options)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


def entries(compiled):
    return gettext.GNUTranslations(io.BytesIO(compiled))._catalog


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """Every string that the code marks. Without their places, which take Django far longer to list."""
    copy = tmp_path_factory.mktemp("marked")
    for folder in ("classrooms", "templates", "turtlesite"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("locale", "*.pyc"))
    (copy / "locale").mkdir()
    plain = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    run(sys.executable, "-m", "django", "makemessages", "-l", "nl", "--no-location", cwd=copy, env=plain)
    return copy / "locale/nl/LC_MESSAGES/django.po"


@each_catalogue
def test_no_translation_is_missing_or_left_over(catalogue, marked):
    run("msgcmp", "--no-fuzzy-matching", catalogue, marked)
    run("msgcmp", "--no-fuzzy-matching", "--use-untranslated", "--use-fuzzy", marked, catalogue)


@each_catalogue
def test_the_compiled_file_is_that_of_its_source(catalogue):
    compiled = run("msgfmt", "--check", catalogue, "-o", "-")
    assert entries(compiled) == entries(catalogue.with_suffix(".mo").read_bytes())


@each_catalogue
def test_a_translation_keeps_its_placeholders_and_markup(catalogue):
    """Templates trust a translation as HTML, and scripts fill in the names in braces."""

    def skeleton(text):
        return sorted(re.findall(r'%\(\w+\)[\d.]*\w|\{\w+\}|<[^>]*>|["<&]', text))

    found = entries(catalogue.with_suffix(".mo").read_bytes())
    plain = [(key, text) for key, text in found.items() if key and isinstance(key, str)]
    singulars = [(key[0], text) for key, text in found.items() if isinstance(key, tuple) and key[1] == 0]
    plurals = [(key[0], text) for key, text in found.items() if isinstance(key, tuple) and key[1] > 0]
    assert len(plain) > 1000
    assert [text for source, text in plain + singulars + plurals if skeleton(source) != skeleton(text)] == []


class Words(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_data(self, text):
        self.found += re.findall(r"[A-Za-z]{3,}", text)

    def handle_starttag(self, tag, attributes):
        for name, value in attributes:
            if name in ("alt", "title", "placeholder", "aria-label"):
                self.handle_data(value or "")


def unmarked_words(template):
    text, marked = [], False
    # One that starts with an attribute is included inside a tag.
    template = f"<p {template}>" if re.match(r'data-|\w+="', template) else template
    # These hold names of classes and of cookies.
    template = re.sub(r"{% block (kind|width|wiring) %}.*?{% endblock %}|<code>.*?</code>", "", template)
    for token in Lexer(template).tokenize():
        if token.token_type is TokenType.BLOCK and "blocktranslate" in token.contents.split()[0]:
            marked = not marked
        text.append(token.contents if token.token_type is TokenType.TEXT and not marked else " ")
    return set(Words("".join(text)).found) - UNTRANSLATED


def test_no_template_holds_a_word_that_is_not_marked():
    assert unmarked_words('<p title="Hint">{% translate "Yes" %} or not</p>') == {"Hint", "not"}
    found = {path: unmarked_words(path.read_text("utf-8")) for path in ROOT.glob("templates/**/*.html")}
    assert {name: words for name, words in found.items() if words - {"UTC"}} == {}


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_turtle_names_for_a_full_season_and_an_initial_for_each_habitat(language):
    assert len(set(NAMES[language])) > 2 * SEASON_SIZE
    with translation.override(language):
        assert unused_name(set(NAMES[language][1:])) == NAMES[language][0]
        assert len({str(name)[0] for name in HABITATS.values()}) == 4


def test_the_languages_have_equally_many_turtle_names_and_share_none():
    assert len({len(set(NAMES[language])) for language in LANGUAGES}) == 1
    assert all(language_of(name) == language for language in LANGUAGES for name in NAMES[language])


def test_a_spanish_turtle_name_is_a_noun_and_then_an_adjective_that_agrees_with_it():
    for name in NAMES["es"]:
        noun, adjective = name.split()
        feminine = noun.endswith("a") or noun == "Nube"
        assert not adjective.endswith(("o", "or", "ín") if feminine else "a"), name
    assert {"Río Dorado", "Nube Dorada", "Sauce Soñador", "Ola Soñadora", "Isla Azul"} <= set(NAMES["es"])


@pytest.mark.django_db
@pytest.mark.parametrize("asked", ["es", "es-ES", "es-MX", "es-419", "es-AR,es;q=0.9,en;q=0.8"])
def test_a_browser_that_asks_for_any_spanish_gets_spanish(asked):
    page = Client(headers={"Accept-Language": asked}).get("/join/").text
    assert '<html lang="es' in page
    assert "Tu nombre" in page


def test_spanish_figures_have_a_decimal_comma():
    with translation.override("es"):
        assert (numbers.decimal(1234.5), numbers.signed(-0.25, 2)) == ("1234,5", "−0,25")


@each_catalogue
def test_the_font_of_the_charts_has_every_letter(catalogue):
    letters = {letter for letter in catalogue.read_text("utf-8") if letter.isprintable()}
    font = get_font(findfont(FontProperties()))
    assert {letter for letter in letters if not font.get_char_index(ord(letter))} == set()
