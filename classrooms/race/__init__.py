"""Save the Turtle: its forms, screens and review. `listing` offers them to the site."""

RACE = "race"
