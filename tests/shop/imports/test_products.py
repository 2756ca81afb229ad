import json

import pytest

from tests.shop.imports.files import as_csv, export_text, exported, product_row, sample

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


def test_a_column_that_is_absent_keeps_what_is_stored_and_an_empty_one_clears_it(owner):
    first = product_row(
        currency="EUR", family="mugs", glaze="matt", size="L", cost="2", url="https://a.example/m"
    )
    owner.imports("products", as_csv(first))

    owner.imports("products", "sku,name,price,stock,size\nMUG,Big mug,11.00,4,")
    owner.imports("products", "sku,stock\nMUG,3")
    owner.imports("products", "sku,price\nMUG,12.00")

    del first["size"]
    assert exported("products") == [first | {"name": "Big mug", "price": "12.00", "stock": 3}]
    assert "lacks these columns: name, stock" in owner.is_refused(
        "products", "sku,price\nNEW,12.00", "--dry-run"
    )


@pytest.mark.parametrize(
    ("written", "url"),
    [
        ("https://a.example/mug, https://a.example/2", "https://a.example/mug"),
        ("www.a.example/big mug", "https://www.a.example/big%20mug"),
        ("/mug", "https://shop.example/mug"),
        ("javascript:alert(1)", None),
        ("mug.jpg", None),
    ],
)
def test_only_a_web_address_becomes_a_link(owner, shop, written, url):
    owner.imports(
        "products", as_csv(product_row(url=written, photo=written)), "--site", "https://shop.example/"
    )

    [product] = shop.variants("MUG")
    assert (product.get("url"), product.get("image"), product["attributes"]) == (url, url, {})


def shopify_row(handle, size, **cells):
    row = {"Handle": handle, "Title": handle.title(), "Option1 Name": "Size", "Option1 Value": size}
    return row | {"Variant SKU": f"{handle}-{size}", "Variant Price": "5.00", "Status": "active"} | cells


def test_shopifys_products_get_their_page_from_the_shops_address_and_keep_it(owner):
    content = as_csv(
        shopify_row("soap", "S", **{"Image Src": "https://cdn.example/soap.jpg"}),
        shopify_row("soap", "L", **{"Variant Image": "https://cdn.example/large.jpg"}),
    )
    owner.imports("products", content, "--site", "https://shop.example")

    assert "2 unchanged" in owner.imports("products", content)
    assert exported("products", "url", "image") == [
        ("https://shop.example/products/soap", "https://cdn.example/soap.jpg"),
        ("https://shop.example/products/soap", "https://cdn.example/large.jpg"),
    ]


def test_products_that_share_a_sku_each_get_their_own_whatever_the_order_of_the_rows(owner):
    rows = [shopify_row(*one, **{"Variant SKU": "X"}) for one in (("soap", "S"), ("soap", "L"), ("oil", "S"))]

    assert "several products share" in owner.imports("products", as_csv(*rows))
    assert "3 unchanged" in owner.imports("products", as_csv(*reversed(rows)))
    assert exported("products", "sku") == ["X/soap/S", "X/soap/L", "X/oil/S"]


def woocommerce_row(number, kind="simple", **cells):
    row = {"ID": number, "Type": kind, "SKU": f"W{number}", "Name": "Jug", "Regular price": "8.00"}
    return row | {name.replace("_", " "): value for name, value in cells.items()}


def test_what_woocommerce_hides_is_never_offered(owner, shop):
    rows = [
        woocommerce_row(
            1, Visibility_in_catalog="visible", Images="https://a.example/1.jpg, https://a.example/2"
        ),
        woocommerce_row(2, Visibility_in_catalog="hidden"),
        woocommerce_row(3, "variable", Visibility_in_catalog="hidden"),
        woocommerce_row(4, "variation", Visibility_in_catalog="visible", Parent="id:3"),
        woocommerce_row(5, "external", External_URL="https://other.example/jug"),
    ]
    owner.imports("products", as_csv(*rows), "--site", "https://a.example")

    assert [(product["sku"], product["url"], product.get("image")) for product in shop.products()] == [
        ("W1", "https://a.example/?p=1", "https://a.example/1.jpg"),
        ("W5", "https://other.example/jug", None),
    ]
    assert "4 unchanged" in owner.imports("products", export_text("products", "--format", "csv"))


@pytest.mark.parametrize("word", ["n/a", "NaN", "null", "tbd"])
def test_a_sale_price_that_is_no_number_is_named(owner, word):
    refusal = owner.is_refused("products", as_csv(woocommerce_row(1, Sale_price=word)))

    assert f'Line 2, column Sale price: "{word}" is not a number' in refusal


def test_woocommerces_headings_are_read_in_french(owner):
    header = (
        "Type,UGS,Nom,Tarif promo,Tarif régulier,Nom de l’attribut 1,Valeur(s) de l’attribut 1,Poids (kg)"
    )
    owner.imports("products", f'{header}\nsimple,POT,Pot,"7,50","9,00",Couleur,Bleu,"0,4"')

    assert exported("products", "sku", "price", "couleur", "weight") == [("POT", "7.50", "Bleu", "0.4 kg")]


@pytest.mark.parametrize("barcode", [[], ["GTIN, UPC, EAN tai ISBN"]])
def test_a_full_woocommerce_export_is_read_in_any_language_by_the_order_of_its_columns(owner, barcode):
    headings = [f"Sarake {n} (cm)" if 18 <= n < 22 else f"Sarake {n}" for n in range(39)]
    given = {0: "7", 1: "simple", 2: "MUKI", 3: "Muki", 4: "1", 14: "6", 24: "7.50", 25: "9.00", 26: "Astiat"}
    cells = [given.get(n, "") for n in range(39)]
    headings[3:3], cells[3:3] = barcode, [""] * len(barcode)
    owner.imports("products", as_csv(dict(zip(headings, cells, strict=True))))

    assert exported("products", "sku", "name", "stock", "price", "category") == [
        ("MUKI", "Muki", 6, "7.50", "Astiat")
    ]
