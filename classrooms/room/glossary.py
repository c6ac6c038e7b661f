"""Words that a student can tap, each with a picture and one plain sentence."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from classrooms.common.text import Text

_HABITATS = ("food", "refuge", "basking", "mates")


class Word(NamedTuple):
    key: str
    forms: Text
    """As it is written in our pages, with commas between. The first is its heading."""
    meaning: Text
    picture: tuple[str, ...]
    """Icons, side by side."""

    @property
    def heading(self) -> str:
        return str(self.forms).split(",")[0]


WORDS = (
    Word(
        "habitat",
        pgettext_lazy("word forms", "habitat, habitats"),
        _("A kind of place that gives an animal something it needs."),
        _HABITATS,
    ),
    Word(
        "food", pgettext_lazy("word forms", "food"), _("A place with insects and berries to eat."), ("food",)
    ),
    Word(
        "refuge",
        pgettext_lazy("word forms", "refuge, refuges"),
        _("A safe place to hide from heat and from predators."),
        ("refuge",),
    ),
    Word(
        "basking",
        pgettext_lazy("word forms", "basking, bask"),
        _("Lying in the sun to get warm."),
        ("basking",),
    ),
    Word(
        "mates",
        pgettext_lazy("word forms", "mates, mate"),
        _("Other turtles to pair up with, so that eggs can be laid."),
        ("mates", "arrow", "egg"),
    ),
    Word(
        "call",
        pgettext_lazy("word forms", "call, calls"),
        _("A card that says which habitat your turtle needs now."),
        ("card", "arrow", "food"),
    ),
    Word(
        "trapped",
        pgettext_lazy("word forms", "trapped, trap"),
        _("Your turtle is trapped when the habitat that it needs is not within one step."),
        ("turtle", "rock", "food"),
    ),
    Word(
        "culvert",
        pgettext_lazy("word forms", "culvert, culverts"),
        _("A tunnel under a road, which turtles can walk through safely."),
        ("turtle", "culvert", "car"),
    ),
    Word(
        "range",
        pgettext_lazy("word forms", "home range, home ranges"),
        _("The area where one animal lives and finds all that it needs."),
        ("food", "refuge", "turtle", "basking"),
    ),
    Word(
        "prairie",
        pgettext_lazy("word forms", "prairie"),
        _("Wide, open grassland with few trees."),
        ("food", "basking", "food"),
    ),
    Word(
        "predator",
        pgettext_lazy("word forms", "predator, predators"),
        _("An animal that hunts other animals."),
        ("fox", "badger"),
    ),
    Word(
        "personality",
        # Stored lessons still have the other word.
        pgettext_lazy("word forms", "personality, personalities, temperament, temperaments"),
        _("How one animal usually behaves, such as shy or bold."),
        ("turtle-shut", "turtle"),
    ),
    Word(
        "boldness",
        pgettext_lazy("word forms", "boldness, bold, bolder"),
        _("How ready an animal is to come out and take a risk."),
        ("turtle-shut", "arrow", "turtle"),
    ),
    Word(
        "dash",
        pgettext_lazy("word forms", "dash, dashes"),
        _("A quick run of two steps, for a turtle that is trapped."),
        ("turtle", "tracks", "tracks"),
    ),
    Word(
        "search",
        pgettext_lazy("word forms", "search, searching"),
        _("A trapped turtle loses a life, but steps to any tile beside it."),
        ("turtle", "arrow", "tracks"),
    ),
    Word(
        "parasite",
        pgettext_lazy("word forms", "parasite, parasites"),
        _("A small creature that lives on an animal, and feeds on it."),
        ("parasite",),
    ),
    Word(
        "population",
        pgettext_lazy("word forms", "population, populations"),
        _("All the animals of one kind that live in one place."),
        ("turtle", "turtle", "turtle"),
    ),
    Word(
        "generation",
        pgettext_lazy("word forms", "generation, generations"),
        _("All the young that are born at about the same time."),
        ("turtle", "egg", "hatchling"),
    ),
    Word(
        "species",
        pgettext_lazy("word forms", "species"),
        _("One kind of living thing, whose members can have young together."),
        ("turtle", "fox", "badger"),
    ),
    Word(
        "ornate",
        pgettext_lazy("word forms", "ornate"),
        _("Richly decorated. The ornate box turtle is named for the yellow lines on its shell."),
        ("turtle",),
    ),
    Word(
        "box-turtle",
        pgettext_lazy("word forms", "box turtle, box turtles"),
        _("A land turtle with a hinge in its shell, which lets it shut like a box."),
        ("turtle", "arrow", "turtle-shut"),
    ),
    Word(
        "resource",
        pgettext_lazy("word forms", "resource, resources"),
        _("Something that an animal needs to live, such as food or shelter."),
        ("food", "refuge", "basking"),
    ),
    Word(
        "limiting-factor",
        pgettext_lazy("word forms", "limiting factor, limiting factors"),
        _("The resource that is hardest to get, and so sets the limit on survival."),
        ("turtle", "rock", "food"),
    ),
    Word(
        "fragmentation",
        pgettext_lazy("word forms", "fragmentation"),
        _("The cutting of a habitat into pieces, such as by a road."),
        ("refuge", "car", "food"),
    ),
    Word(
        "loggerhead",
        pgettext_lazy("word forms", "loggerhead, loggerheads"),
        _("A large sea turtle. It lives at sea, and lays its eggs on a beach."),
        ("turtle", "arrow", "egg"),
    ),
    Word(
        "juvenile",
        pgettext_lazy("word forms", "juvenile, juveniles"),
        _("A young animal that is not yet old enough to breed."),
        ("egg", "arrow", "hatchling"),
    ),
    Word(
        "critical-life-stage",
        pgettext_lazy("word forms", "critical life stage"),
        _("The part of an animal's life in which better survival helps its population the most."),
        ("egg", "hatchling", "turtle"),
    ),
    Word(
        "trait",
        pgettext_lazy("word forms", "trait, traits"),
        _("Something about an animal, such as its size, its colour or how bold it is."),
        ("turtle",),
    ),
    Word(
        "variation",
        pgettext_lazy("word forms", "variation, vary"),
        _("The differences between animals of one species."),
        ("turtle-shut", "turtle"),
    ),
    Word(
        "inherit",
        pgettext_lazy("word forms", "inherit, inherits, inherited, inheritance"),
        _("To get a trait from a parent, and be born with it."),
        ("turtle", "arrow", "hatchling"),
    ),
    Word(
        "selection",
        pgettext_lazy("word forms", "natural selection, selection"),
        _("Animals with a helpful trait leave more young, so the trait becomes more common."),
        ("turtle", "egg", "egg", "hatchling"),
    ),
    Word(
        "drift",
        pgettext_lazy("word forms", "drift"),
        _("A change in a population that comes from luck alone."),
        ("die-3", "arrow", "hatchling"),
    ),
    Word(
        "model",
        pgettext_lazy("word forms", "model, models"),
        _("A simple copy of something real, such as our game, that helps us to understand it."),
        ("card", "arrow", "turtle"),
    ),
    Word(
        "mean",
        pgettext_lazy("word forms", "mean"),
        _("The average: add all the numbers, and divide by how many there are."),
        ("bars",),
    ),
    Word(
        "fair-test",
        pgettext_lazy("word forms", "fair test"),
        _("A test in which only one thing differs, so that we know what caused the result."),
        ("scales",),
    ),
    Word(
        "chance",
        pgettext_lazy("word forms", "luck, by chance"),
        _("What nobody chooses or controls, like the roll of a die."),
        ("die-2", "die-5"),
    ),
    Word(
        "gap",
        pgettext_lazy("word forms", "gap"),
        _("The difference between the results of two groups."),
        ("bars",),
    ),
    Word(
        "prediction",
        pgettext_lazy("word forms", "prediction, predict"),
        _("What you think will happen, said before you find out."),
        ("speech", "card"),
    ),
    Word(
        "claim",
        pgettext_lazy("word forms", "claim"),
        _("Your answer to the question, in one sentence."),
        ("speech",),
    ),
    Word(
        "evidence",
        pgettext_lazy("word forms", "evidence"),
        _("Numbers or things that you saw, which back up your claim."),
        ("bars",),
    ),
    Word(
        "reasoning",
        pgettext_lazy("word forms", "reasoning"),
        _("Why your evidence shows that your claim is right."),
        ("bars", "arrow", "speech"),
    ),
)
