"""Save the Turtle, as the site lists it."""

RACE = "race"
