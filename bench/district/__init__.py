"""Many classes on real servers, and the same class on oTree: `python -m bench.district`."""
