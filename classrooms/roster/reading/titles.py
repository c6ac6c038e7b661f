"""What teachers call a class, in English, Dutch and Spanish, and how sure that makes a line a title."""

import re

from .given_names import holds_a_given_name
from .headings import key


def _words(listing: str) -> frozenset[str]:
    return frozenset(map(key, listing.split()))


# Nobody is called any of these.
_NEVER_A_NAME = _words(
    """
    period periods section group semester trimester classroom homeroom advisory cohort honors students pupils
    biology ecology science sciences chemistry physics geography zoology botany environmental mathematics
    periode lesuur lokaal groep leerjaar schooljaar brugklas mentorklas stamgroep onderbouw bovenbouw havo vwo
    vmbo mavo atheneum gymnasium leerlingen biologie ecologie natuurkunde scheikunde aardrijkskunde wiskunde
    período sección grupo semestre trimestre bachillerato secundaria primaria preparatoria laboratorio equipo
    biología ecología ciencia ciencias química física geografía geología zoología botánica naturales
    matemáticas alumnos alumnas estudiantes matutino vespertino
    """
)
# Somebody is called most of these, but not with only a number beside it.
_COUNTED = _words(
    """
    room class grade year block hour table team set form lab house term unit level stream
    klas uur jaar blok tafel zaal
    clase aula salón sala grado curso hora año turno bloque mesa nivel ciclo eso básico medio
    """
)
_NUMBERS = _words(
    """
    one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen twenty thirty forty fifty hundred first second third fourth fifth sixth seventh eighth
    ninth tenth eleventh twelfth last
    een twee drie vier vijf zes zeven acht negen tien elf twaalf dertien veertien vijftien zestien zeventien
    achttien negentien twintig eerste tweede derde vierde vijfde zesde zevende achtste negende laatste
    uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciséis diecisiete
    dieciocho diecinueve veinte treinta primer primero primera segundo segunda tercer tercero tercera cuarto
    cuarta quinto quinta sexto sexta séptimo séptima octavo octava noveno novena décimo décima undécimo última
    """
)
# These hint at a title wherever they stand.
_OF_SCHOOL = _COUNTED | _words(
    """
    school academy college club squad crew list lesson project trip bio math maths history english spanish
    nature pond turtle turtles morning afternoon monday tuesday wednesday thursday friday
    lyceum lijst les excursie natuur schildpad schildpadden ochtend middag maandag dinsdag woensdag donderdag
    vrijdag
    escuela colegio instituto liceo lista taller proyecto excursión naturaleza ambiente historia inglés
    español tortuga tortugas mañana tarde lunes martes miércoles jueves viernes
    """
)
# These only in front: Green and Blanco are family names.
_OPENERS = _NUMBERS | _words(
    """
    the my our red blue green yellow orange purple gold silver
    de het mijn onze rood rode blauw blauwe groen groene geel gele oranje paarse
    el la los las mi mis rojo roja azul verde amarillo amarilla naranja morado
    """
)
_OF_AN_ADULT = _words(
    "mr mrs ms miss mx dr coach juf meester meneer mevrouw mevr dhr sr sra srta señor señora prof profe "
    "profesor profesora maestro maestra"
)
_LINKS = _words("the of de del la el het van y and en")


def is_title(text: str) -> bool:
    """“Period Three”, “Derde uur” and “Biología Azul”."""
    words = [word for word in _split(text) if word not in _LINKS]
    if not _NEVER_A_NAME.isdisjoint(words):
        return True
    numbers = [word for word in words if word in _NUMBERS or word[0].isdigit()]
    rest = [word for word in words if word not in numbers and len(word) > 1]
    # Segundo Sala could be in the class.
    return bool(numbers and rest) and _COUNTED.issuperset(rest) and words != ["segundo", "sala"]


def may_be_a_title(text: str) -> bool:
    """“Blue Herons” and “Mrs Ray”, but also Azul Medina and Tyrell House, so the teacher has to say."""
    words = _split(text)
    if len(words) > 1 and words[0] in _OF_AN_ADULT:
        return True
    if not words or holds_a_given_name(text):
        return False
    return (words[0] in _OPENERS and "," not in text) or not _OF_SCHOOL.isdisjoint(words)


def _split(text: str) -> list[str]:
    return [word for word in map(key, re.split(r"[\s,/\-–]+", text)) if word]
