"""Charts that any game can draw."""
