from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("classrooms", "0024_kept_evidence")]

    operations = [migrations.AddField("student", "word_bank", models.BooleanField(default=False))]
