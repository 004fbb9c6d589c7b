"""The names that one reader has reported, and is shown no more.

Every page hides them through `HiddenNames`: a table or a replay with `at_table`, a tournament with
`in_rows`, and a list with the `shown` filter. For a reader with none, each does no work.
"""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, replace
from typing import Protocol, Self, TypeVar

from django.http import HttpRequest

from matches.identity.names import HIDDEN_NAME, distinct_name, goes_by, name_key
from matches.identity.players import Identity
from matches.models import PlayerReport
from matches.records.snapshot import Snapshot


class Named(Protocol):
    name: str
    kind: str


Row = TypeVar("Row", bound=Named)


@dataclass(frozen=True)
class HiddenNames:
    reader: Identity = Identity()  # noqa: RUF009 (it is frozen)
    keys: frozenset[str] = frozenset()

    @classmethod
    def of(cls, reader: Identity) -> Self:
        reports = PlayerReport.objects.filter(reader.lookup(), hides_name=True)
        return cls(reader, frozenset(map(name_key, reports.values_list("name", flat=True))))

    def __bool__(self) -> bool:
        return bool(self.keys)

    def __contains__(self, name: str) -> bool:
        return bool(self.keys) and goes_by(name, self.keys)

    def shown(self, name: str) -> str:
        return HIDDEN_NAME if name in self else name

    def in_rows(self, rows: Iterable[Row]) -> list[Row]:
        """Seats or entrants. Those with a hidden name are copies, which must never be saved."""
        shown = list(rows)
        for place, row in enumerate(shown):
            is_house_bot = row.kind == "bot" and not getattr(row, "bot_from_round", None)
            if row.name in self and not (is_house_bot or self.reader.owns(row)):
                shown[place] = copy(row)
                shown[place].name = distinct_name(HIDDEN_NAME, (each.name for each in shown))
        return shown

    def at_table(self, snapshot: Snapshot) -> Snapshot:
        if not self.keys:
            return snapshot
        seats, invited = self.in_rows(snapshot.seats), self.in_rows(snapshot.invited)
        return replace(snapshot, seats=seats, invited=invited)


NONE_HIDDEN = HiddenNames()


def hidden_from(request: HttpRequest) -> HiddenNames:
    """They are read once for each request, and only if it shows a name."""
    if "hidden_names" not in vars(request):
        vars(request)["hidden_names"] = HiddenNames.of(Identity.of_request(request))
    hidden: HiddenNames = vars(request)["hidden_names"]
    return hidden
