import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import matches.identity.names


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0006_rename_event_url"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterField(
            model_name="agent",
            name="name",
            field=models.CharField(
                max_length=40, validators=[matches.identity.names.validate_name]
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="parent_url",
            field=models.CharField(
                blank=True, help_text="The page of whatever arranged it.", max_length=40
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="version",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="seat",
            name="agent",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="%(class)ss",
                to="matches.agent",
            ),
        ),
        migrations.AlterField(
            model_name="seat",
            name="bot_from_round",
            field=models.PositiveSmallIntegerField(
                help_text="Set when a house bot took over. The result still goes to the player.",
                null=True,
            ),
        ),
        migrations.AlterField(
            model_name="seat",
            name="number_before",
            field=models.PositiveSmallIntegerField(
                help_text="In a rematch: its player's seat in the match before.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="seat",
            name="user",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="%(class)ss",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("task", models.CharField(max_length=40)),
                ("key", models.CharField(help_text="What it works on.", max_length=64)),
                ("arguments", models.JSONField(default=dict)),
                (
                    "queued_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="The earliest goes first."
                    ),
                ),
                (
                    "claimed_at",
                    models.DateTimeField(
                        help_text="Renewed while a process works on it.", null=True
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("task", "key"), name="one_job_a_key")
                ],
            },
        ),
    ]
