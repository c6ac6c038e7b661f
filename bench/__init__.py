"""Measurements of speed and balance. Run each as `python -m bench.NAME`."""
