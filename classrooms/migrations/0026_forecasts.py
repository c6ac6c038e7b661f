from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("classrooms", "0025_word_banks")]

    operations = [
        migrations.AlterField(
            "trial",
            "season",
            models.ForeignKey("classrooms.season", models.CASCADE, null=True, related_name="trials"),
        ),
        migrations.AddConstraint(
            "trial",
            models.UniqueConstraint(
                fields=["key"], condition=models.Q(season=None), name="one_forecast_per_recipe"
            ),
        ),
    ]
