import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import matches.identity.names


class Migration(migrations.Migration):
    dependencies = [
        ("lobby", "0007_handovers_and_deletions_become_jobs"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="handover",
            name="user",
        ),
        migrations.AlterField(
            model_name="ratingchange",
            name="number",
            field=models.PositiveIntegerField(help_text="Counts its owner's rated matches from 1."),
        ),
        migrations.AlterField(
            model_name="seeker",
            name="guest_digest",
            field=models.CharField(db_index=True, max_length=64, null=True),
        ),
        migrations.AlterField(
            model_name="seeker",
            name="user",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="%(class)ss",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="user",
            name="username",
            field=models.CharField(
                error_messages={
                    "unique": "That name is taken. Choose another, or sign in if it is yours."
                },
                max_length=40,
                unique=True,
                validators=[matches.identity.names.validate_name],
            ),
        ),
        migrations.DeleteModel(
            name="Deletion",
        ),
        migrations.DeleteModel(
            name="Handover",
        ),
    ]
