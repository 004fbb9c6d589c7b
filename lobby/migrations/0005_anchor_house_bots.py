from typing import Any

from django.db import migrations

ANCHORS = {"random": 1225, "rank-match": 1440, "counter": 1485, "perfect": 1560, "master": 1705}


def anchor_house_bots(apps: Any, schema_editor: Any) -> None:
    for rating in apps.get_model("lobby", "Rating").objects.filter(strategy__gt=""):
        rating.mu = 25.0 + (ANCHORS.get(rating.strategy, 1500) - 1500) / 25
        rating.sigma = 0.5
        rating.save()


class Migration(migrations.Migration):
    dependencies = [("lobby", "0004_anchored_ratings_and_seekers")]
    operations = [migrations.RunPython(anchor_house_bots, migrations.RunPython.noop)]
