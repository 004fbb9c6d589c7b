"""Keeping a signed-in player's finished sales."""

from datetime import timedelta

from django.contrib.auth import get_user_model
from django.contrib.auth.models import AbstractUser
from django.db import transaction
from django.utils import timezone

from bidder.models import Sale

SALES_PER_DAY = 500


class TooManySales(Exception):
    pass


def account_key(user: AbstractUser) -> str:
    """Names an account in a browser's storage, without giving away who it is.

    The joining time tells it from an account of the same number in an earlier database.
    """
    return f"{user.pk}-{user.date_joined.timestamp():.0f}"


@transaction.atomic
def keep(sale: Sale) -> bool:
    """Saves a sale unless it is already saved, and says whether it was new."""
    # The lock makes one player's saves take turns, so that both checks below hold.
    player = get_user_model().objects.select_for_update().get(pk=sale.player_id)
    saved = Sale.objects.filter(player=player)
    if saved.filter(key=sale.key).exists():
        return False
    now = timezone.now()
    if saved.filter(saved_at__gt=now - timedelta(days=1)).count() >= SALES_PER_DAY:
        raise TooManySales(f"A profile takes {SALES_PER_DAY} sales a day. This one can wait.")
    # A wrong clock on the device is no reason to lose a sale.
    sale.finished_at = max(player.date_joined, min(sale.finished_at, now))
    sale.save()
    return True
