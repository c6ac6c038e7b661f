"""What is kept about people: exporting it, deleting it, and letting it expire."""
