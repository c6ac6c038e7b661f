import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classrooms", "0028_rescues"),
    ]

    operations = [
        migrations.AddField(
            model_name="ownlesson",
            name="sender",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="lessons_sent",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
