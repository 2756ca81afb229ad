from typing import Any

import django.core.validators
from django.db import migrations, models

from shop.attributes import looks_private
from shop.catalogue import is_web_address


def divide_attributes(apps: Any, schema_editor: Any) -> None:
    """Hides those that look private, and makes links of `url` and `image`."""
    Attribute, Product = apps.get_model("shop", "Attribute"), apps.get_model("shop", "Product")
    names: set[str] = set()
    for product in Product.objects.filter(demo=False).iterator():
        shown = dict(product.attributes)
        links = {name: shown.pop(name) for name in ("url", "image") if is_web_address(str(shown.get(name)))}
        names.update(shown)
        hidden = {name: shown.pop(name) for name in list(shown) if looks_private(name)}
        if links or hidden:
            Product.objects.filter(pk=product.pk).update(attributes=shown, hidden_attributes=hidden, **links)
    Attribute.objects.bulk_create(
        Attribute(name=name, shown=not looks_private(name)) for name in names if len(name) <= 200
    )


def join_attributes(apps: Any, schema_editor: Any) -> None:
    schema_editor.execute("UPDATE shop_product SET attributes = attributes || hidden_attributes")


class Migration(migrations.Migration):
    dependencies = [
        ("shop", "0003_refund_cause"),
    ]

    operations = [
        migrations.CreateModel(
            name="Attribute",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200, unique=True, verbose_name="attribute")),
                ("shown", models.BooleanField(verbose_name="customers see it")),
            ],
            options={
                "verbose_name": "product attribute",
                "verbose_name_plural": "product attributes",
                "ordering": ["name"],
                "default_permissions": [],
            },
        ),
        migrations.AddField(
            model_name="product",
            name="hidden_attributes",
            field=models.JSONField(db_default={}, default=dict, editable=False),
        ),
        migrations.AddField(
            model_name="product",
            name="image",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                max_length=2000,
                validators=[django.core.validators.URLValidator(["http", "https"])],
                verbose_name="image",
            ),
        ),
        migrations.AddField(
            model_name="product",
            name="listed",
            field=models.BooleanField(
                db_default=True,
                default=True,
                help_text="A product that is not listed is never found or recommended.",
                verbose_name="listed",
            ),
        ),
        migrations.AddField(
            model_name="product",
            name="url",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                max_length=2000,
                validators=[django.core.validators.URLValidator(["http", "https"])],
                verbose_name="page",
            ),
        ),
        migrations.RunPython(divide_attributes, join_attributes),
    ]
