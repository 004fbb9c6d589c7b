"""Keeping a signed-in player's finished sales."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.contrib.auth import get_user_model
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AbstractUser
from django.utils import timezone
from django.utils.translation import gettext

from bidder.models import Sale
from matches.identity.hooks import AccountHook
from matches.runtime.database import batches, writes

SALES_PER_DAY = 500
SALES_PER_BATCH = 500


class TooManySales(Exception):
    pass


def account_key(user: AbstractUser) -> str:
    """Names an account in a browser's storage, without giving away who it is.

    The joining time tells it from an account of the same number in an earlier database.
    """
    return f"{user.pk}-{user.date_joined.timestamp():.0f}"


@writes
def keep(sale: Sale) -> bool:
    """Saves a sale unless it is already saved, and says whether it was new."""
    # The lock makes one player's saves take turns, so that both checks below hold.
    player = get_user_model().objects.select_for_update().get(pk=sale.player_id)
    saved = Sale.objects.filter(player=player)
    if saved.filter(key=sale.key).exists():
        return False
    now = timezone.now()
    if saved.filter(saved_at__gt=now - timedelta(days=1)).count() >= SALES_PER_DAY:
        raise TooManySales(
            gettext("Your profile can take no more sales today. This one will wait.")
        )
    # A wrong clock on the device is no reason to lose a sale.
    sale.finished_at = max(player.date_joined, min(sale.finished_at, now))
    sale.save()
    return True


class SaleHook(AccountHook):
    def delete(self, user_id: int) -> bool:
        batch = Sale.objects.filter(player=user_id).values("pk")[:SALES_PER_BATCH]
        deleted, _ = writes(Sale.objects.filter(pk__in=batch).delete)()
        return deleted < SALES_PER_BATCH

    def export(self, user: AbstractBaseUser) -> dict[str, Any]:
        return {"bidder_sales": sales_of(user)}


def sales_of(user: AbstractBaseUser) -> Iterator[dict[str, Any]]:
    """All that is kept of a player's sales, newest first, in types that JSON takes."""
    ids = list(Sale.objects.filter(player=user.pk).values_list("pk", flat=True))
    for batch in batches(ids, SALES_PER_BATCH):
        for sale in Sale.objects.filter(pk__in=batch):
            yield {
                "key": str(sale.key),
                "size": sale.size,
                "opponent": sale.opponent,
                "lots": sale.lots,
                "bids": sale.bids,
                "computer_bids": sale.computer_bids,
                "total": sale.total,
                "computer_total": sale.computer_total,
                "outcome": sale.outcome,
                "finished_at": sale.finished_at.isoformat(),
                "saved_at": sale.saved_at.isoformat(),
            }
