"""The shop, its policy and the assistant."""

from decimal import Decimal

from .environment import env

STILLHERE_SHOP_NAME = env.str("STILLHERE_SHOP_NAME", "Stillhere")
STILLHERE_CURRENCY = env.str("STILLHERE_CURRENCY", "USD").upper()
TIME_ZONE = env.str("STILLHERE_TIME_ZONE", "UTC")

STILLHERE_FLOWS = [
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
    *env.list("STILLHERE_EXTRA_FLOWS", default=[]),
]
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

STILLHERE_SHOP_URL = env.str("STILLHERE_SHOP_URL", "")
STILLHERE_SHOP_SECRET = env.str("STILLHERE_SHOP_SECRET", "")
# Demo orders live in the built-in shop.
STILLHERE_DEMO = env.bool("STILLHERE_DEMO", False) and not STILLHERE_SHOP_URL
STILLHERE_IDENTITY_SECRET = env.str("STILLHERE_IDENTITY_SECRET", "")

STILLHERE_WEBHOOK_URLS: list[str] = env.list("STILLHERE_WEBHOOK_URLS", default=[])
STILLHERE_WEBHOOK_SECRET = env.str("STILLHERE_WEBHOOK_SECRET", "")

STILLHERE_MODEL = env.str("STILLHERE_MODEL", "")
STILLHERE_MODEL_TIMEOUT = env.float("STILLHERE_MODEL_TIMEOUT", 20)
STILLHERE_MODEL_VOICE = env.bool("STILLHERE_MODEL_VOICE", True)
STILLHERE_MODEL_OPTIONS = env.json("STILLHERE_MODEL_OPTIONS", default={})
OPENAI_API_KEY = env.str("OPENAI_API_KEY", "")
OPENAI_BASE_URL = env.str("OPENAI_BASE_URL", "")
STILLHERE_ENCODER = env.str(
    "STILLHERE_ENCODER", "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
)

STILLHERE_CALLBACKS: list[str] = env.list("STILLHERE_CALLBACKS", default=[])

STILLHERE_MAX_QUEUE = env.int("STILLHERE_MAX_QUEUE", 2000)
STILLHERE_RATE_LIMITS = env.bool("STILLHERE_RATE_LIMITS", True)
