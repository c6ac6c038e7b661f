"""Heads or Tails: the least that a game can be. One line of the tests' settings registers it."""
