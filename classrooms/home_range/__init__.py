"""Home Range, as the site lists it."""
