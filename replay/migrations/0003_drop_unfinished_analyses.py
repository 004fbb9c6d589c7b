from typing import Any

from django.db import migrations


def drop_unfinished(apps: Any, schema_editor: Any) -> None:
    """Those with no grades, as release 1.0.0 stored them, are worked out at the next visit."""
    analyses = apps.get_model("replay", "Analysis").objects
    analyses.exclude(pk__in=analyses.filter(estimates__has_key="grades")).delete()


class Migration(migrations.Migration):
    dependencies = [("replay", "0002_puzzle_picks")]
    operations = [migrations.RunPython(drop_unfinished, migrations.RunPython.noop)]
