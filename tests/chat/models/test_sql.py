"""These fail when Django, or a new kind of field, makes our rows differ from the ORM's."""

import pytest

from chat.models import Case, Conversation, Event, Input, sql


def values_of(row, *left_out):
    return {name: getattr(row, name) for name in sql.fields(type(row)) if name not in left_out}


@pytest.mark.parametrize("model", [Conversation, Input, Event, Case])
def test_a_row_is_read_and_written_as_the_orm_does(customer, model):
    customer.requests_refund("1042")
    by_orm = model.objects.latest("pk")
    table = model._meta.db_table

    [row] = sql.run(f"SELECT {sql.columns(model)} FROM {table} WHERE id = %s", [by_orm.pk])
    ours = sql.load(model, row)
    assert values_of(ours) == values_of(by_orm)

    everything = ", ".join(f"{name} = EXCLUDED.{name}" for name in sql.fields(model))
    sql.insert([ours], list(sql.fields(model)), f"ON CONFLICT (id) DO UPDATE SET {everything}")
    stamps = ("created_at", "updated_at")
    assert values_of(model.objects.get(pk=ours.pk), *stamps) == values_of(by_orm, *stamps)
