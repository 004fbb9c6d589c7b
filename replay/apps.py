from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class ReplayConfig(AppConfig):
    name = "replay"

    def ready(self) -> None:
        from replay.puzzles.picks import keep_guest_picks

        user_logged_in.connect(keep_guest_picks)
