"""Django itself, with defaults that are safe in production."""

from urllib.parse import urlsplit

from .environment import ASSETS, env

DEBUG = False

STILLHERE_PUBLIC_URL = env.str("STILLHERE_PUBLIC_URL", "http://localhost:8000").rstrip("/")
STILLHERE_TRUSTED_PROXIES: list[str] = env.list("STILLHERE_TRUSTED_PROXIES", default=[])
_public = urlsplit(STILLHERE_PUBLIC_URL)
ALLOWED_HOSTS = [_public.hostname, "localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [f"{_public.scheme}://{_public.netloc}"]

if _public.scheme == "https":
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^readyz$", r"^metrics$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "config",
    "unfold",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.contrib.postgres",
    "ninja",
    "chat",
    "chat.web.attachments",
    "chat.web.ratings",
    "chat.desk",
    "chat.desk.aids",
    "chat.desk.mail",
    "chat.desk.webhooks",
    "chat.console",
    "chat.console.analyst",
    "chat.console.reports",
    "chat.console.rules",
    "chat.console.trace",
    "chat.upkeep.storage",
    "shop",
    "shop.credit",
    "shop.knowledge",
    "shop.imports",
    "shop.stores",
    "config.setup",
]
MIDDLEWARE = [
    "config.probes.under_any_host",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "chat.web.middleware.content_security_policy",
    "chat.web.middleware.api_errors_as_json",
    "chat.web.middleware.UnreadableDataMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "chat.desk.sessions.short_for_operators",
    "config.setup.home.first_sign_in",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "config.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

# A customer's session is their way back to a case, which may wait for weeks.
SESSION_COOKIE_AGE = 180 * 24 * 3600
LOGIN_REDIRECT_URL = "admin:index"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
# Served from where they are installed, so there is no collectstatic step to forget.
WHITENOISE_USE_FINDERS = True

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("zh-hans", "简体中文")]
LOCALE_PATHS = [ASSETS / "locale"]

# Logs for a person at a terminal. An error's own words, which they include, may quote a customer.
STILLHERE_DEVELOPMENT = env.bool("STILLHERE_DEVELOPMENT", False)
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "json": {"()": "chat.upkeep.logs.JsonLines"},
        "plain": {"format": "%(levelname)s %(message)s"},
    },
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": "plain" if STILLHERE_DEVELOPMENT else "json",
        }
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "chat": {"level": "INFO"},
        # A 4xx is the client's business, and its path may hold what a customer typed.
        "django": {"handlers": [], "level": "ERROR"},
    },
}
