from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("classrooms", "0022_assignments_of_stored_seasons")]

    operations = [
        migrations.RemoveConstraint("player", "one_player_per_browser"),
        migrations.AddField("player", "waits", models.BooleanField(default=False)),
        migrations.AddField(
            "player",
            "keeper",
            models.ForeignKey("classrooms.player", models.SET_NULL, null=True, related_name="partners"),
        ),
        migrations.AddField("player", "paired_after", models.PositiveBigIntegerField(default=0)),
        migrations.AddField("device", "shared", models.BooleanField(default=False)),
        migrations.AddField("claim", "as_partner", models.BooleanField(default=False)),
        migrations.AddField("prompt", "joint", models.BooleanField(default=False)),
        migrations.AddConstraint(
            "player",
            models.UniqueConstraint(
                fields=["season", "browser"],
                condition=~models.Q(browser="") & models.Q(waits=False),
                name="one_player_per_browser",
            ),
        ),
    ]
