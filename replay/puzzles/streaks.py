"""Days in a row with every puzzle answered, by the reader's own calendar."""

from collections.abc import Mapping
from datetime import UTC, date, datetime, timedelta, tzinfo
from typing import NamedTuple

DAY = timedelta(days=1)


class Calendar(NamedTuple):
    now: datetime
    zone: tzinfo | None
    """None if the browser has not said. The days then change at midnight UTC."""

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.zone or UTC).date()

    @property
    def today(self) -> date:
        return self.day_of(self.now)

    @property
    def last_open_day(self) -> date:
        """In the west, a set that somebody began by UTC's date stays open."""
        return max(self.today, self.now.astimezone(UTC).date())

    @property
    def midnight(self) -> datetime:
        return datetime.combine(self.today + DAY, datetime.min.time(), self.zone or UTC)


def streak(finished: Mapping[date, datetime | None], calendar: Calendar) -> int:
    """`finished` has when each day's last puzzle was answered, where that is known.

    A day counts if that was by the end of the next. Today breaks nothing until it is over.
    """
    on_time = {
        day: at for day, at in finished.items() if not at or calendar.day_of(at) <= day + DAY
    }
    later: date = calendar.today
    later_at: datetime | None = calendar.now
    for days, (day, at) in enumerate(sorted(on_time.items(), reverse=True)):
        # In an unknown zone, any two moments less than two days apart may be on days in a row.
        may_follow = not calendar.zone and at and later_at and later_at - at < 2 * DAY
        if later - day > (2 * DAY if may_follow else DAY):
            return days
        later, later_at = day, at
    return len(on_time)
