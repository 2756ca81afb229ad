"""What stands behind the agent's ports in this installation. To use a shop of your own, change it here."""

from dataclasses import replace
from datetime import timedelta
from functools import cache
from typing import Any, cast

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import EmailMessage
from django.utils import timezone
from django.utils.functional import SimpleLazyObject
from django.utils.module_loading import import_string

from agent.flows.orders import complaints
from agent.hours import read_hours
from agent.limits import read_limits
from agent.phrasebook.catalogues import BadCatalogue, load_catalogues
from agent.ports import Policy, Ports
from agent.ports.shop import Shop
from agent.understanding import examples
from agent.understanding.classifier import Classifier, Examples
from agent.understanding.encoder import Encoder, load_encoder
from agent.understanding.situation import Understander
from agent.understanding.staff import WholeQuestion
from agent.wording import Catalogues
from chat.console.reports.understander import TaughtUnderstander
from chat.runtime.flows import flows
from shop.backends.builtin import BuiltinShop
from shop.backends.in_memory import InMemoryShop
from shop.knowledge.search import ArticleSearch
from shop.sales import BuiltinSales


@cache
def for_shop() -> Ports:
    return Ports(
        shop=shop(),
        knowledge=ArticleSearch(),
        # A graph of one's own reads its messages itself.
        understander=cast(Understander, SimpleLazyObject(understander))
        if settings.STILLHERE_AGENT
        else understander(),
        model=model(),
        voice=bool(settings.STILLHERE_MODEL) and settings.STILLHERE_MODEL_VOICE,
        encoder=encoder(),
        catalogues=catalogues(),
        guidance=settings.STILLHERE_GUIDANCE,
        mail=None if settings.EMAIL_BACKEND.endswith("dummy.EmailBackend") else mail,
        now=timezone.localtime,
        callbacks=[callback(name) for name in settings.STILLHERE_CALLBACKS],
        policy=Policy(
            shop_name=settings.STILLHERE_SHOP_NAME,
            currency=settings.STILLHERE_CURRENCY,
            refund_auto_limit=settings.STILLHERE_REFUND_AUTO_LIMIT,
            foreign_auto_limits=read_limits(settings.STILLHERE_FOREIGN_AUTO_LIMITS),
            return_days=settings.STILLHERE_RETURN_DAYS,
            return_instructions=settings.STILLHERE_RETURN_INSTRUCTIONS,
            reply_hours=settings.STILLHERE_REPLY_HOURS,
            hours=read_hours(settings.STILLHERE_HOURS),
            review_all=settings.STILLHERE_REVIEW_ALL,
            patience=timedelta(hours=settings.STILLHERE_ABANDONED_HOURS),
        ),
    )


def for_staff() -> Ports:
    return replace(for_shop(), understander=WholeQuestion(), sales=BuiltinSales(), voice=False)


def shop() -> Shop:
    if settings.STILLHERE_SHOP == "off":
        return InMemoryShop([])
    if settings.STILLHERE_HAS_STORE:
        from shop.stores.connection import connected  # it loads the importer
        from shop.stores.shop import StoreShop

        return StoreShop(cast(Any, connected()))
    if not settings.STILLHERE_SHOP_URL or settings.STILLHERE_SHOP == "builtin":
        return BuiltinShop()
    from shop.backends.remote import RemoteShop

    return RemoteShop(settings.STILLHERE_SHOP_URL, settings.STILLHERE_SHOP_SECRET)


@cache
def model() -> Any:
    return model_in(settings)


def model_in(values: Any) -> Any:
    """The settings, or those that the set-up page is about to save."""
    if not values.STILLHERE_MODEL:
        return None
    from agent.understanding.provider import connect
    from chat.desk.aids.meter import StoredMeter

    return connect(
        values.STILLHERE_MODEL,
        values.OPENAI_BASE_URL,
        values.OPENAI_API_KEY,
        values.STILLHERE_MODEL_TIMEOUT,
        values.STILLHERE_MODEL_OPTIONS,
        api=values.STILLHERE_MODEL_API,
        public_only="OPENAI_BASE_URL" in values.STILLHERE_GUARDED,
        meter=StoredMeter(),
    )


@cache
def understander() -> Understander:
    if model() is None:
        return taught()
    from agent.understanding.model import ModelUnderstander

    return ModelUnderstander(model(), taught())


@cache
def taught() -> TaughtUnderstander:
    return TaughtUnderstander(classifier(), learn)


@cache
def classifier() -> Classifier:
    return learn({})


def learn(taught: Examples) -> Classifier:
    own = examples.for_flows(flows())
    known = {intent: [*texts, *taught.get(intent, [])] for intent, texts in own.items()}
    return Classifier.learn(known, encoder(), settings.STILLHERE_CACHE)


def catalogues() -> Catalogues:
    try:
        return load_catalogues(settings.STILLHERE_CATALOGUES)
    except BadCatalogue as error:
        raise ImproperlyConfigured(f"STILLHERE_CATALOGUES: {error}.") from None


def callback(name: str) -> Any:
    try:
        return import_string(name)()
    except ImportError as error:
        raise ImproperlyConfigured(
            f"STILLHERE_CALLBACKS names {name}, which cannot be loaded: {error}"
        ) from None


def encoder() -> Encoder | None:
    return load_encoder(settings.STILLHERE_ENCODER, settings.STILLHERE_CACHE)


def warm_up() -> None:
    """Download and learn once, here, and not in every worker. A bad setting is met here too."""
    encoder = for_shop().encoder
    if settings.STILLHERE_AGENT:
        import_string("chat.graphs.assistant.graph")()
    else:
        complaints.warm_up(encoder)


def forget() -> None:
    """When a setting has changed. What was learnt from the examples stays."""
    for made in (model, understander, for_shop):
        made.cache_clear()


def mail(to: str, subject: str, body: str) -> None:
    EmailMessage(
        " ".join(subject.split()), body, to=[to], headers={"Auto-Submitted": "auto-generated"}
    ).send()
