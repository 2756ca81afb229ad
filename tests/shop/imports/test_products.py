import json

import pytest

from tests.shop.imports.files import as_csv, exported, product_row, sample

NEWER_HEADINGS = {
    "Handle": "URL handle",
    "Variant SKU": "SKU",
    "Variant Price": "Price",
    "Variant Grams": "Weight value (grams)",
    "Variant Inventory Tracker": "Inventory tracker",
    "Variant Inventory Qty": "Inventory quantity",
    "Published": "Published on online store",
}


def test_other_columns_are_attributes_and_the_name_is_the_family(owner, shop):
    owner.imports("products", sample("products.csv"))

    assert [variant["attributes"] for variant in shop.variants("TEE-BL-M")] == [
        {"colour": "blue", "size": "M"},
        {"colour": "red", "size": "L"},
    ]
    assert [variant["attributes"] for variant in shop.variants("0042")] == [{}]


def test_json_products_may_each_have_their_own_attributes(owner, shop):
    rows = [
        product_row(family="mugs", price=9.5, stock=3, attributes={"Size": 0.3, "name": "Ann"}),
        product_row(sku="CUP", name="Cup", family="mugs", tags=["new", "sale"], lid=True),
    ]
    owner.imports("products", json.dumps(rows))

    assert [variant["attributes"] for variant in shop.variants("MUG")] == [
        {"size": "0.3", "option name": "Ann"},
        {"tags": "new, sale", "lid": "true"},
    ]


def test_a_second_import_updates(owner):
    owner.imports("products", as_csv(product_row(), product_row(sku="A"), product_row(sku="B")))
    said = owner.imports(
        "products", as_csv(product_row(stock="0"), product_row(sku="A"), product_row(sku="C"))
    )

    assert "1 added, 1 updated, 1 unchanged" in said
    assert exported("products", "sku", "stock") == [("MUG", 0), ("A", 5), ("B", 5), ("C", 5)]


def test_a_sku_may_be_repeated_but_not_contradicted(owner):
    assert "1 added" in owner.imports("products", as_csv(product_row(), product_row()))

    refusal = owner.is_refused("products", as_csv(product_row(), product_row(price="11.00")))
    assert 'Line 3, column sku: "MUG" is already on line 2' in refusal


@pytest.mark.parametrize("headings", [{}, NEWER_HEADINGS], ids=["older", "newer"])
def test_shopifys_export(owner, shop, headings):
    header, body = sample("shopify_products.csv").split("\n", 1)
    owner.imports("products", ",".join(headings.get(name, name) for name in header.split(",")) + "\n" + body)

    assert exported("products", "sku", "name", "category", "price", "stock") == [
        ("TEE-BL-M", "Linen shirt", "Shirts", "29.90", 12),
        ("TEE-RD-L", "Linen shirt", "Shirts", "31.50", 0),  # oversold
        ("canvas-bag", "Canvas bag", "Tote Bags", "40.00", 999),  # not tracked
        ("0042", "Walnut desk", "Furniture", "1250.00", 0),  # a draft
    ]
    shared = {"vendor": "Loom", "tags": "summer", "fabric": "linen"}
    assert [variant["attributes"] for variant in shop.variants("TEE-BL-M")] == [
        shared | {"color": "Blue", "size": "M"},
        shared | {"color": "Red", "size": "L"},
    ]
    assert shop.variants("canvas-bag")[0]["attributes"] == {"vendor": "Loom", "weight": "350 g"}


def test_woocommerces_export(owner, shop):
    owner.imports("products", sample("woocommerce_products.csv"))

    assert exported("products", "sku", "category", "price", "stock") == [
        ("TEE-BL", "Shirts", "24.90", 7),  # on sale, and counted by its parent
        ("id:13", "Shirts", "31.50", 0),  # its sale is over
        ("BAG-1", "Bags & cases", "40.00", 999),
        ("DESK-1", "Furniture", "1250.00", 0),  # a draft
    ]
    options = [(v["attributes"]["colour"], v["attributes"]["fabric"]) for v in shop.variants("TEE-BL")]
    assert options == [("Blue", "Linen"), ("Red", "Linen")]
