from typing import Any

from django.contrib.auth.models import AbstractUser

from bidder.models import Sale


def sales_of(user: AbstractUser) -> list[dict[str, Any]]:
    """All that is kept of a player's sales, newest first, in types that JSON takes."""
    return [
        {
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
        for sale in Sale.objects.filter(player=user.pk)
    ]
