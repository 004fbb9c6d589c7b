from datetime import timedelta

from django.apps import AppConfig


class MatchesConfig(AppConfig):
    name = "matches"

    def ready(self) -> None:
        from matches.live import announcer, hub, inboxes
        from matches.services import challenges, rematches
        from matches.signals import match_changed
        from matches.workers import house, journal, steps

        for receiver in (
            hub.publish,
            inboxes.publish,
            announcer.announce,
            house.take_turns,
            rematches.tell_match_before,
            journal.note,
        ):
            match_changed.connect(receiver)
        steps.add(challenges.free_waiting_agents, every=timedelta(seconds=5))
