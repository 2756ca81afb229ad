from io import StringIO

from django.conf import settings
from django.core.management import call_command
from django.db import connection

from tests.chat.web.attachments.samples import PDF


def sql(statement, *values):
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return cursor.fetchall() if cursor.description else None


def checkpoints_in(thread):
    return sql("SELECT count(*) FROM checkpoints WHERE thread_id = %s", thread)[0][0]


def stored_files():
    return sorted(path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file())


def dump(*but):
    """Every row of every table but the shop's own, with its bytes as they are."""
    tables = [
        name
        for name in connection.introspection.table_names()
        if not name.startswith(("shop_", "credit_", *but))
    ]
    return {table: repr(sql(f"SELECT * FROM {table}")) for table in tables}


def run(*command):
    output = StringIO()
    call_command(*command, stdout=output)
    return output.getvalue()


def attach(customer, name="proof.pdf", content=PDF):
    file = customer.http.post(f"/{customer.id}/attachments", files={"file": (name, content)}).json()
    customer.sends("", files=[file["id"]])
    customer.waits()
    return f"/{customer.id}/attachments/{file['id']}"
