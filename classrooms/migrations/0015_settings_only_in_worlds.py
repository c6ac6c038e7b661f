"""Since 0010, a season's first world has held the same settings, events and plan."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("classrooms", "0014_lessons")]

    operations = [
        migrations.RemoveField(model_name="season", name="plan"),
        migrations.RemoveField(model_name="season", name="settings"),
        migrations.DeleteModel(name="EventToggle"),
    ]
