"""What a teacher's pages cost for one class, and for ten."""
