"""Empties the database after a test that commits. Django's own way takes longer than most of these tests.

That is because it makes the permissions and roles again. So it is used only if a test has changed them.
"""

import pytest
from django.db import connection, transaction
from django.test import TransactionTestCase

MADE_BY_MIGRATE = [
    "django_content_type",
    "auth_permission",
    "auth_group",
    "auth_group_permissions",
    "team_role",
]


def made_by_migrate():
    sums = [f"(SELECT sum(hashtext(t::text)) FROM {table} t)" for table in MADE_BY_MIGRATE]
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(sums)}")
        return cursor.fetchone()


@pytest.fixture(scope="session", autouse=True)
def quick_tidying():
    flush, as_flushed = TransactionTestCase._fixture_teardown, []

    def tidy(test):
        if as_flushed != [made_by_migrate()]:
            flush(test)
            as_flushed[:] = [made_by_migrate()]
            return
        tables = set(connection.introspection.django_table_names()) - set(MADE_BY_MIGRATE)
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(";".join(f"DELETE FROM {table}" for table in tables))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", tidy)
        yield
