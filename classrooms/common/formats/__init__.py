"""Formats that Django lacks, where it looks for them. `classrooms/regions.py` says who gets which."""
