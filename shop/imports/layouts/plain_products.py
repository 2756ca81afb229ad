from collections.abc import Iterator

from django.utils.translation import gettext_lazy

from shop.imports.columns import Column
from shop.imports.layouts.layout import Layout
from shop.imports.layouts.product_rows import ProductRow, attributes, distinct
from shop.imports.reading import Reading
from shop.imports.records import ProductRecord
from shop.imports.row import Row

COLUMNS = (
    Column(
        "sku", "product sku, stock code, item number, 商品编码, 商品编号, 商家编码, 货号, SKU编码, 编号", True
    ),
    Column(
        "name", "product name, product, title, item, 名称, 商品名称, 商品名, 产品名称, 品名, 商品, 标题", True
    ),
    Column("category", "product category, 分类, 类别, 类目, 品类, 商品分类"),
    Column("price", "unit price, 价格, 售价, 单价", True, "money"),
    Column("currency", "currency code, 币种, 货币, 币别"),
    Column("stock", "inventory, stock quantity, quantity, qty, 库存, 库存数量, 库存量, 数量", True, "count"),
    Column("family", "product family, parent sku, spu, 款号"),
)


def read(reading: Reading) -> Iterator[ProductRecord]:
    return distinct(reading, reading.each(reading.rows(), _product))


def _product(row: Row) -> ProductRow:
    sku, name = row.identifier("sku", 100), row.text("name")
    if not sku or not name:
        raise row.bad("name" if sku else "sku", "")
    currency = row.currency("price") or row.reading.currency
    return row.line, ProductRecord(
        sku=sku,
        name=name,
        family=row.text("family") or name,
        category=row.text("category", 200),
        price=row.money("price", currency),
        currency=currency,
        stock=row.count("stock"),
        attributes=attributes(row, row.others().items()),
    )


LAYOUT = Layout(gettext_lazy("plain columns"), COLUMNS, read)
