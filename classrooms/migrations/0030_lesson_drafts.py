import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classrooms", "0029_senders_of_lessons"),
    ]

    operations = [
        migrations.CreateModel(
            name="LessonDraft",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("began_as", models.JSONField()),
                ("document", models.JSONField()),
                (
                    "season",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lesson_draft",
                        to="classrooms.season",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
    ]
