import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator, Sequence

from django.db.models import Func, TextField

from agent.formulas import guard
from shop.exports import export_refunds
from shop.imports.plain_rows import (
    ORDER_COLUMNS,
    PRODUCT_COLUMNS,
    PlainRow,
    attribute_column,
    order_row,
    product_row,
)
from shop.knowledge.bulk import export_articles
from shop.models import Line, Product

# JSON allows them in a string, but many programs take them for the end of a line.
LINE_SEPARATORS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def _orders() -> Iterator[PlainRow]:
    lines = Line.objects.select_related("order").order_by("order_id", "pk")
    return (order_row(line.order, line) for line in lines.iterator())


def _products() -> Iterator[PlainRow]:
    return map(product_row, Product.objects.defer("search_text").order_by("pk").iterator())


EXPORTS: dict[str, Callable[[], Iterable[PlainRow]]] = {
    "orders": _orders,
    "products": _products,
    "articles": export_articles,
    "refunds": export_refunds,
}


def as_json_lines(kind: str) -> Iterator[str]:
    for row in EXPORTS[kind]():
        yield json.dumps(row, ensure_ascii=False).translate(LINE_SEPARATORS) + "\n"


def as_csv(kind: str) -> Iterator[str]:
    columns = _columns(kind)
    yield "\ufeff" + _csv_line(columns)  # without the mark, Excel does not read it as UTF-8
    for row in EXPORTS[kind]():
        yield _csv_line(row.get(column) for column in columns)


def _columns(kind: str) -> Sequence[str]:
    if kind == "products":
        keys = Func(
            "attributes",
            "hidden_attributes",
            function="jsonb_object_keys",
            arg_joiner=" || ",
            output_field=TextField(),
        )
        names = Product.objects.annotate(key=keys).values_list("key", flat=True).distinct()
        return [*PRODUCT_COLUMNS, *sorted(map(attribute_column, names))]
    fixed = {
        "orders": ORDER_COLUMNS,
        "articles": ("title", "body"),
        "refunds": ("order_id", "amount", "currency"),
    }
    return fixed[kind]


def _csv_line(values: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, quoting=csv.QUOTE_ALL).writerow("" if v is None else guard(str(v)) for v in values)
    return line.getvalue()
