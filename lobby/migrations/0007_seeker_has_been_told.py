from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lobby", "0006_handovers_and_deletions"),
    ]

    operations = [
        migrations.AddField(
            model_name="seeker",
            name="has_been_told",
            field=models.BooleanField(default=False, help_text="Of the match."),
        ),
    ]
