from typing import Any

from django.db import migrations


def drop_outdated(apps: Any, schema_editor: Any) -> None:
    """They lack what reasons and points rest on. Each is worked out again at its next visit."""
    apps.get_model("replay", "Analysis").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("replay", "0005_picked_at")]
    operations = [migrations.RunPython(drop_outdated, drop_outdated)]
