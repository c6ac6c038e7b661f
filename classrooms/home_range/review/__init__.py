"""Looking back on a season of Home Range."""
