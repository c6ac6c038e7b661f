"""The site as a whole: its routes, its gate, and the pages that bring the features together."""
