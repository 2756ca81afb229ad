"""Our copy of the store's products, which the adviser searches, and its pages as articles."""

from collections.abc import Iterator
from dataclasses import replace

from django.db import transaction

from agent.ports.shop import Order
from shop import models
from shop.catalogue import is_web_address
from shop.imports.storage.products import save_products
from shop.knowledge.bulk import save_articles
from shop.knowledge.markup import as_markdown, as_title
from shop.knowledge.models import MAX_BODY, MAX_TITLE
from shop.stores.models import Listing
from shop.stores.platform import Platform, Variant

MAX_SKU = 100
SHORTEST_ARTICLE = 40  # characters. A cart's or a checkout's page is only a placeholder


def copy_products(platform: Platform, product: str = "") -> int:
    """One product, or all. What the store no longer has is unlisted, and stays for old orders."""
    known = Listing.objects.filter(product=product) if product else Listing.objects.all()
    taken = set(Listing.objects.exclude(product=product).values_list("sku", flat=True) if product else [])
    variants = list(_with_own_skus(list(platform.variants(product)), taken))
    save_products(variant.record for variant in variants)
    skus = [variant.record.sku for variant in variants]
    with transaction.atomic():
        before = models.Product.objects.filter(demo=False, listed=True)
        before = before.filter(sku__in=known.values("sku")) if product else before
        before.exclude(sku__in=skus).update(listed=False, stock=0)
        known.delete()
        listings = (Listing(one.id, one.product, one.record.sku) for one in variants)
        Listing.objects.bulk_create(listings, 2000, ignore_conflicts=True)
    return len(variants)


def _with_own_skus(variants: list[Variant], taken: set[str]) -> Iterator[Variant]:
    """A store lets a SKU be empty or used twice."""
    for variant in {variant.id: variant for variant in variants}.values():
        record = variant.record
        sku = record.sku if 0 < len(record.sku) <= MAX_SKU and record.sku not in taken else f"id-{variant.id}"
        taken.add(sku)
        url, image = (link if is_web_address(link or "") else "" for link in (record.url, record.image))
        name, category = (record.name or sku)[:500], (record.category or "")[:200]
        yield variant._replace(
            record=replace(record, sku=sku, name=name, category=category, url=url, image=image)
        )


def name_lines(order: Order, variants: dict[str, str]) -> None:
    """Gives each line the SKU that our copy has for its variant."""
    skus = dict(Listing.objects.filter(variant__in=variants.values()).values_list("variant", "sku"))
    for line in order["lines"]:
        line["sku"] = skus.get(variants.get(line["id"], ""), line["sku"])


def copy_pages(platform: Platform) -> int:
    pages = {
        as_title(title)[:MAX_TITLE]: as_markdown(f"<div>{html}</div>") for title, html in platform.pages()
    }
    wanted = {title: text for title, text in pages.items() if title and len(text) >= SHORTEST_ARTICLE}
    return save_articles({"title": title, "body": text[:MAX_BODY]} for title, text in wanted.items())
