"""`python -m tests.services PYTEST-ARGUMENTS` runs pytest on a throwaway PostgreSQL and Redis."""

import os
import subprocess
import sys

from bench.district.services import PostgreSQL, Redis, missing

__all__ = ["PostgreSQL", "Redis", "missing"]


def main(arguments):
    if absent := " and ".join(missing()):
        if os.environ.get("TEST_SKIP_NOTHING"):
            print(f"Not installed, and nothing may be skipped: {absent}.", file=sys.stderr)
            return 1
        print(f"Skipped the run on PostgreSQL and Redis. Not installed: {absent}.")
        return 0
    with PostgreSQL() as database, Redis() as redis:
        urls = {"TEST_DATABASE_URL": database.new_database(), "TEST_REDIS_URL": redis.url}
        return subprocess.call([sys.executable, "-m", "pytest", *arguments], env={**os.environ, **urls})


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
