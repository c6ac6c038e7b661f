import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("classrooms", "0008_late_work_and_sorting")]

    operations = [
        migrations.AddField(model_name="season", name="sequence", field=models.JSONField(default=dict)),
        migrations.CreateModel(
            name="World",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("leg", models.PositiveSmallIntegerField(default=1)),
                ("label", models.CharField(blank=True, max_length=10)),
                ("settings", models.JSONField()),
                ("plan", models.JSONField()),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="worlds",
                        to="classrooms.season",
                    ),
                ),
            ],
            options={
                "ordering": ["leg", "pk"],
                "constraints": [
                    models.UniqueConstraint(fields=("season", "leg", "label"), name="one_world_per_label")
                ],
            },
        ),
        migrations.AddField(
            model_name="match",
            name="world",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="matches",
                to="classrooms.world",
            ),
        ),
    ]
