"""Locking a tournament, and telling its followers of a change.

A match's ending locks its tournament, so nothing that holds this lock may wait for a match's.
"""

from functools import partial

from django.db import transaction
from django.utils import timezone

from lobby.tournaments.models import Tournament
from lobby.tournaments.overview import require_code
from lobby.tournaments.refusals import NoSuchTournament
from matches.live import announcer, hub


def lock(typed_code: str) -> Tournament:
    rows = Tournament.objects.select_for_update(no_key=True)
    if tournament := rows.filter(code=require_code(typed_code)).first():
        return tournament
    raise NoSuchTournament


def save(tournament: Tournament) -> None:
    """Call it on a locked tournament, after a change to it, its entrants or its tables."""
    tournament.version += 1
    tournament.changed_at = timezone.now()
    tournament.save()
    for tell in (hub.hear_of, announcer.announce_version):
        transaction.on_commit(partial(tell, tournament.code, tournament.version))
