from dataclasses import dataclass, field

DATE_ORDERS = ("dmy", "mdy", "ymd")
DECIMAL_MARKS = ("point", "comma")
DELIVERY_DAYS = range(91)


@dataclass(frozen=True)
class Options:
    """What a file may not say about itself. An empty one is worked out from the file."""

    date_order: str = ""
    decimal: str = ""
    currency: str = ""
    encoding: str = ""
    sheet: str = ""
    delivery_days: int | None = None
    site: str = ""  # the address under which Shopify's and WooCommerce's products have their pages
    layout: str = ""
    columns: dict[str, str] = field(default_factory=dict)  # the heading of each field; empty for none
