from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classrooms", "0030_lesson_drafts"),
    ]

    operations = [
        migrations.AddField(
            model_name="season",
            name="on_show",
            field=models.JSONField(default=dict),
        ),
    ]
