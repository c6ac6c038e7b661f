from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classrooms", "0031_school_systems"),
    ]

    operations = [
        migrations.AlterField(
            model_name="player",
            name="proof",
            field=models.PositiveSmallIntegerField(
                choices=[
                    (0, "They typed the name."),
                    (1, "Their device or key had this name in an earlier season."),
                    (2, "They had the student's own key or sign-in, or a teacher's word."),
                ],
                default=0,
            ),
        ),
    ]
