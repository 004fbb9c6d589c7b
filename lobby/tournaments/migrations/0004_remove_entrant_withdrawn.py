from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_count_earlier_results")]
    operations = [migrations.RemoveField(model_name="entrant", name="withdrawn")]
