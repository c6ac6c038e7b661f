"""Charts and maps: what they show, their tables, and how they are drawn."""
