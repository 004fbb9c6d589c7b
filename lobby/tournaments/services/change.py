"""Locking a tournament, and telling its followers of a change.

A match's ending locks its tournament, so nothing that holds this lock may wait for a match's.
"""

from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from lobby.tournaments import featured
from lobby.tournaments.models import Tournament
from lobby.tournaments.overview import require_code
from lobby.tournaments.refusals import NoSuchTournament
from matches.live import hub

# The pages offer none shorter, so a program that asks for less has no room watching.
WATCHED_PAUSE = timedelta(seconds=10)


def lock(typed_code: str) -> Tournament:
    return lock_row(code=require_code(typed_code))


def lock_row(**lookup: object) -> Tournament:
    if tournament := Tournament.locked(**lookup).first():
        return tournament
    raise NoSuchTournament


def save(tournament: Tournament) -> None:
    """Call it on a locked tournament, after a change to it, its entrants or its tables."""
    tournament.advance(timezone.now())
    tournament.save()
    transaction.on_commit(partial(hub.announce, [tournament.code], tournament.version))


def in_play(tournament: Tournament) -> bool:
    return tournament.tables.filter(round=tournament.round, match__ended_at=None).exists()


def schedule_next_round(tournament: Tournament) -> None:
    """The organiser always starts the first, since only they know that everyone has come."""
    tournament.next_round_at = None
    is_playing = tournament.status == Tournament.Status.PLAYING
    if is_playing and tournament.pause_ms is not None and not in_play(tournament):
        tournament.next_round_at = timezone.now() + pause_of(tournament)


def pause_of(tournament: Tournament) -> timedelta:
    """Hosted bots finish at once, and the projector still has their match to play out."""
    pause = timedelta(milliseconds=tournament.pause_ms or 0)
    hosted = tournament.entrants.filter(Q(program__isnull=False) | Q(agent__program__isnull=False))
    is_watched = pause >= WATCHED_PAUSE and hosted.exists()
    return max(pause, featured.LENGTH + WATCHED_PAUSE / 2) if is_watched else pause
