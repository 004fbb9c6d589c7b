"""A tournament's earlier rounds, stored faster than they could be played."""

from django.db import transaction

from benchmarks.growth.results import pad_with_moves_and_events, store_results
from lobby.tournaments.models import Booking, Table, Tournament
from lobby.tournaments.overview import read
from lobby.tournaments.services import change, results
from lobby.tournaments.services.rounds import seatings_for
from lobby.tournaments.standings import points_of
from matches.game.rules import CARDS, PRIZES
from matches.models import Match


@transaction.atomic
def store_rounds(code: str, rounds: int) -> None:
    """Paired as the server would pair them, with random scores."""
    tournament = change.lock(code)
    for number in range(1, rounds + 1):
        seatings = seatings_for(read(tournament))
        store_results([["house"] * len(seating) for seating in seatings])
        matches = Match.objects.order_by("-pk").prefetch_related("seats")[: len(seatings)]
        tables = Table.objects.bulk_create(
            Table(
                tournament=tournament,
                round=number,
                number=place,
                seating=seating,
                match=match,
                scores=[seat.score for seat in match.seats.all()],
            )
            for place, (seating, match) in enumerate(zip(seatings, matches, strict=True), 1)
        )
        Booking.objects.bulk_create(
            Booking(
                table=table,
                entrant_id=entrant,
                seat=seat,
                points=points_of(seat, table.scores),
                score=table.scores[seat],
                played=True,
            )
            for table in tables
            for seat, entrant in enumerate(table.seating)
        )
        tournament.status, tournament.round = Tournament.Status.PLAYING, number
        results.recount(tournament)
    tournament.cards_played = {str(prize): [rounds] * len(CARDS) for prize in PRIZES}
    pad_with_moves_and_events()
    change.save(tournament)
