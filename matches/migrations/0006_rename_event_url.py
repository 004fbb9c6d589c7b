from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("matches", "0005_link_rematch_seats")]
    operations = [migrations.RenameField("match", "event_url", "parent_url")]
