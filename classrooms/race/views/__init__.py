"""The pages that only Save the Turtle has."""
