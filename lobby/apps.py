from datetime import timedelta

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models.signals import post_save, pre_save


class LobbyConfig(AppConfig):
    name = "lobby"

    def ready(self) -> None:
        from lobby import account_changes, accounts, ladder, lockout, meeting, sessions
        from lobby.models import User
        from lobby.ratings import live
        from matches.models import Agent
        from matches.signals import match_ended
        from matches.workers import steps

        match_ended.connect(live.rate_match)
        user_logged_in.connect(accounts.keep_guest_matches)
        user_logged_in.connect(meeting.keep_guest_place)
        user_logged_out.connect(meeting.leave_at_sign_out)
        for model in (User, Agent):
            pre_save.connect(account_changes.note_stored, model)
            post_save.connect(account_changes.pass_on_changes, model)
        steps.add(accounts.carry_on, every=timedelta(milliseconds=400))
        steps.add(ladder.pair_idle_agents, every=timedelta(seconds=1))
        steps.add(lockout.clear_expired, every=timedelta(minutes=1))
        steps.add(sessions.clear_expired, every=timedelta(hours=1))
