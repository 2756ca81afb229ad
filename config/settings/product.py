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
STILLHERE_SHOP = env.str("STILLHERE_SHOP", "remote" if STILLHERE_SHOP_URL else "builtin")
if STILLHERE_SHOP == "remote" and not STILLHERE_SHOP_URL:
    raise ImproperlyConfigured("STILLHERE_SHOP=remote needs STILLHERE_SHOP_URL.")
_has_shop = STILLHERE_SHOP != "off"
# Demo orders live in the built-in shop, where only our own flows look.
STILLHERE_DEMO = env.bool("STILLHERE_DEMO", False) and STILLHERE_SHOP == "builtin" and not STILLHERE_AGENT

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
