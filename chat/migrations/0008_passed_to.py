from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("chat", "0007_emails_are_not_folded")]

    operations = [
        migrations.AddField("case", "passed_to", models.CharField(db_default="", default="", max_length=60)),
    ]
