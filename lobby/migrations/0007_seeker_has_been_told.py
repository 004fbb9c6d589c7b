from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lobby", "0006_handovers_and_deletions"),
    ]

    operations = [
        # Those who have met already count as told, or their matches would be called off.
        migrations.AddField(
            model_name="seeker", name="has_been_told", field=models.BooleanField(default=True)
        ),
        migrations.AlterField(
            model_name="seeker",
            name="has_been_told",
            field=models.BooleanField(default=False, help_text="Of the match."),
        ),
    ]
