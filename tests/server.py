"""The real server, which the tests share with the benchmarks."""

from bench.classroom.server import MANAGE, Server, environment, eventually, free_port, turtles

__all__ = ["MANAGE", "Server", "environment", "eventually", "free_port", "turtles"]
