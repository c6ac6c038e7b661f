"""The `turtles` command: ours with one-line errors, and Django's own as they are."""

import gc
import os
import sys
from io import TextIOWrapper

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command, execute_from_command_line, get_commands
from django.core.management import load_command_class as load_command
from django.db import DatabaseError

from classrooms.common import trouble


def main() -> None:
    # With Python's own threshold, a tenth of starting up goes on looking for garbage.
    gc.set_threshold(20_000, 10, 10)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "turtlesite.settings")
    # Names and paths come in any script, which the encoding of a pipe on Windows does not have.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        django.setup()
        _run(*sys.argv[1:])
    except (CommandError, ImproperlyConfigured) as error:
        sys.exit(f"turtles: {_one_line(error).removeprefix('Error: ')}")
    except DatabaseError as error:
        found = trouble.behind(error)
        sys.exit(f"turtles: {found.advice if found else _unusable(error)}")
    except BrokenPipeError:
        # Whoever read the output has stopped, as `head` does. Python's last flush must not fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)


def _run(name: str = "--help", *arguments: str) -> None:
    ours = sorted(command for command, app in get_commands().items() if app == "classrooms")
    if name in ours:
        call_command(name, *arguments)
    elif name in ("--help", "-h"):
        print("Usage: turtles COMMAND [--help]\n")
        for command in ours:
            print(f"  {command:13}{load_command('classrooms', command).help}")
    elif name in get_commands() or name == "help":
        execute_from_command_line(sys.argv)
    else:
        raise CommandError(f"unknown command {name!r}; choose from {', '.join(ours)}")


def _unusable(error: Exception) -> str:
    return f"the database can't be used: {_one_line(error)}"


def _one_line(error: Exception) -> str:
    return " ".join(str(error).split())
