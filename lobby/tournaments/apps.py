from datetime import timedelta

from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "lobby.tournaments"

    def ready(self) -> None:
        from lobby.tournaments.models import ENTRANT_TOKEN_PREFIX, ORGANISER_TOKEN_PREFIX
        from lobby.tournaments.services import accounts, entries, organising, results, rounds
        from matches.identity import credentials
        from matches.signals import match_ended, seat_left_or_returned
        from matches.workers import steps

        match_ended.connect(results.take_result)
        seat_left_or_returned.connect(entries.follow_seat)
        steps.add(rounds.start_due_rounds, every=timedelta(milliseconds=400))
        steps.add(organising.finish_idle, every=timedelta(minutes=10))
        credentials.add_issuer(
            [ENTRANT_TOKEN_PREFIX, ORGANISER_TOKEN_PREFIX], accounts.issued_among
        )
