from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("chat", "0008_passed_to")]

    operations = [
        migrations.AlterField(
            model_name="input",
            name="state",
            field=models.CharField(
                choices=[
                    ("pending", "Pending"),
                    ("held", "Kept until the agent goes on"),
                    ("done", "Done"),
                    ("failed", "Failed"),
                ],
                default="pending",
                max_length=10,
                verbose_name="state",
            ),
        ),
    ]
