"""Formats that Django lacks, where it looks for them. `classrooms/common/regions.py` says who gets which."""
