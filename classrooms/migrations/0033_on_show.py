from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classrooms", "0032_proof_by_sign_in"),
    ]

    operations = [
        migrations.AddField(
            model_name="season",
            name="on_show",
            field=models.JSONField(default=dict),
        ),
    ]
