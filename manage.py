#!/usr/bin/env python3
"""The `turtles` command, for a checkout."""

from turtlesite.command import main

if __name__ == "__main__":
    main()
