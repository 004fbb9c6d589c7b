from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("replay", "0004_shared_columns")]
    operations = [
        migrations.AddField(
            model_name="puzzlepick",
            name="picked_at",
            field=models.DateTimeField(help_text="Unknown for the oldest picks.", null=True),
        ),
    ]
