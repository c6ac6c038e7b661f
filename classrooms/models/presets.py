"""A teacher's own presets."""
