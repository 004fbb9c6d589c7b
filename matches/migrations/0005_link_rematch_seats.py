from typing import Any

from django.db import migrations


def link_seats(apps: Any, schema_editor: Any) -> None:
    """By who sits there, or by strategy. Only an unregistered agent has to go by its name."""
    seats = apps.get_model("matches", "Seat").objects.order_by("number")
    waiting = apps.get_model("matches", "Match").objects.filter(status="waiting")

    def sitter(seat: Any) -> Any:
        if seat.kind == "bot":
            return seat.kind, seat.strategy
        known = seat.user_id, seat.agent_id, seat.guest_digest
        return known if any(known) else seat.name

    for match in waiting.exclude(follows=""):
        invited = list(seats.filter(match__code=match.follows))
        for seat in seats.filter(match=match):
            if old := next((old for old in invited if sitter(old) == sitter(seat)), None):
                invited.remove(old)
                seats.filter(pk=seat.pk).update(number_before=old.number)


class Migration(migrations.Migration):
    dependencies = [("matches", "0004_rematch_seats_and_former_owners")]

    operations = [migrations.RunPython(link_seats, migrations.RunPython.noop)]
