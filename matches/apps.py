from datetime import timedelta

from django.apps import AppConfig
from django.db.backends.signals import connection_created
from django.db.models.signals import pre_delete


class MatchesConfig(AppConfig):
    name = "matches"

    def ready(self) -> None:
        from matches.live import announcer, hub, inboxes, presence
        from matches.models import Agent
        from matches.runtime import database, postgres
        from matches.services import accounts, challenges, change, rematches
        from matches.signals import match_changed
        from matches.workers import house, steps, sweeper

        for receiver in (
            hub.publish,
            inboxes.publish,
            announcer.announce,
            house.take_turns,
            rematches.tell_match_before,
            change.note,
        ):
            match_changed.connect(receiver)
        connection_created.connect(postgres.bound_waits)
        pre_delete.connect(accounts.keep_owner_of_seats, Agent)
        steps.add(challenges.free_waiting_agents, every=timedelta(seconds=5))
        steps.add(rematches.start_ready_rematches, every=timedelta(seconds=1))
        steps.add(sweeper.restart_clocks_from_the_future, every=timedelta(seconds=1))
        steps.add(presence.shorten_overlong, every=timedelta(seconds=1))
        if database.IS_SQLITE:
            steps.add(database.empty_log, every=timedelta(minutes=1))
