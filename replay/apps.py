from datetime import timedelta

from django.apps import AppConfig


class ReplayConfig(AppConfig):
    name = "replay"

    def ready(self) -> None:
        from matches.workers import steps
        from replay.review import analyses

        # Beside the step that runs every task, so a reader never waits for other work to end.
        steps.add(analyses.analyse.run_all, every=timedelta(milliseconds=200))
