"""Handing a checked source to the server, and taking it back."""

from datetime import timedelta

from django.db.models import RESTRICT, Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from lobby.agents.ladder import NEW_FOR_MATCHES
from lobby.workshop.models import delete_in_batches
from lobby.workshop.refusals import Stopped
from matches import services
from matches.identity.players import Identity
from matches.identity.seat_requests import SeatRequest
from matches.models import Agent, Match, Program, Seat
from matches.refusals import BadToken
from matches.runtime.database import writes
from matches.services.opening import opened_earlier

UNUSED_LIFE = timedelta(days=7)


@writes
def host(agent: Agent, source: str) -> Program:
    """The same source again is the same version."""
    locked = Agent.objects.select_for_update(no_key=True).filter(pk=agent.pk).first()
    if locked is None:
        raise BadToken(gettext("That agent has been deleted."))
    latest = locked.programs.order_by("version").last()
    program = next_version(latest, source, Identity(user_id=locked.owner_id), locked)
    if program is not latest:
        locked.ladder_matches_left = NEW_FOR_MATCHES
    Agent.objects.filter(pk=agent.pk).update(
        program=program, ladder_matches_left=locked.ladder_matches_left
    )
    return program


def next_version(
    latest: Program | None, source: str, owner: Identity, agent: Agent | None = None
) -> Program:
    """Call it with whatever has those versions locked."""
    if latest and latest.source == source:
        if latest.why_stopped == Program.WhyStopped.ADMIN:
            raise Stopped
        latest.why_stopped = ""
        latest.save(update_fields=["why_stopped"])
        return latest
    return Program.objects.create(
        source=source,
        version=latest.version + 1 if latest else 1,
        agent=agent,
        user_id=owner.user_id,
        guest_digest=owner.as_owner().guest_digest,
    )


@writes
def unhost(agent: Agent) -> None:
    """Its matches have their own hold on the program, and go on."""
    Agent.objects.filter(pk=agent.pk, program__isnull=False).update(program=None, accepts=0)


@writes
def stop(programs: QuerySet[Program], why: Program.WhyStopped) -> None:
    ids = list(programs.values_list("pk", flat=True))
    Agent.objects.filter(program__in=ids).update(program=None, accepts=0)
    Program.objects.filter(pk__in=ids).update(why_stopped=why)


@writes
def play_own_bot(author: SeatRequest, source: str) -> Match:
    if earlier := opened_earlier(author):
        return earlier[0].match
    program = next_version(None, source, author.identity)
    bot = SeatRequest.for_program(program.pk, gettext("My bot"))
    return services.start_match([author, bot], listed=False).match


def prune() -> None:
    """A sweeper's step. An agent keeps its latest version, and an entry the one that it has."""
    newer = Program.objects.filter(agent=OuterRef("agent"), version__gt=OuterRef("version"))
    unused = Program.objects.filter(
        Exists(newer) | Q(agent=None), created_at__lt=timezone.now() - UNUSED_LIFE
    ).exclude(Exists(Seat.objects.live().filter(program=OuterRef("pk"))))
    # Whatever else plays one, such as a tournament's entry, protects it.
    for link in Program._meta.related_objects:
        if link.on_delete is RESTRICT:
            unused = unused.filter(**{link.name: None})
    delete_in_batches(unused)
