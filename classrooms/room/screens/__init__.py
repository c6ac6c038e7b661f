"""The part of each picture that is the same for every game."""
