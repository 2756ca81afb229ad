"""PostgreSQL and mail."""

from .environment import DATABASE_URL, env

# Turns that one worker runs at once. Each holds one PostgreSQL connection while it runs.
STILLHERE_WORKER_THREADS = env.int("STILLHERE_WORKER_THREADS", 20)

DATABASES = {"default": {**env.db_url_config(DATABASE_URL), "CONN_HEALTH_CHECKS": True}}
DATABASES["default"]["OPTIONS"] = {
    "connect_timeout": 5,
    "prepare_threshold": 5,  # for `chat.models.sql`. The ORM prepares nothing either way
    **DATABASES["default"].get("OPTIONS", {}),
    # Without a short `reconnect_timeout`, the pool's back-off outlasts an outage.
    "pool": {"min_size": 1, "max_size": 8, "timeout": 5, "max_idle": 60, "reconnect_timeout": 5},
}
IDLE_IN_TRANSACTION = "8s"  # see `config.database`
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

_mail = env.email_url("EMAIL_URL", "dummymail://")
# That port speaks only TLS from the first byte, while django-environ takes smtps:// for STARTTLS.
if _mail["EMAIL_PORT"] == 465 and _mail.get("EMAIL_USE_TLS"):
    _mail |= {"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": True}
vars().update(_mail)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("STILLHERE_FROM_EMAIL", "stillhere@localhost")
