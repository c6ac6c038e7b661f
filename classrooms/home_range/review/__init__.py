"""What happened in a season, and why."""
