"""A school year of data, and what deleting and exporting it costs a class that is playing."""
