"""A school's own gradebook file, given back with our marks in it. Nothing of it is kept."""
