import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="dropped_out",
            field=models.BooleanField(default=False, help_text="Never returned to a round robin."),
        ),
        migrations.AddField(
            model_name="entrant",
            name="last_round",
            field=models.PositiveSmallIntegerField(
                help_text="That they were there for, if gone when a round robin ended.", null=True
            ),
        ),
        migrations.AddField(
            model_name="entrant",
            name="former_owner",
            field=models.ForeignKey(
                help_text="Of its agent, once that is deleted.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="entrant",
            name="played",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="entrant",
            name="points",
            field=models.PositiveIntegerField(default=0, help_text="In twelfths."),
        ),
        migrations.AddField(
            model_name="entrant",
            name="score",
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name="entrant",
            name="why_out",
            field=models.CharField(
                blank=True,
                choices=[
                    ("asked", "Asked to sit out"),
                    ("left", "Left a match"),
                    ("absent", "Never came to a match"),
                    ("owner", "Set aside by its owner"),
                    ("deleted", "Deleted"),
                ],
                help_text="Not paired until they return.",
                max_length=7,
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="absent",
            field=models.JSONField(default=list, help_text="The seats that earned nothing."),
        ),
        migrations.AddField(
            model_name="table",
            name="scores",
            field=models.JSONField(default=list, help_text="By seat, once its match is finished."),
        ),
        migrations.AddField(
            model_name="tournament",
            name="cards_played",
            field=models.JSONField(default=dict, help_text="By stake, the times for each card."),
        ),
        migrations.AddField(
            model_name="tournament",
            name="resting",
            field=models.JSONField(
                default=list, help_text="Ids of those with no table this round."
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="settled_at",
            field=models.DateTimeField(help_text="Finished, with every result in.", null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="tokens_replaced",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="entrant",
            name="removed",
            field=models.BooleanField(default=False, help_text="Until the organiser undoes it."),
        ),
        migrations.CreateModel(
            name="Booking",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("points", models.PositiveSmallIntegerField(default=0, help_text="In twelfths.")),
                ("score", models.SmallIntegerField(default=0)),
                ("played", models.BooleanField(default=False)),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bookings",
                        to="tournaments.entrant",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bookings",
                        to="tournaments.table",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("table", "seat"), name="one_booking_a_seat")
                ],
            },
        ),
    ]
