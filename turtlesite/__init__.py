"""Wiring only: settings, routes, the ASGI application and the `turtles` command."""
