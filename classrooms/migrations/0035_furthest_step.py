from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classrooms", "0034_deleted_students"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="furthest_step",
            field=models.CharField(blank=True, max_length=30),
        ),
    ]
