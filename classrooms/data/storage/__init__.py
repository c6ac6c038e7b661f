"""A disk that is full or read-only, and a database that is damaged: telling which, and the ways out."""
