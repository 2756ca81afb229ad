"""PostgreSQL, Valkey and mail."""

from .environment import DATABASE_URL, REDIS_URL, env

# Turns that one worker runs at once. Each holds one PostgreSQL connection while it runs.
STILLHERE_WORKER_THREADS = env.int("STILLHERE_WORKER_THREADS", 20)

DATABASES = {"default": {**env.db_url_config(DATABASE_URL), "CONN_HEALTH_CHECKS": True}}
DATABASES["default"]["OPTIONS"] = {
    "connect_timeout": 5,
    # A process that freezes inside a transaction must not keep its row locks.
    "options": "-c idle_in_transaction_session_timeout=8s",
    **DATABASES["default"].get("OPTIONS", {}),
    "pool": {"min_size": 1, "max_size": 8, "timeout": 5},
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# The default layer drops messages silently when it is full, and on redis-py 8 it kills idle sockets.
CHANNEL_LAYERS = {
    "default": {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [REDIS_URL]}}
}

vars().update(env.email_url("EMAIL_URL", "dummymail://"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("STILLHERE_FROM_EMAIL", "stillhere@localhost")
