from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class LobbyConfig(AppConfig):
    name = "lobby"

    def ready(self) -> None:
        from lobby import accounts
        from lobby.ratings import live
        from matches.signals import match_finished

        match_finished.connect(live.rate_match)
        user_logged_in.connect(accounts.keep_guest_matches)
