"""A kind of step from outside: one module, its templates, and a line in INSTALLED_APPS."""
