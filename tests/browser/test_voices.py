"""Which voice reads aloud, and the region of what a page is pushed. The voices are stand-ins."""

import json
import re

import pytest
from playwright.sync_api import expect

from classrooms.common import regions
from tests.classroom import class_in_play
from tests.race.races import class_in_race, play_out

DEVICE = """
Object.defineProperty(navigator, "languages", { value: %s });
window.voices = [];
window.said = [];
window.SpeechSynthesisUtterance = function (text) { this.text = text; };
speechSynthesis.getVoices = () => voices.map((lang) => ({ lang, localService: true }));
speechSynthesis.cancel = () => said.splice(0);
speechSynthesis.speak = ({ lang }) => said.push(lang);
"""
ALOUD = """await import(new URL("../room/aloud.js", document.querySelector("script[src$='site.js']").src))"""
HEARD = f"async (all) => {{ voices = all; await ({ALOUD}).read('.bar'); return said[0]; }}"
LATE = f"""async () => {{
  const reading = ({ALOUD}).read('.bar');
  speechSynthesis.dispatchEvent(new Event("voiceschanged"));
  await new Promise((later) => setTimeout(later));
  voices = ["es-MX"];
  speechSynthesis.dispatchEvent(new Event("voiceschanged"));
  return [await reading, said[0]];
}}"""
SPANISH_REGIONS = "419 AR BO BR BZ CL CO CR CU DO EC ES GQ GT HN MX NI PA PE PH PR PY SV US UY VE"
CHOICES = [
    (["es-419", "es"], ["es-ES", "es-US"], "es-US"),
    (["es-MX"], ["es-ES", "es-AR", "es-MX"], "es-MX"),
    (["es-GT", "es-ES"], ["es-ES", "es-MX"], "es-MX"),
    (["es-CO", "es-US", "es-MX"], ["es-MX", "es-US", "es-ES"], "es-US"),
    (["es-US"], ["es_ES", "es_MX", "es_US_#Latn"], "es-US"),
    (["es-ES", "es-MX"], ["es-MX", "es-ES"], "es-ES"),
    (["es-MX"], ["en-US", "est-EE", "es-ES"], "es-ES"),
    (["en-US", "en"], ["es-ES", "en-US", "es-US"], "es-US"),
]


@pytest.fixture
def spanish(device):
    _desk, ada = class_in_play("Ada")
    return device(ada.path, client=ada.client, locale="es")


def reload(page, languages):
    """The last script to run decides, as each defines the property anew."""
    page.add_init_script(DEVICE.replace("%s }", "%s, configurable: true }") % json.dumps(languages))
    page.reload()


def test_the_voice_is_the_closest_to_the_browsers_first_wish(spanish):
    for languages, voices, chosen in CHOICES:
        reload(spanish, languages)
        assert spanish.evaluate(HEARD, voices) == chosen, languages


def test_reading_waits_for_the_voices_to_be_listed(spanish):
    spanish.clock.install()
    reload(spanish, ["es-MX"])
    assert spanish.evaluate(LATE) == [True, "es-MX"]


def test_each_regions_decimal_mark_is_the_browsers_own(spanish):
    tags = [
        "419",
        "AR",
        "BO",
        "BR",
        "BZ",
        "CL",
        "CO",
        "CR",
        "CU",
        "DO",
        "EC",
        "ES",
        "GQ",
        "GT",
        "HN",
        "MX",
        "NI",
        "PA",
        "PE",
        "PH",
        "PR",
        "PY",
        "SV",
        "US",
        "UY",
        "VE",
    ]
    marks = spanish.evaluate("all => all.map((tag) => (0.5).toLocaleString(`es-${tag}`)[1])", tags)
    assert ["." if regions.as_written("es", f"es-{tag}") == "es-419" else "," for tag in tags] == marks


def test_classmates_are_pushed_one_figure_each_as_their_region_writes_it(device):
    desk, pupils = class_in_race(2)
    pages = {}
    for pupil, locale in zip(pupils, ("es-MX", "es-ES"), strict=True):
        page = pages[locale] = device(client=pupil.client, locale=locale)
        page.route("**/view/**", lambda route: route.abort())
        with page.expect_websocket():
            page.goto(pupil.path)
    play_out(desk.season)
    for locale, figure in (("es-MX", r"\d\.\d turnos"), ("es-ES", r"\d,\d turnos")):
        expect(pages[locale].locator("body")).to_contain_text(re.compile(figure))
