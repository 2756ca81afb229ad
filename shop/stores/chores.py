"""When to fetch what from the store. Asking twice for a chore is the same as asking once."""

from datetime import timedelta

from django.db.models.functions import Now

from shop.stores.models import Chore, Listing

EVERY = {"catalogue": timedelta(hours=1), "refunds": timedelta(minutes=5), "webhooks": timedelta(days=1)}
ARTICLES, PRODUCT = "articles", "product:"
HELD = timedelta(minutes=15)  # after which a chore whose worker died is given to another
AT_ONCE = 2


def ask_for(*names: str) -> None:
    chores = [Chore(name=name) for name in sorted(set(names))]
    Chore.objects.bulk_create(chores, update_conflicts=True, unique_fields=["name"], update_fields=["due_at"])


def recount(skus: list[str]) -> None:
    products = Listing.objects.filter(sku__in=skus).values_list("product", flat=True)
    ask_for(*(f"{PRODUCT}{product}" for product in products))


def start_afresh() -> None:
    """For a store that has just been connected."""
    Chore.objects.all().delete()
    ask_for(*EVERY)


def keep_timers() -> None:
    Chore.objects.bulk_create([Chore(name=name) for name in EVERY], ignore_conflicts=True)


def take_due() -> list[str]:
    free = Chore.objects.filter(due_at__lte=Now(), held_until__lte=Now())
    names = list(free.order_by("due_at").values_list("name", flat=True)[:AT_ONCE])
    return [name for name in names if free.filter(name=name).update(held_until=Now() + HELD)]
