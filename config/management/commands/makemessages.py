from typing import Any

from django.core.management.commands import makemessages


class Command(makemessages.Command):
    """Keeps line numbers, dead entries and guesses out of the catalogues."""

    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]

    def handle(self, *args: Any, **options: Any) -> None:
        ignored = [*options["ignore_patterns"], "benchmarks", "node_modules", "tests"]
        options |= {"add_location": "file", "no_obsolete": True, "no_wrap": True}
        super().handle(*args, **options | {"ignore_patterns": ignored})
