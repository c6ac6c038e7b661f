"""Home Range, as the site lists it."""

HOME_RANGE = "home_range"
