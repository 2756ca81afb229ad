from tests.shop.imports.files import as_csv, exported, order_row, product_row

FINNISH = "Hinnasto\n\nKoodi;Tuote;Hinta (EUR);Varasto;Väri\nMUKI;Muki;9,50;4;sininen\n"
CHOICE = [f"--column={pair}" for pair in ("sku=Koodi", "name=Tuote", "price=Hinta (EUR)", "stock=Varasto")]


def test_headings_that_are_not_known_are_listed(owner):
    refusal = owner.is_refused("products", FINNISH)

    assert "Line 3: the header lacks these columns: sku, name, price, stock" in refusal
    assert '"Koodi", "Tuote"' in refusal and "--column" in refusal


def test_a_choice_is_remembered_once_the_file_is_imported(owner):
    owner.imports("products", FINNISH, *CHOICE, "--dry-run")
    owner.is_refused("products", FINNISH)
    owner.imports("products", FINNISH, *CHOICE)

    owner.imports("products", "Varasto,Koodi,Tuote,Hinta (EUR),category\n3,MUKI,Muki,9.00,Mugs")

    assert exported("products", "price", "currency", "stock", "category", "väri") == [
        ("9.00", "EUR", 3, "Mugs", "sininen")
    ]


def test_a_choice_overrules_a_known_heading_only_in_files_like_its_own(owner):
    owner.imports("products", as_csv(product_row(retail="15.00")), "--column", "price=retail")
    owner.imports("products", as_csv(product_row(sku="A", retail="16.00")))
    owner.imports("products", as_csv(product_row(sku="B")))

    assert exported("products", "price") == ["15.00", "16.00", "10.00"]


def test_a_column_can_be_ruled_out(owner):
    owner.imports("orders", as_csv(order_row(discount="SPRING")), "--column", "discount=")

    assert exported("orders", "discount") == ["0.00"]


def test_a_field_or_heading_that_does_not_exist_is_named(owner):
    assert "sku, name, category" in owner.is_refused("products", FINNISH, "--column", "code=Koodi")
    assert "columns: category" in owner.is_refused(
        "products", as_csv(product_row()), "--column", "category=Kind"
    )
