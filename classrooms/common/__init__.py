"""What knows nothing of turtles."""
