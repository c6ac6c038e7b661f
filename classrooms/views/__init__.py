"""The pages, as small function views."""
