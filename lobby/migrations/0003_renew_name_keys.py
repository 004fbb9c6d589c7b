from typing import Any

from django.db import migrations

from matches.migrations._name_keys import renew_keys


def renew_name_keys(apps: Any, schema_editor: Any) -> None:
    renew_keys(apps.get_model("lobby", "User").objects.all(), "username")


class Migration(migrations.Migration):
    dependencies = [("lobby", "0002_ratings")]
    operations = [migrations.RunPython(renew_name_keys, migrations.RunPython.noop)]
