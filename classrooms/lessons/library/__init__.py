"""A teacher's own lessons: keeping them, their pictures, and handing them on."""
