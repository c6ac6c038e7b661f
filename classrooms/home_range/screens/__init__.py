"""The screens of Home Range."""
