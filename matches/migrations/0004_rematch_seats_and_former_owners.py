import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0003_link_rematches_and_renew_keys"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="agent",
            name="online_with",
            field=models.CharField(blank=True, help_text="The digest of a key.", max_length=64),
        ),
        migrations.AddField(
            model_name="match",
            name="called_off",
            field=models.CharField(
                blank=True,
                choices=[
                    ("no_show", "A player went before their first bid"),
                    ("no_opponent", "Those whom a rematch waited for did not come"),
                ],
                help_text="Why the server abandoned it.",
                max_length=11,
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="former_owner",
            field=models.ForeignKey(
                db_index=False,
                help_text="Of its agent, once that is deleted.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="number_before",
            field=models.PositiveSmallIntegerField(
                help_text="In a rematch: its sitter's seat in the match before.", null=True
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="hurried_until",
            field=models.DateTimeField(help_text="The open round ends by then.", null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="needs_first_bids",
            field=models.BooleanField(
                default=False, help_text="It started unasked, so its people may never have seen it."
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("former_owner__isnull", False)),
                fields=["former_owner"],
                name="seat_of_a_deleted_agent",
            ),
        ),
    ]
