import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lobby", "0001_initial"),
        ("matches", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("strategy", models.CharField(max_length=40, null=True, unique=True)),
                ("mu", models.FloatField(default=25.0)),
                ("sigma", models.FloatField(default=8.333333333333334)),
                ("matches", models.PositiveIntegerField(default=0)),
                ("rated_at", models.DateTimeField(null=True)),
                (
                    "agent",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, to="matches.agent"
                    ),
                ),
                (
                    "user",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RatingChange",
            fields=[
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="rating_change",
                        serialize=False,
                        to="matches.seat",
                    ),
                ),
                (
                    "number",
                    models.PositiveIntegerField(
                        help_text="Counts the holder's rated matches from 1."
                    ),
                ),
                ("mu_before", models.FloatField()),
                ("mu", models.FloatField()),
                ("rated_at", models.DateTimeField(help_text="Rises with each match of a rating.")),
                (
                    "rating",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="lobby.rating",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(fields=["-mu", "id"], name="rating_best_first"),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("agent", None), ("user", None)),
                    models.Q(("strategy", None), ("user", None)),
                    models.Q(("agent", None), ("strategy", None)),
                    _connector="OR",
                ),
                name="rating_has_one_holder",
            ),
        ),
        migrations.AddIndex(
            model_name="ratingchange",
            index=models.Index(fields=["rating", "number"], name="rating_change_in_order"),
        ),
    ]
