from collections.abc import Iterator
from typing import Any

from django.contrib.auth.models import AbstractUser
from django.core.paginator import Paginator

from bidder.models import Sale

SALES_PER_QUERY = 500


def sales_of(user: AbstractUser) -> list[dict[str, Any]]:
    """All that is kept of a player's sales, newest first, in types that JSON takes."""
    return list(each_sale_of(user))


def each_sale_of(user: AbstractUser) -> Iterator[dict[str, Any]]:
    ids = list(Sale.objects.filter(player=user.pk).values_list("pk", flat=True))
    for page in Paginator(ids, SALES_PER_QUERY):
        for sale in Sale.objects.filter(pk__in=page):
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
