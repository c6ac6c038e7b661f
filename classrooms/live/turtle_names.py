"""The friendly names by which classmates know each other. No pair may read as a remark about a child.

A name is made in its player's language and then stays as it is, so that a mixed class can talk about it.
"""

import secrets
from collections.abc import Collection
from itertools import product

from django.utils.translation import get_language

from classrooms.common.regions import without_region

_ENGLISH = (
    """
    Amber Autumn Breezy Bright Calm Cedar Cloudy Copper Dappled Dewy Drifting Dusky Evening Frosty
    Gentle Golden Hazel Jolly Leafy Lucky Merry Misty Morning Mossy Nimble Rainy Sandy Silver Starry
    Sunny Velvet Wandering
    """,
    """
    Acorn Aster Birch Bramble Breeze Brook Clover Comet Cricket Dune Ember Feather Fern Finch Heron
    Juniper Lark Maple Meadow Mulberry Pebble Petal Prairie Puddle Reed Ripple River Sage Sorrel Sparrow
    Thistle Wren
    """,
)
# Every noun takes "de", so every adjective can have one form.
_DUTCH = (
    """
    Blauwe Blije Bronzen Dansende Dappere Dromende Dwalende Fluwelen Fonkelende Frisse Glanzende Gouden
    Groene Heldere Kalme Koperen Lichte Mistige Ritselende Rustige Sierlijke Stralende Vlotte Vrije
    Vrolijke Wakkere Wijze Winterse Zachte Zilveren Zomerse Zonnige
    """,
    """
    Aster Beek Berk Beuk Braam Bries Bron Distel Esdoorn Hazelaar Heide Iep Kastanje Kiezel Klaver
    Komeet Krekel Leeuwerik Linde Merel Mus Reiger Rivier Salie Specht Spreeuw Valk Varen Vink Wilg
    Wolk Zwaluw
    """,
)
# The noun comes first. An adjective with two forms is written masculine/feminine.
_SPANISH_ADJECTIVES = """
    Amable Andarín/Andarina Azul Boreal Brillante Cantor/Cantora Celeste Cordial Curioso/Curiosa
    Dorado/Dorada Estelar Feliz Fiel Genial Invernal Libre Luminoso/Luminosa Lunar Marino/Marina
    Nevado/Nevada Otoñal Plateado/Plateada Polar Radiante Risueño/Risueña Sabio/Sabia Sereno/Serena
    Soleado/Soleada Soñador/Soñadora Tranquilo/Tranquila Valiente Viajero/Viajera
"""
_SPANISH_MASCULINE = """
    Abedul Arce Arroyo Bosque Cedro Colibrí Coral Halcón Helecho Lago Lucero Olivo Río Roble Sauce Trébol
"""
_SPANISH_FEMININE = """
    Alondra Amapola Brisa Cascada Ceiba Chispa Duna Encina Gaviota Golondrina Isla Laguna Lavanda Nube
    Ola Pradera
"""


def _pairs(first: str, second: str) -> list[str]:
    return [" ".join(pair) for pair in product(first.split(), second.split())]


def _spanish(nouns: str, form: int) -> list[str]:
    return _pairs(nouns, " ".join(forms.split("/")[form] for forms in _SPANISH_ADJECTIVES.split()))


NAMES = {
    "en": _pairs(*_ENGLISH),
    "nl": _pairs(*_DUTCH),
    "es": _spanish(_SPANISH_MASCULINE, 0) + _spanish(_SPANISH_FEMININE, -1),
}


def language_of(name: str) -> str:
    return next((language for language, names in NAMES.items() if name in names), "en")


def unused_name(taken: Collection[str], language: str = "") -> str:
    """Removed players keep their names but not their room, so a season can use up the plain ones."""
    plain = NAMES[without_region(language or get_language() or "en")]
    return secrets.choice(
        [name for name in plain if name not in taken] or [f"{name} {len(taken)}" for name in plain]
    )
