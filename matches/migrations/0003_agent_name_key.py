from django.db import migrations, models

import matches.registered_names


class Migration(migrations.Migration):
    dependencies = [("matches", "0002_changed_at")]

    operations = [
        migrations.AddField(
            model_name="agent",
            name="name_key",
            field=matches.registered_names.NameKeyField("name"),
        ),
        migrations.AlterField(
            model_name="agent",
            name="name",
            field=models.CharField(
                max_length=40, validators=[matches.registered_names.validate_name]
            ),
        ),
    ]
