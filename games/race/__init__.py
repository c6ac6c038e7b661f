"""Save the Turtle: a sea turtle's dice race over 63 squares, past the plastic, to the nesting beach."""
