from django.apps import AppConfig


class MatchesConfig(AppConfig):
    name = "matches"

    def ready(self) -> None:
        from matches.live import announcer, hub
        from matches.signals import match_changed
        from matches.workers import house, journal

        for receiver in (hub.publish, announcer.announce, house.take_turns, journal.note):
            match_changed.connect(receiver)
