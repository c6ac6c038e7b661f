"""Setting up a season of Home Range."""
