"""Who may sit down at a table: nobody if its door is closed, nor the removed, nor the blocked.

All three get one refusal, and no state or log shows the door, so a block looks like a closed door.
Nobody is known by their address, which a whole class may share.
"""

from django.db.models import Exists, OuterRef, Q, QuerySet

from matches.identity.players import Identity
from matches.identity.seat_requests import SeatRequest
from matches.models import Block, Match, Removal, Seat
from matches.records.snapshot import Snapshot, require_code
from matches.refusals import DoorClosed, NotHost
from matches.runtime.database import writes
from matches.services.change import load_locked


def open_to(player: Identity) -> Q:
    """Picks out the tables that would let them in."""
    return Q(door_closed=False) & ~_was_removed(player) & ~_has_blocker(player)


def require_open(table: Snapshot, player: SeatRequest) -> None:
    """The row is read afresh, since the door moves without a new version."""
    who = player.identity
    # Whoever played the match before was not removed from it, though an agent of theirs may be.
    is_invited = player.seats_before(table)
    is_open = Q(door_closed=False) & ~_has_blocker(who) if is_invited else open_to(who)
    if not Match.objects.filter(is_open, pk=table.match.pk).exists():
        raise DoorClosed


def _was_removed(player: Identity) -> Q:
    removals = Removal.about(player)
    if not (player.user_id or player.agent_id or player.guest_digest):
        # Nothing tells one unregistered program from the next.
        removals = Removal.objects.filter(their_user=None, their_guest_digest=None)
    return Q(Exists(removals.filter(match=OuterRef("pk"))))


def _has_blocker(player: Identity) -> Q:
    """Picks out the tables at which somebody has blocked them."""
    seats = Seat.objects.filter(has_blocked(player), match=OuterRef("pk"))
    return Q(Exists(seats))


def has_blocked(player: Identity) -> Q:
    """Picks out the rows of those who have blocked them."""
    blocks = Block.about(player)
    return Q(user__in=blocks.values("user")) | Q(guest_digest__in=blocks.values("guest_digest"))


def is_blocked_by(person: Identity) -> Q:
    """Picks out the rows of the people whom they have blocked."""
    blocks = _blocks_of(person)
    users, guests = blocks.values("their_user"), blocks.values("their_guest_digest")
    return Q(user__in=users) | Q(guest_digest__in=guests)


def blocked_seats(person: Identity) -> QuerySet[Seat]:
    """Of those whom they have blocked, and of those players' agents."""
    owners = _blocks_of(person).values("their_user")
    return Seat.objects.filter(is_blocked_by(person) | Q(agent__owner__in=owners))


def _blocks_of(person: Identity) -> QuerySet[Block]:
    return Block.objects.filter(Identity(person.user_id, None, person.guest_digest).lookup())


def tables_for(person: Identity, tables: QuerySet[Match]) -> QuerySet[Match]:
    """Those worth listing: they would be let in, and would meet nobody whom they have blocked."""
    unwanted = blocked_seats(person).filter(match=OuterRef("pk"))
    return tables.filter(open_to(person), ~Exists(unwanted))


@writes
def set_door(code: str, host: Identity, *, closed: bool) -> None:
    Match.objects.filter(pk=_hosted_by(host, code).pk).update(door_closed=closed)


@writes
def let_back_in(code: str, host: Identity, removal_id: int) -> None:
    _hosted_by(host, code).removals.filter(pk=removal_id).delete()


def _hosted_by(host: Identity, code: str) -> Match:
    table = load_locked(require_code(code))
    if not table.is_hosted_by(host):
        raise NotHost
    return table.match


def pass_on_removals(match: Match, rematch: Match) -> None:
    removals = match.removals.values("name", "their_user_id", "their_guest_digest", "created_at")
    Removal.objects.bulk_create(Removal(match=rematch, **each) for each in removals)
