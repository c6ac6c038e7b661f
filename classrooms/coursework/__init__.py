"""Prompts, answers and marks, and what a step of a lesson may ask."""
