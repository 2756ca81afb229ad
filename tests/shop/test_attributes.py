from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.auth.models import Permission, User

from shop.attributes import looks_private
from shop.backends.builtin import BuiltinShop
from shop.models import Attribute, Product
from tests.shop.imports.files import Owner, as_csv, exported, order_row, product_row

LIST = "/admin/shop/attribute/"
PRIVATE = "cost, Unit Cost (USD), costPrice, buy_price, margin %, supplier_sku, vendor, Wholesale, EK-Preis"
PRIVATE += ", internal notes, prix d'achat, Coût, 进价, 供应商, 毛利率"
PUBLIC = "colour, costume size, top notes, notebook size, net weight, brand, power supply, power source, 颜色"


@pytest.fixture
def owner(db, tmp_path):
    owner = Owner(tmp_path)
    red = product_row(sku="RED", colour="red", cost="3.10", supplier="Clayworks")
    owner.said = owner.imports("products", as_csv(product_row(colour="grey", cost="2.90"), red))
    return owner


def choose(client, **choices):
    rows = Attribute.objects.all()
    form = {"form-TOTAL_FORMS": len(rows), "form-INITIAL_FORMS": len(rows), "_save": "Save"}
    for n, row in enumerate(rows):
        form |= {f"form-{n}-id": row.pk, f"form-{n}-shown": choices.get(row.name, row.shown)}
    return client.post(LIST, form)


def seen():
    return BuiltinShop().variants("RED")[1]["attributes"]


def test_names_of_what_a_shop_keeps_to_itself_are_told_from_the_rest():
    assert [name for name in PRIVATE.split(", ") if not looks_private(name)] == []
    assert [name for name in PUBLIC.split(", ") if looks_private(name)] == []


def test_a_hidden_attribute_never_leaves_the_port_but_is_exported(owner):
    owner.imports_orders(order_row(sku="RED"))
    shop = BuiltinShop()

    assert seen() == shop.order("1042")["lines"][0]["options"] == {"colour": "red"}
    assert shop.products(words=["clayworks"]) == []
    assert exported("products", "cost") == ["2.90", "3.10"] and '"cost", "supplier"' in owner.said


def test_the_owners_choice_holds_for_stored_products_and_for_later_imports(owner, admin_client):
    assert "Clayworks" in admin_client.get(LIST).text

    choose(admin_client, supplier=True, colour=False)
    assert seen() == {"supplier": "Clayworks"}

    owner.imports("products", as_csv(product_row(sku="RED", colour="pink", supplier="Kiln")))
    assert seen() == {"supplier": "Kiln"}


def test_choosing_needs_the_permission_to_change_products(owner, client):
    user = User.objects.create(username="sam", is_staff=True)
    user.user_permissions.add(Permission.objects.get(codename="view_product"))
    client.force_login(user)

    assert choose(client, cost=True).status_code == 403
    assert seen() == {"colour": "red"}


def test_an_attribute_that_is_typed_into_a_product_is_hidden_likewise(owner, admin_client):
    url = f"/admin/shop/product/{Product.objects.get(sku='RED').pk}/change/"
    assert "Clayworks" in admin_client.get(url).text

    admin_client.post(url, product_row(sku="RED", family="Mug", attributes='{"margin": "60%", "size": "L"}'))

    assert seen() == {"size": "L"} and exported("products")[1]["margin"] == "60%"


def test_products_of_an_earlier_release_are_divided_by_the_migration(db):
    attributes = {"size": "L", "cost": "2", "url": "https://a.example/mug", "image": "a kiln"}
    Product.objects.create(**product_row(), attributes=attributes)

    import_module("shop.migrations.0004_product_links_and_attributes").divide_attributes(apps, None)

    [product] = BuiltinShop().variants("MUG")
    assert (product["attributes"], product["url"]) == ({"size": "L", "image": "a kiln"}, attributes["url"])
