from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classrooms", "0011_every_match_has_a_world"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="answer",
            name="one_answer_per_question",
        ),
        migrations.AddField(
            model_name="answer",
            name="prompt",
            field=models.CharField(blank=True, max_length=30),
        ),
        migrations.AddConstraint(
            model_name="answer",
            constraint=models.UniqueConstraint(
                fields=("player", "kind", "question", "prompt"), name="one_answer_per_prompt"
            ),
        ),
    ]
