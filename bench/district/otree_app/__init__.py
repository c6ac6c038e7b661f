"""The oTree project that the benchmark compares with."""
