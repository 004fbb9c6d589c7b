import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("replay", "0003_drop_unfinished_analyses"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveField(
            model_name="analysis",
            name="claimed_until",
        ),
        migrations.AlterField(
            model_name="analysis",
            name="estimates",
            field=models.JSONField(),
        ),
        migrations.AlterField(
            model_name="puzzlepick",
            name="guest_digest",
            field=models.CharField(db_index=True, max_length=64, null=True),
        ),
        migrations.AlterField(
            model_name="puzzlepick",
            name="user",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="%(class)ss",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
