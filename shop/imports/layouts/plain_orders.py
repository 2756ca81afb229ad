from collections.abc import Iterator
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from shop.catalogue import order_key
from shop.imports import limits
from shop.imports.columns import Column
from shop.imports.grouping import grouped
from shop.imports.layouts.layout import Layout
from shop.imports.layouts.order_rows import OrderRow, agreed, email, first, needed, order_number
from shop.imports.problems import BadRow, Problem, quoted
from shop.imports.reading import Reading
from shop.imports.records import LineRecord, OrderRecord
from shop.imports.row import Row

COLUMNS = (
    Column("order_id", "order number, order no, order, invoice no, 订单号, 订单编号, 订单ID, 单号", True),
    Column(
        "email", "customer email, email address, 邮箱, 电子邮箱, 电子邮件, 客户邮箱, 买家邮箱, 邮件", True
    ),
    Column("name", "customer name, customer, 姓名, 客户姓名, 客户名称, 客户, 顾客, 买家, 收货人, 收件人"),
    Column("status", "order status, 状态, 订单状态", True),
    Column(
        "placed_on",
        "placed at, placed, order date, ordered on, created at, invoice date, date,"
        "下单日期, 下单时间, 订单日期, 订购日期, 创建时间, 日期",
        True,
        "date",
    ),
    Column(
        "delivered_on",
        "delivered at, delivered, delivery date, date delivered,"
        "送达日期, 送达时间, 签收日期, 签收时间, 收货日期, 收货时间, 到货日期, 交付日期",
        holds="date",
    ),
    Column("sku", "product sku, item sku, stock code, 商品编码, 商品编号, 商家编码, 货号, SKU编码"),
    Column(
        "item",
        "item name, product, product name, description, 商品, 商品名称, 商品名, 产品名称, 产品, 品名",
        True,
    ),
    Column("quantity", "qty, 数量, 购买数量, 商品数量, 件数", True, "count"),
    Column("unit_price", "price, item price, price each, 单价, 商品单价, 价格", True, "money"),
    Column("currency", "currency code, 币种, 货币, 币别"),
    Column("line_id", "行号, 明细编号, 子订单号"),
    Column("discount", "discount amount, 折扣, 折扣金额, 优惠, 优惠金额", holds="money"),
    Column("tax", "tax amount, taxes, vat, 税, 税额, 税费", holds="money"),
    Column("shipping", "shipping cost, shipping fee, postage, 运费, 邮费", holds="money"),
    Column("address", "shipping address, delivery address, 地址, 收货地址"),
    Column("tracking", "tracking number, tracking no, 快递单号, 物流单号, 运单号"),
)
STATUS_WORDS = {
    "pending": "pending processing unfulfilled unshipped paid onhold 待发货 未发货 待处理 处理中 已付款",
    "shipped": "shipped dispatched intransit fulfilled 已发货 运输中 配送中 待收货",
    "delivered": "delivered completed 已送达 已签收 已收货 已完成 已交付 交易成功",
    "cancelled": "cancelled canceled 已取消 取消 已关闭 交易关闭",
}
STATUSES = {word: status for status, words in STATUS_WORDS.items() for word in words.split()}


def read(reading: Reading) -> Iterator[OrderRecord]:
    return reading.each(grouped(reading.each(reading.rows(), _row)), partial(_order, reading))


def _row(row: Row) -> tuple[str, OrderRow]:
    number, currency = order_number(row, "order_id"), row.currency("unit_price")
    facts = {
        "order_id": number,
        "email": email(row),
        "status": row.choice("status", STATUSES) if row.has("status") else "",
        "placed_on": row.day("placed_on") if row.has("placed_on") else None,
        "delivered_on": row.day("delivered_on") if row.has("delivered_on") else None,
        "currency": currency,
        "shipping": row.money_or_zero("shipping", currency),
    }
    for field, limit in (("name", 200), ("address", limits.ADDRESS_CHARACTERS), ("tracking", 200)):
        if row.has_column(field):
            facts[field] = row.identifier(field, limit) if field == "tracking" else row.text(field, limit)
    return order_key(number), OrderRow(row.line, facts, _item(row, currency))


def _item(row: Row, currency: str) -> LineRecord:
    sku = row.identifier("sku", 100)
    if not (name := row.text("item") or sku):
        raise row.bad("item", "")
    return LineRecord(
        line_id=row.identifier("line_id", 160),
        sku=sku,
        name=name,
        quantity=row.count("quantity", least=1),
        unit_price=row.money("unit_price", currency),
        discount=abs(row.money_or_zero("discount", currency, either_sign=True)),
        tax=row.money_or_zero("tax", currency),
    )


def _order(reading: Reading, rows: list[OrderRow]) -> OrderRecord:
    _check_line_ids(rows)
    number = first(rows, "order_id")
    order = OrderRecord(
        key=order_key(number),
        number=number,
        email=agreed(rows, "email"),
        name=first(rows, "name"),
        status=needed(rows, "status"),
        placed_on=needed(rows, "placed_on"),
        # An order may come in several parcels.
        delivered_on=max(filter(None, (row.facts["delivered_on"] for row in rows)), default=None),
        tracking=_tracking(rows),
        currency=agreed(rows, "currency") or reading.currency,
        shipping=agreed(rows, "shipping"),
        address=agreed(rows, "address"),
        lines=[row.item for row in rows],
    )
    if not order.email:
        reading.note(_("Orders with no email, which their customers cannot look up"))
    if order.delivered_on and order.delivered_on < order.placed_on:
        reading.note(_("Orders that were delivered before they were placed"))
    return order


def _tracking(rows: list[OrderRow]) -> str | None:
    numbers = ", ".join(sorted({number for row in rows if (number := row.facts.get("tracking"))}))
    if len(numbers) > 200:
        message = _("the order's tracking numbers have more than %s characters.") % 200
        raise BadRow(Problem(message, rows[0].line, "tracking"))
    return numbers or first(rows, "tracking")


def _check_line_ids(rows: list[OrderRow]) -> None:
    lines: dict[str, int] = {}
    for row in rows:
        if (line_id := row.item.line_id) in lines:
            message = _("%(id)s is already used on line %(line)s, of the same order.")
            raise BadRow(
                Problem(message % {"id": quoted(line_id), "line": lines[line_id]}, row.line, "line_id")
            )
        if line_id:
            lines[line_id] = row.line


LAYOUT = Layout(gettext_lazy("plain columns"), COLUMNS, read, reports_other_columns=True)
