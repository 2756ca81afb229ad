from django.utils.translation import gettext_lazy

from shop.imports.columns import Column
from shop.imports.layout import Layout
from shop.imports.layouts.order_tables import read

COLUMNS = (
    Column("order_id", "order number, order no, order, invoice no, 订单号, 订单编号, 订单ID, 单号", True),
    Column(
        "email",
        "customer email, email address, buyer email, billing email,"
        "邮箱, 电子邮箱, 电子邮件, 客户邮箱, 买家邮箱, 邮件",
        True,
    ),
    Column("name", "customer name, customer, 姓名, 客户姓名, 客户名称, 客户, 顾客, 买家, 收货人, 收件人"),
    Column("status", "order status, 状态, 订单状态", True),
    Column(
        "placed_on",
        "placed at, placed, order date, ordered on, created at, invoice date, purchase date, date,"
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
    Column(
        "unit_price",
        "price, item price, price each, 单价, 商品单价, 价格",
        True,
        "money",
        unless="line_total",
    ),
    Column("line_total", "row total, item total, line amount", holds="money"),
    Column("currency", "currency code, 币种, 货币, 币别"),
    Column("line_id", "行号, 明细编号, 子订单号"),
    Column("discount", "discount amount, item discount, 折扣, 折扣金额, 优惠, 优惠金额", holds="money"),
    Column(
        "discount_percent", "discount %, % discount, discount percentage, discount pct, % off", holds="rate"
    ),
    Column("tax", "tax amount, taxes, vat, item tax, 税, 税额, 税费", holds="money"),
    Column(
        "shipping", "shipping cost, shipping fee, postage, order shipping amount, 运费, 邮费", holds="money"
    ),
    Column("address", "shipping address, delivery address, 地址, 收货地址"),
    Column("tracking", "tracking number, tracking no, 快递单号, 物流单号, 运单号"),
    Column("order_total", "order total amount, 订单实付金额", holds="money"),
    Column("refunded_amount", "refund amount, amount refunded, order refund amount, 退款金额", holds="money"),
    Column("payment_status", "financial status, 支付状态, 付款状态"),
)

LAYOUT = Layout("plain", gettext_lazy("plain columns"), COLUMNS, read, reports_other_columns=True)
