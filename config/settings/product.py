"""The shop, its policy and the assistant."""

from decimal import Decimal

from django.core.exceptions import ImproperlyConfigured

from .environment import env

STILLHERE_SHOP_NAME = env.str("STILLHERE_SHOP_NAME", "Stillhere")
STILLHERE_CURRENCY = env.str("STILLHERE_CURRENCY", "USD").upper()
TIME_ZONE = env.str("STILLHERE_TIME_ZONE", "UTC")

STILLHERE_AGENT = env.str("STILLHERE_AGENT", "")
STILLHERE_SHOP_URL = env.str("STILLHERE_SHOP_URL", "")
STILLHERE_SHOP_SECRET = env.str("STILLHERE_SHOP_SECRET", "")
_is_remote = STILLHERE_SHOP_URL and not env.is_given("STILLHERE_SHOP")
STILLHERE_SHOP = "remote" if _is_remote else env.str("STILLHERE_SHOP", "builtin")
if STILLHERE_SHOP == "remote" and not STILLHERE_SHOP_URL:
    raise ImproperlyConfigured("STILLHERE_SHOP=remote needs STILLHERE_SHOP_URL.")

STILLHERE_SHOPIFY_URL = env.str("STILLHERE_SHOPIFY_URL", "")
STILLHERE_SHOPIFY_TOKEN = env.str("STILLHERE_SHOPIFY_TOKEN", "")
STILLHERE_SHOPIFY_CLIENT_ID = env.str("STILLHERE_SHOPIFY_CLIENT_ID", "")
STILLHERE_SHOPIFY_CLIENT_SECRET = env.str("STILLHERE_SHOPIFY_CLIENT_SECRET", "")
_signs_in = STILLHERE_SHOPIFY_TOKEN or (STILLHERE_SHOPIFY_CLIENT_ID and STILLHERE_SHOPIFY_CLIENT_SECRET)
if STILLHERE_SHOP == "shopify" and not (STILLHERE_SHOPIFY_URL and _signs_in):
    raise ImproperlyConfigured(
        "STILLHERE_SHOP=shopify needs STILLHERE_SHOPIFY_URL, and either STILLHERE_SHOPIFY_TOKEN "
        "or STILLHERE_SHOPIFY_CLIENT_ID and STILLHERE_SHOPIFY_CLIENT_SECRET."
    )
STILLHERE_WOOCOMMERCE_URL = env.str("STILLHERE_WOOCOMMERCE_URL", "")
STILLHERE_WOOCOMMERCE_KEY = env.str("STILLHERE_WOOCOMMERCE_KEY", "")
STILLHERE_WOOCOMMERCE_SECRET = env.str("STILLHERE_WOOCOMMERCE_SECRET", "")
_woocommerce = (STILLHERE_WOOCOMMERCE_URL, STILLHERE_WOOCOMMERCE_KEY, STILLHERE_WOOCOMMERCE_SECRET)
if STILLHERE_SHOP == "woocommerce" and not all(_woocommerce):
    raise ImproperlyConfigured(
        "STILLHERE_SHOP=woocommerce needs STILLHERE_WOOCOMMERCE_URL, STILLHERE_WOOCOMMERCE_KEY "
        "and STILLHERE_WOOCOMMERCE_SECRET."
    )
STILLHERE_HAS_STORE = STILLHERE_SHOP in ("shopify", "woocommerce")
STILLHERE_DELIVERY_DAYS = env.int("STILLHERE_DELIVERY_DAYS", 5)
STILLHERE_REVIEW_ALL = env.bool("STILLHERE_REVIEW_ALL", STILLHERE_HAS_STORE)

# Addresses that were typed into the set-up page, and so may lead only to the public internet.
_addresses = ("STILLHERE_SHOPIFY_URL", "STILLHERE_WOOCOMMERCE_URL", "OPENAI_BASE_URL", "STILLHERE_IMAP_URL")
_is_anywhere_allowed = env.bool("STILLHERE_PRIVATE_ADDRESSES", False)
STILLHERE_GUARDED = [name for name in _addresses if env.is_saved(name) and not _is_anywhere_allowed]

_has_shop = STILLHERE_SHOP != "off"
_demo = env.bool("STILLHERE_DEMO", env.bool("STILLHERE_DEMO_AT_FIRST", False))
# Demo orders live in the built-in shop, where only our own flows look.
STILLHERE_DEMO = _demo and STILLHERE_SHOP == "builtin" and not STILLHERE_AGENT

_shop_flows = [
    "agent.flows.order_status",
    "agent.flows.refund",
    "agent.flows.cancel_order",
    "agent.flows.shopping",
    "agent.flows.order_problem",
    "agent.flows.exchange",
    "agent.flows.change_order",
    "agent.flows.change_address",
    "agent.flows.refund_status",
    "agent.flows.credit.v1",
    "agent.flows.credit.v2",
    "agent.flows.sales",
]
STILLHERE_FLOWS = [*(_shop_flows if _has_shop else []), *env.list("STILLHERE_EXTRA_FLOWS", default=[])]
if not (STILLHERE_FLOWS or STILLHERE_AGENT):
    raise ImproperlyConfigured("STILLHERE_SHOP=off needs STILLHERE_AGENT or STILLHERE_EXTRA_FLOWS to answer.")
STILLHERE_PORTS = "config.ports.for_shop"
STILLHERE_SHOP_PORT = "config.ports.shop"  # by itself, for the console to read orders with
STILLHERE_STAFF_PORTS = "config.ports.for_staff"
STILLHERE_QUOTABLE_RULES = "chat.console.rules.values.quotable"

STILLHERE_REFUND_AUTO_LIMIT = Decimal(env.str("STILLHERE_REFUND_AUTO_LIMIT", "50"))
STILLHERE_FOREIGN_AUTO_LIMITS = env.str("STILLHERE_FOREIGN_AUTO_LIMITS", "")
STILLHERE_RETURN_DAYS = env.int("STILLHERE_RETURN_DAYS", 30)
STILLHERE_RETURN_INSTRUCTIONS = env.str("STILLHERE_RETURN_INSTRUCTIONS", "")
STILLHERE_ABANDONED_HOURS = env.int("STILLHERE_ABANDONED_HOURS", 24)
STILLHERE_REPLY_HOURS = env.int("STILLHERE_REPLY_HOURS", 24)
STILLHERE_STALE_HOURS = env.int("STILLHERE_STALE_HOURS", 24)

STILLHERE_IDENTITY_SECRET = env.str("STILLHERE_IDENTITY_SECRET", "")

STILLHERE_WEBHOOK_URLS: list[str] = env.list("STILLHERE_WEBHOOK_URLS", default=[])
STILLHERE_WEBHOOK_SECRET = env.str("STILLHERE_WEBHOOK_SECRET", "")

STILLHERE_MODEL = env.str("STILLHERE_MODEL", "")
STILLHERE_MODEL_TIMEOUT = env.float("STILLHERE_MODEL_TIMEOUT", 20)
STILLHERE_MODEL_VOICE = env.bool("STILLHERE_MODEL_VOICE", True)
STILLHERE_MODEL_OPTIONS = env.json("STILLHERE_MODEL_OPTIONS", default={})
STILLHERE_MODEL_API = env.str("STILLHERE_MODEL_API", "")
STILLHERE_MODEL_PHOTOS = env.bool("STILLHERE_MODEL_PHOTOS", False)
STILLHERE_MODEL_DAILY_TOKENS = env.int("STILLHERE_MODEL_DAILY_TOKENS", 0)
STILLHERE_GUIDANCE = env.str("STILLHERE_GUIDANCE", "")
STILLHERE_CATALOGUES: list[str] = env.list("STILLHERE_CATALOGUES", default=[])
OPENAI_API_KEY = env.str("OPENAI_API_KEY", "")
OPENAI_BASE_URL = env.str("OPENAI_BASE_URL", "")
_encoder = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
STILLHERE_ENCODER = env.str("STILLHERE_ENCODER", _encoder if _has_shop and not STILLHERE_AGENT else "none")

STILLHERE_CALLBACKS: list[str] = env.list("STILLHERE_CALLBACKS", default=[])

STILLHERE_MAX_QUEUE = env.int("STILLHERE_MAX_QUEUE", 2000)
STILLHERE_RATE_LIMITS = env.bool("STILLHERE_RATE_LIMITS", True)
