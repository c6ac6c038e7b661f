"""Home Range: a box turtle must find, call after call, the habitat that it needs."""
