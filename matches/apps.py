from datetime import timedelta

from django.apps import AppConfig
from django.db.backends.signals import connection_created


class MatchesConfig(AppConfig):
    name = "matches"

    def ready(self) -> None:
        from matches.live import hub, presence
        from matches.runtime import database, postgres
        from matches.services import challenges, change, rematches
        from matches.signals import match_changed
        from matches.workers import house, jobs, steps, sweeper

        for receiver in (
            hub.publish,
            house.take_turns,
            rematches.tell_match_before,
            change.log_change,
        ):
            match_changed.connect(receiver)
        connection_created.connect(postgres.bound_waits)
        steps.add(jobs.run_all, every=timedelta(milliseconds=300))
        steps.add(jobs.renew_claims, every=jobs.CLAIM / 3)
        steps.add(challenges.free_waiting_agents, every=timedelta(seconds=5))
        steps.add(rematches.start_ready_rematches, every=timedelta(seconds=1))
        steps.add(sweeper.restart_clocks_from_the_future, every=timedelta(seconds=1))
        steps.add(presence.shorten_overlong, every=timedelta(seconds=1))
        if database.IS_SQLITE:
            steps.add(database.empty_log, every=timedelta(minutes=1))
