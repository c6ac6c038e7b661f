"""What a teacher reads and prints: the guide, and the sheets for a class without devices."""
