import django.db.models.deletion
from django.db import migrations, models

import chat.encryption

# A customer who has written to a person, and had no answer, is waiting.
UNANSWERED = """
    UPDATE chat_conversation c SET wants_person_since = (
        SELECT CASE WHEN author = 'customer' THEN at END FROM chat_event
        WHERE conversation_id = c.id AND type = 'message' AND author <> 'assistant' ORDER BY seq DESC LIMIT 1
    ) WHERE taken_over
"""


class Migration(migrations.Migration):
    dependencies = [("team", "0001_initial"), ("chat", "0007_emails_are_not_folded")]

    operations = [
        migrations.AddField("note", "sent_as", models.CharField(db_default="", default="", max_length=64)),
        migrations.CreateModel(
            name="Handover",
            fields=[
                ("conversation", models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name="handover", serialize=False, to="chat.conversation")),
                ("urgent", models.BooleanField(default=False)),
                ("reasons", chat.encryption.EncryptedField(default=list)),
                ("summary", chat.encryption.EncryptedField(default=list)),
            ],
            options={"default_permissions": []},
        ),
        migrations.RunSQL(UNANSWERED, migrations.RunSQL.noop),
    ]
