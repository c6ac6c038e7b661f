"""The science behind Home Range, its rules in force, and its sheets for paper."""
