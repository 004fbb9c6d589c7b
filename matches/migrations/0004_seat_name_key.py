from typing import Any

from django.db import migrations, models

from matches.registered_names import name_key


def fill_name_keys(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("matches", "Seat").objects
    for pk, name in list(seats.values_list("pk", "name")):
        seats.filter(pk=pk).update(name_key=name_key(name))


class Migration(migrations.Migration):
    dependencies = [("matches", "0003_agent_name_key")]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="name_key",
            field=models.TextField(default="", help_text="For searches: SQLite folds only ASCII."),
        ),
        migrations.RunPython(fill_name_keys, migrations.RunPython.noop),
    ]
