from django.db import migrations, models

from classrooms.migrations import _defaults


class Migration(migrations.Migration):
    dependencies = [("classrooms", "0018_one_kind_of_prompt")]

    operations = [
        migrations.RenameField("device", "trusted", "knows_key"),
        migrations.AddField("device", "approved", models.BooleanField(default=False)),
        migrations.AddField("student", "listed_as", models.JSONField(default=list)),
        migrations.AddField("player", "key", models.CharField(default=_defaults.new_key, max_length=8)),
        migrations.AddField(
            "player",
            "doubt",
            models.CharField(blank=True, choices=[("used", "Name Used"), ("who", "Who")], max_length=4),
        ),
        migrations.AddField(
            "player",
            "proof",
            models.PositiveSmallIntegerField(
                choices=[
                    (0, "They typed the name."),
                    (1, "Their device or key had this name in an earlier season."),
                    (2, "They had the student's own key, or a teacher's word."),
                ],
                default=0,
            ),
        ),
    ]
