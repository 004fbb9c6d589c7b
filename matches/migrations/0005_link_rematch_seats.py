from typing import Any

from django.db import migrations


def link_seats(apps: Any, schema_editor: Any) -> None:
    """As the earlier release would have: by who sits there, or else by name."""
    seats = apps.get_model("matches", "Seat").objects

    def sitter(seat: Any) -> Any:
        return seat.user_id, seat.agent_id, seat.guest_digest

    for seat in seats.filter(match__status="waiting").exclude(match__follows=""):
        invited = list(seats.filter(match__code=seat.match.follows))
        same = [old for old in invited if any(sitter(old)) and sitter(old) == sitter(seat)]
        if found := same or [old for old in invited if old.name == seat.name]:
            seats.filter(pk=seat.pk).update(number_before=found[0].number)


class Migration(migrations.Migration):
    dependencies = [("matches", "0004_rematch_seats_and_former_owners")]

    operations = [migrations.RunPython(link_seats, migrations.RunPython.noop)]
