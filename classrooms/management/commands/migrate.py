from typing import Any

from django.core.management.commands import migrate
from django.db.models.signals import pre_migrate

from classrooms.data.storage import checkpoints
from classrooms.management import database


class Command(migrate.Command):
    """Takes the place of Django's own, so that no way of migrating skips the lock or the copy."""

    help = "Bring the database up to date, after taking a copy of it if it is SQLite."

    def handle(self, *arguments: Any, **options: Any) -> None:
        def before(plan: list[object], **sent: Any) -> None:
            # The signal comes once for each app.
            pre_migrate.disconnect(before)
            if plan and (copy := database.take_copy()) and options["verbosity"]:
                self.stdout.write(f"The database is copied to {copy}")

        with database.exclusively():
            pre_migrate.connect(before)
            try:
                super().handle(*arguments, **options)
            finally:
                pre_migrate.disconnect(before)
            database.drop_old_copies()

    def migration_progress_callback(self, action: str, *arguments: Any, **named: Any) -> None:
        """Each migration may rewrite whole tables, and no server is there yet to shorten the log."""
        super().migration_progress_callback(action, *arguments, **named)
        if action == "apply_success" and checkpoints.is_due():
            checkpoints.checkpoint()
