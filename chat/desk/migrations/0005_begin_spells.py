from typing import Any

from django.db import migrations, models


def begin_spells(apps: Any, schema_editor: Any) -> None:
    """For the conversations that the team has now. Why it got them was not recorded."""
    with_team = models.Q(taken_over=True) | models.Q(wants_person_since__isnull=False)
    rows = apps.get_model("chat", "Conversation").objects.filter(with_team, staff=False)
    Spell = apps.get_model("team", "Spell")
    Spell.objects.bulk_create(
        Spell(conversation_id=key, why="", began_at=since or updated, told=True)
        for key, since, updated in rows.values_list("pk", "wants_person_since", "updated_at")
    )


class Migration(migrations.Migration):
    dependencies = [("team", "0004_spells_and_words")]
    operations = [migrations.RunPython(begin_spells, migrations.RunPython.noop)]
