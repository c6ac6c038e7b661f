"""SQLite's files, and what can be saved of a damaged one."""
