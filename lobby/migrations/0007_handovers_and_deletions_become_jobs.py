from typing import Any

from django.db import migrations


def make_jobs(apps: Any, schema_editor: Any) -> None:
    jobs = apps.get_model("matches", "Job").objects
    for row in apps.get_model("lobby", "Handover").objects.all():
        arguments = {"user_id": row.user_id}
        jobs.create(task="join an account", key=row.guest_digest, arguments=arguments)
    for row in apps.get_model("lobby", "Deletion").objects.all():
        jobs.create(task="delete an account", key=str(row.user_id))
    # With their permissions, which the admin would go on offering.
    kinds = apps.get_model("contenttypes", "ContentType").objects
    kinds.filter(app_label="lobby", model__in=["handover", "deletion"]).delete()


class Migration(migrations.Migration):
    dependencies = [
        ("lobby", "0006_handovers_and_deletions"),
        ("matches", "0007_jobs_and_shared_columns"),
    ]
    operations = [migrations.RunPython(make_jobs)]
