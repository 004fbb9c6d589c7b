from datetime import timedelta

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models.signals import post_save, pre_delete, pre_save


class LobbyConfig(AppConfig):
    name = "lobby"

    def ready(self) -> None:
        from lobby import matchmaking
        from lobby.accounts import lifecycle, lockout, sessions
        from lobby.accounts.models import User
        from lobby.agents import ladder
        from lobby.ratings import live
        from lobby.workshop import hosting, playing, versions
        from matches.models import Agent
        from matches.signals import match_ended
        from matches.workers import steps

        match_ended.connect(live.rate_match)
        match_ended.connect(playing.forget_memories)
        user_logged_in.connect(lifecycle.keep_guests_rows)
        user_logged_out.connect(matchmaking.leave_at_sign_out)
        for model in (User, Agent):
            pre_save.connect(lifecycle.note_stored, model)
            post_save.connect(lifecycle.pass_on_changes, model)
            pre_delete.connect(lifecycle.before_deleting, model)
        steps.add(ladder.pair_idle_agents, every=timedelta(seconds=1))
        steps.add(lockout.clear_expired, every=timedelta(minutes=1))

        def clear_out() -> None:
            sessions.clear_expired()
            versions.prune()
            hosting.prune()

        steps.add(clear_out, every=timedelta(hours=1))
