from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classrooms", "0033_on_show"),
    ]

    operations = [
        migrations.AddField(
            model_name="course",
            name="deleted_students",
            field=models.JSONField(default=list),
        ),
    ]
