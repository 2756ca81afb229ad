from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("shop", "0005_unsent_and_gift_card")]

    operations = [
        migrations.AddField("order", "erased", models.BooleanField(db_default=False, default=False, editable=False)),
    ]
