from django.db import migrations

FORWARD = """
CREATE FUNCTION refuse_change_of_decision() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE integrity_constraint_violation USING MESSAGE = 'A decision cannot be changed';
END $$;

CREATE TRIGGER decisions_are_final BEFORE UPDATE ON chat_approval FOR EACH ROW
WHEN (
    OLD.status <> 'pending'
    AND (OLD.status, OLD.decided_at, OLD.decided_by_id, OLD.lowered_to)
        IS DISTINCT FROM (NEW.status, NEW.decided_at, NEW.decided_by_id, NEW.lowered_to)
)
EXECUTE FUNCTION refuse_change_of_decision();
"""


class Migration(migrations.Migration):
    dependencies = [("chat", "0001_initial")]
    operations = [migrations.RunSQL([FORWARD], "DROP FUNCTION refuse_change_of_decision CASCADE")]
