"""The charts of Home Range."""
