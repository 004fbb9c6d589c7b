from datetime import timedelta

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class LobbyConfig(AppConfig):
    name = "lobby"

    def ready(self) -> None:
        from lobby import accounts, sessions
        from lobby.ratings import live
        from matches.signals import match_ended
        from matches.workers import steps

        match_ended.connect(live.rate_match)
        user_logged_in.connect(accounts.keep_guest_matches)
        steps.add(sessions.clear_expired, every=timedelta(hours=1))
