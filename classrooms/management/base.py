from typing import Any

from django.core.management.base import BaseCommand, CommandParser


class TurtlesCommand(BaseCommand):
    """Keeps Django's own options out of the help, and frees `--settings` for a game's settings."""

    requires_system_checks = []
    suppressed_base_arguments = {
        *(
            "--version",
            "--verbosity",
            "--pythonpath",
            "--traceback",
            "--no-color",
            "--force-color",
            "--settings",
        )
    }

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        return super().create_parser("turtles", subcommand, conflict_handler="resolve", **kwargs)
