"""Classes, students and joining."""
