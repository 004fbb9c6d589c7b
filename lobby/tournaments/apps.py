from datetime import timedelta

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import pre_delete


class TournamentsConfig(AppConfig):
    name = "lobby.tournaments"

    def ready(self) -> None:
        from lobby.accounts.lifecycle import account_suspended, player_renamed
        from lobby.accounts.models import User
        from lobby.tournaments.services import accounts, entries, organising, results, rounds
        from matches.identity import credentials
        from matches.models import Agent
        from matches.signals import key_revoked, match_ended, seat_left_or_returned
        from matches.workers import steps

        match_ended.connect(results.take_result)
        seat_left_or_returned.connect(entries.follow_seat)
        steps.add(rounds.carry_on, every=timedelta(milliseconds=400))
        steps.add(organising.finish_idle, every=timedelta(minutes=10))

        credentials.add_issuer(accounts.issued_among)
        key_revoked.connect(accounts.end_tokens_of)
        user_logged_in.connect(accounts.keep_guest_entries)
        player_renamed.connect(accounts.rename_entries)
        account_suspended.connect(accounts.withdraw_suspended)
        pre_delete.connect(accounts.forget_account, User)
        pre_delete.connect(accounts.withdraw_agent, Agent)
