"""A seeded lesson in which all that can go wrong does, and the checks of what it leaves behind."""
