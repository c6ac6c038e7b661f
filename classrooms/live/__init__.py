"""The only writer of play, its clock, and the sockets that follow it. It never asks which game it runs."""
