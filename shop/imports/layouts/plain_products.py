from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from shop.imports.columns import Column
from shop.imports.layout import Layout
from shop.imports.layouts.product_rows import ProductRow, attributes, distinct, link, stated_currency
from shop.imports.problems import Problem, Rejected, quoted
from shop.imports.reader import Reader
from shop.imports.records import ProductRecord
from shop.imports.row import Row
from shop.imports.storage.staging_tables import batches
from shop.models import Product

SKU = Column(
    "sku",
    "product sku, stock code, item number, 商品编码, 商品编号, 商家编码, 货号, SKU编码, 编号, code",
    True,
)
COLUMNS = (
    SKU,
    Column(
        "name", "product name, product, title, item, 名称, 商品名称, 商品名, 产品名称, 品名, 商品, 标题", True
    ),
    Column("category", "product category, 分类, 类别, 类目, 品类, 商品分类"),
    Column("price", "unit price, 价格, 售价, 单价", True, "money"),
    Column("currency", "currency code, 币种, 货币, 币别"),
    Column(
        "stock",
        "inventory, stock quantity, quantity, qty, 库存, 库存数量, 库存量, 数量, in stock",
        True,
        "count",
    ),
    Column("family", "product family, parent sku, spu, 款号"),
    Column("url", "link, product url, product link, permalink, 链接, 商品链接, 网址"),
    Column("image", "image url, image link, image src, images, photo, picture, 图片, 图片链接, 主图"),
    Column("listed"),
)
UPDATE_COLUMNS = tuple(
    replace(
        column, required=column.name in ("sku", "price"), unless="stock" if column.name == "price" else ""
    )
    for column in COLUMNS
)


def read(reader: Reader) -> Iterator[ProductRecord]:
    return distinct(reader, reader.each(reader.rows(), _product))


def read_update(reader: Reader) -> Iterator[ProductRecord]:
    """A file that lacks a name, a price or the stock can change products, but cannot add one."""
    for batch in batches(read(reader), 1_000):
        stored = set(Product.objects.filter(sku__in=[p.sku for p in batch]).values_list("sku", flat=True))
        partial = (product for product in batch if None in (product.name, product.price, product.stock))
        if new := next((product for product in partial if product.sku not in stored), None):
            missing = ", ".join(name for name in ("name", "price", "stock") if getattr(new, name) is None)
            message = _("%(sku)s is a new product, but the header lacks these columns: %(missing)s.")
            said = message % {"sku": quoted(new.sku), "missing": missing}
            raise Rejected(Problem(said, reader.table.header_line, option="columns"))
        yield from batch


def _product(row: Row) -> ProductRow:
    if not (sku := row.identifier("sku", 100)):
        raise row.bad("sku", "")
    if not row.text("name") and row.has_column("name"):
        raise row.bad("name", "")
    currency, has = stated_currency(row, "price"), row.has_column
    product = ProductRecord(
        sku=sku,
        name=row.text("name") or None,
        family=(row.text("family") or row.text("name") or None) if has("family") else None,
        category=row.text("category", 200) if has("category") else None,
        price=row.money("price", currency or "") if has("price") else None,
        currency=currency,
        stock=row.count("stock") if has("stock") else None,
        attributes=attributes(row, row.others().items()),
        url=link(row, "url"),
        image=link(row, "image"),
        listed=row.flag("listed"),
    )
    return ProductRow(row.line, product)


LAYOUT = Layout("plain", gettext_lazy("plain columns"), COLUMNS, read)
UPDATE = Layout("update", gettext_lazy("new prices or stock"), UPDATE_COLUMNS, read_update, last_resort=True)
