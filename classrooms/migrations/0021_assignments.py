"""Adds assignments, and a season's day."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("classrooms", "0020_keys_of_stored_players")]

    operations = [
        migrations.CreateModel(
            name="Assignment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                )
            ],
        ),
        migrations.AddField(
            model_name="season",
            name="assignment",
            field=models.ForeignKey(
                null=True, on_delete=models.PROTECT, related_name="seasons", to="classrooms.assignment"
            ),
        ),
        migrations.AddField(model_name="season", name="day", field=models.DateField(null=True)),
    ]
