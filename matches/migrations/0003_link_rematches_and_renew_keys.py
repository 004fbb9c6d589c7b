from typing import Any

from django.db import migrations

from matches.migrations._name_keys import name_key, renew_keys


def link_rematches(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("matches", "Match").objects
    offers = matches.exclude(rematch_code="")
    for code, rematch_code in list(offers.values_list("code", "rematch_code")):
        matches.filter(code=rematch_code).update(follows=code)
    offers.filter(rematch_code__in=matches.exclude(deck="").values("code")).update(
        rematch_has_started=True
    )
    withdrawn = matches.filter(deck="", status="abandoned")
    offers.filter(rematch_code__in=withdrawn.values("code")).update(rematch_code="")


def renew_name_keys(apps: Any, schema_editor: Any) -> None:
    renew_keys(apps.get_model("matches", "Agent").objects.all(), "name")
    seats = apps.get_model("matches", "Seat").objects
    for name, stored in list(seats.order_by().values_list("name", "name_key").distinct()):
        if name_key(name) != stored:
            seats.filter(name=name).update(name_key=name_key(name))


class Migration(migrations.Migration):
    dependencies = [("matches", "0002_rematches_and_online_agents")]
    operations = [
        migrations.RunPython(link_rematches, migrations.RunPython.noop),
        migrations.RunPython(renew_name_keys, migrations.RunPython.noop),
    ]
