import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("classrooms", "0010_a_world_for_each_stored_season")]

    operations = [
        migrations.AlterField(
            model_name="match",
            name="world",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="matches", to="classrooms.world"
            ),
        )
    ]
