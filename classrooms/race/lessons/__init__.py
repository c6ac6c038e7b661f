"""Save the Turtle's guided lesson: the class's races as evidence, and trials with a model of a population."""
