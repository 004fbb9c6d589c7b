from typing import Any

from django.db import migrations

from lobby.ratings.skill import fix_at_anchor


def anchor_house_bots(apps: Any, schema_editor: Any) -> None:
    for rating in apps.get_model("lobby", "Rating").objects.exclude(strategy=None):
        fix_at_anchor(rating)
        rating.save()


class Migration(migrations.Migration):
    dependencies = [("lobby", "0004_anchored_ratings_and_seekers")]
    operations = [migrations.RunPython(anchor_house_bots, migrations.RunPython.noop)]
