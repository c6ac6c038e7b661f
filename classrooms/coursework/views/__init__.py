"""Asking, answering, marking, and the gradebook."""
