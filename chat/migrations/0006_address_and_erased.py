from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("chat", "0005_archive")]

    operations = [
        migrations.AddField("conversation", "address", models.CharField(db_default="", default="", max_length=32)),
        migrations.AddField("conversation", "erased", models.BooleanField(db_default=False, default=False)),
    ]
