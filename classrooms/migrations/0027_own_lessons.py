"""Each version that a teacher kept becomes a lesson in their library."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classrooms", "0026_forecasts"),
    ]

    operations = [
        migrations.RemoveConstraint("LessonVersion", "one_version_per_lesson"),
        migrations.RemoveField("LessonVersion", "key"),
        migrations.RenameField("LessonVersion", "version", "document"),
        migrations.RenameModel("LessonVersion", "OwnLesson"),
        migrations.AlterModelOptions("OwnLesson", {"ordering": ["-changed_at", "-pk"]}),
        migrations.AlterField(
            "OwnLesson",
            "teacher",
            models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="lessons",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField("OwnLesson", "revision", models.PositiveIntegerField(default=1)),
        migrations.AddField(
            "OwnLesson", "changed_at", models.DateTimeField(default=django.utils.timezone.now)
        ),
        migrations.CreateModel(
            name="LessonPicture",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=32, unique=True)),
                ("touched_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("size", models.PositiveIntegerField()),
                ("content", models.BinaryField()),
                ("seasons", models.ManyToManyField(related_name="pictures", to="classrooms.season")),
                (
                    "teacher",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="pictures",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("lessons", models.ManyToManyField(related_name="pictures", to="classrooms.ownlesson")),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
    ]
