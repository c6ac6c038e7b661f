"""The pages that look back on a season of Home Range."""
